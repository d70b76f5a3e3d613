#include "app/gui/panels/run_search_panel.h"

#include "app/analysis/run_search.h"
#include "app/text/formatting.h"

namespace passlens {

RunSearchPanel::RunSearchPanel(JobRegistry& jobs, const RunSession& runs, StepSession& steps)
    : AsyncPanel(jobs, {}, 1), runs_(&runs), steps_(&steps) {
  setObjectName("runSearchPanel");
  showErrorsIn(*this);
  const auto restartSearch = [this] { refreshContent(); };
  connect(&runs, &RunSession::opened, this, restartSearch);
  connect(&runs, &RunSession::refreshed, this, restartSearch);
  connect(&runs, &RunSession::stepAdded, this, restartSearch);
}

void RunSearchPanel::setQuery(const QString& query) {
  query_ = query.trimmed().toStdString();
  refreshContent();
}

void RunSearchPanel::clearContent() {
  setLinks({});
  setPlaceholderMessage(query_.empty()
                            ? makeMessage("Type in the search box to see which steps add and remove matching nodes.")
                            : makeMessage("Searching…"));
}

void RunSearchPanel::loadContent() {
  if (query_.empty() || runs_->getRun() == nullptr) return;
  const Run run = *runs_->getRun();
  getJob().start(
      {},
      [run, query = query_](const Job::Context& context) {
        return countQueryMatches(run, Query(query), context.getStopToken());
      },
      [this, run](const IndexedVector<StepId, size_t>& hitCountByStep) { populateRows(run, hitCountByStep); });
}

void RunSearchPanel::populateRows(const Run& run, const IndexedVector<StepId, size_t>& hitCountByStep) {
  std::vector<Link> links;
  for (const StepId step : hitCountByStep.getIds()) {
    const Sides<size_t> hitCounts = getMatchCountChange(run, hitCountByStep, step);
    if (hitCounts.before == hitCounts.after) continue;
    links.push_back({{.prefix = QString::number(step.value),
                      .text = sanitizeText(run[step].name),
                      .counts = {{hitCounts.after > hitCounts.before ? DiffStatus::Added : DiffStatus::Removed,
                                  formatCountChange(hitCounts)}}},
                     [this, run, step] { steps_->showStep({run, step}); }});
  }
  setPlaceholderMessage(makeMessage("No step contains a matching node."));
  setLinks(std::move(links));
}

}  // namespace passlens
