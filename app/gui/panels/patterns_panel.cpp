#include "app/gui/panels/patterns_panel.h"

#include "app/text/formatting.h"

namespace passlens {

PatternsPanel::PatternsPanel(StepSession& steps) : ListPanel(4) {
  setObjectName("patternsPanel");
  connect(&steps, &StepSession::viewStateChanged, this, [this, &steps](bool isNewStep) {
    const ViewState* viewState = steps.getViewState();
    if (isNewStep) populateRows(viewState);
    if (viewState == nullptr) return;
    const auto* cursor = std::get_if<RewriteCursor>(&viewState->focusTarget);
    const int fallbackRow = std::holds_alternative<AllChanges>(viewState->focusTarget) ? 0 : -1;
    setCurrentRowSilently(cursor != nullptr ? static_cast<int>(cursor->patternIndex) + 1 : fallbackRow);
  });
  connect(this, &ListPanel::rowActivated, this, [&steps](size_t row) {
    steps.showFocusTarget(row == 0 ? FocusTarget(AllChanges()) : RewriteCursor{.patternIndex = row - 1});
  });
}

void PatternsPanel::populateRows(const ViewState* viewState) {
  if (viewState == nullptr || viewState->step.comparison->patterns.empty()) {
    getListModel().clear();
    setPlaceholderMessage(viewState == nullptr || viewState->step.isSingleGraph()
                              ? makeMessage("The rewrites that a pass made are listed here.")
                              : makeMessage("This pass ran and changed nothing."));
    return;
  }
  const ComparisonPtr comparison = viewState->step.comparison;
  getListModel().setRows(comparison->patterns.size() + 1, [comparison](size_t row) -> ListRow {
    if (row == 0)
      return {.text = formatMessage(makeMessage("All changes")),
              .counts = formatCountsByStatus(comparison->diff.getChangeCounts())};
    const DiffPattern& pattern = comparison->patterns[row - 1];
    return {.prefix = QString::number(pattern.rewrites.size()) + " ×", .text = formatMessage(pattern.summary)};
  });
}

}  // namespace passlens
