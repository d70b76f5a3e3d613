#include "app/gui/panels/problems_panel.h"

#include <algorithm>

#include "app/text/formatting.h"

namespace passlens {

ProblemsPanel::ProblemsPanel(const RunSession& runs) : ListPanel(1) {
  setObjectName("problemsPanel");
  setPlaceholderMessage(makeMessage("Every file of this run is a step and was read completely."));
  const auto resetItems = [this, &runs] {
    getListModel().clear();
    items_.clear();
    for (const SkippedFile& file : runs.getRun()->getTimeline().skipped)
      items_.push_back({{file.file, 0, file.reason}, file.isError, {}});
    for (const auto& [whatIf, diagnostic] : runs.getBranchedRun()->pendingWhatIfs)
      items_.push_back({diagnostic, true, {}});
    populateRows();
  };
  for (const auto signal : {&RunSession::opened, &RunSession::refreshed}) connect(&runs, signal, this, resetItems);
  connect(&runs, &RunSession::stepSummarized, this, [this, &runs](StepId step) {
    const auto& summary = runs.getSummaries()[step];
    if (!summary || summary->diagnostics.empty()) return;
    for (const Diagnostic& diagnostic : summary->diagnostics)
      items_.push_back({{(*runs.getRun())[step].file, diagnostic.line, diagnostic.cause}, true, step});
    populateRows();
  });
  connect(this, &ListPanel::rowActivated, this, [this](size_t row) {
    if (items_[row].step) Q_EMIT stepActivated(items_[row].step);
  });
}

void ProblemsPanel::populateRows() {
  std::ranges::stable_sort(items_, {}, [](const Item& item) { return std::pair(!item.isError, item.step); });
  getListModel().setRows(items_.size(), [this](size_t row) {
    return ListRow{.text = formatDiagnostic(items_[row].diagnostic),
                   .style = items_[row].isError ? ListRow::Style::Warning : ListRow::Style::Dimmed};
  });
  const auto errorCount = static_cast<size_t>(std::ranges::count_if(items_, &Item::isError));
  Q_EMIT countsChanged(errorCount, items_.size() - errorCount);
}

}  // namespace passlens
