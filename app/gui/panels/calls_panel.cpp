#include "app/gui/panels/calls_panel.h"

#include "app/text/formatting.h"

namespace passlens {

CallsPanel::CallsPanel(JobRegistry& jobs, StepSession& steps) : AsyncPanel(jobs, {}, 1), steps_(&steps) {
  setObjectName("callsPanel");
  showErrorsIn(*this);
  setPlaceholderMessage(makeMessage("The graphs of a step are listed here, each under its caller."));
  connect(&steps, &StepSession::viewStateChanged, this, [this] {
    if (graph_ == steps_->getGraph()) return;
    graph_ = steps_->getGraph();
    refreshContent();
  });
}

void CallsPanel::clearContent() { setLinks({}); }

void CallsPanel::loadContent() {
  if (!graph_) return;
  getJob().start(
      {}, [graph = graph_](const Job::Context& /*context*/) { return computeCallTree(*graph); },
      [this](const std::vector<CallTreeRow>& tree) { populateRows(tree); });
}

void CallsPanel::populateRows(const std::vector<CallTreeRow>& tree) {
  std::vector<Link> links;
  for (const auto& [depth, name, clones, callCount] : tree) {
    ListRow row{.text = QString("·   ").repeated(static_cast<qsizetype>(depth)) + sanitizeText(name),
                .counts = {{DiffStatus::Same, formatMessage(makeMessage("%1 calls", callCount))}},
                .toolTip = sanitizeText((*graph_)[clones.front()].name)};
    if (clones.size() > 1) {
      row.text += "  × " + QString::number(clones.size());
      row.toolTip += '\n' + formatMessage(makeMessage("Enter or a double click shows the next clone."));
    }
    links.push_back({row, [this, clones, nextCloneIndex = std::make_shared<size_t>()] {
                       showSubgraph(clones[(*nextCloneIndex)++ % clones.size()]);
                     }});
  }
  setLinks(std::move(links));
}

void CallsPanel::showSubgraph(SubgraphId subgraph) {
  std::vector<NodeId> calls;
  std::ranges::copy_if(graph_->getCalls(), std::back_inserter(calls),
                       [&](NodeId id) { return (*graph_)[id].owner == subgraph; });
  steps_->showNodes(calls);
}

}  // namespace passlens
