#include "app/gui/panels/graph_engine_panel.h"

#include "app/text/device_formatting.h"
#include "app/text/formatting.h"

namespace passlens {

GraphEnginePanel::GraphEnginePanel(JobRegistry& jobs, const RunSession& runs)
    : AsyncPanel(jobs, {.loadPolicy = LoadPolicy::Immediately}, 1), runs_(&runs) {
  setObjectName("graphEnginePanel");
  showErrorsIn(*this);
  setPlaceholderMessage(
      makeMessage("Graph Engine writes fusion_result.json to the working directory. Copy it to the dump directory to "
                  "see it here."));
  for (const auto signal : {&RunSession::opened, &RunSession::refreshed})
    connect(&runs, signal, this, [this] { reloadContent(); });
}

void GraphEnginePanel::clearContent() { setLinks({}); }

void GraphEnginePanel::loadContent() {
  const auto readFusions = [run = *runs_->getRun()](const Job::Context& /*context*/) {
    return readGraphEngineFusions(findFusionResultFiles(run));
  };
  getJob().start({}, readFusions, [this](const GraphEngineFusions& fusions) {
    std::vector<Link> links;
    for (const Diagnostic& diagnostic : fusions.diagnostics)
      links.push_back({{.text = formatDiagnostic(diagnostic), .style = ListRow::Style::Warning}});
    for (const graph_engine::FusionPassStatistics& statistics : fusions.fusionCounts) {
      links.push_back({{.text = sanitizeText(statistics.pass) + "  ·  " + formatFusionHeading(statistics),
                        .counts = {{statistics.effectCount > 0 ? DiffStatus::Added : DiffStatus::Same,
                                    formatFusionCount(statistics)}},
                        .style = statistics.effectCount > 0 ? ListRow::Style::Normal : ListRow::Style::Dimmed},
                       [this, pass = sanitizeText(statistics.pass)] { Q_EMIT queryRequested(pass); }});
    }
    const bool isNewlyPopulated = getListModel().rowCount() == 0 && !links.empty();
    setLinks(std::move(links));
    if (isNewlyPopulated) Q_EMIT populated();
  });
}

}  // namespace passlens
