#include "app/gui/panels/run_comparison_panel.h"

#include "app/text/analysis_formatting.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

ListRow makeComparisonRow(const AlignedPass& pass) {
  ListRow row{.prefix = pass.steps.after ? QString::number(pass.steps.after.value) : "–",
              .text = sanitizeText(pass.name),
              .style = pass.differs ? ListRow::Style::Warning : ListRow::Style::Normal};
  if (!pass.steps.before || !pass.steps.after)
    row.counts = {{DiffStatus::Same, formatMessage(pass.steps.after ? makeMessage("only in this run")
                                                                    : makeMessage("only in the other run"))}};
  return row;
}

ListRow makeComparisonRow(const AlignedPass::PatternCount& count) {
  const bool isDifferent = count.occurrenceCounts.before != count.occurrenceCounts.after;
  return {.prefix = " ",
          .text = formatMessage(count.pattern),
          .counts = {{isDifferent ? DiffStatus::Removed : DiffStatus::Same, formatCountChange(count.occurrenceCounts)}},
          .style = isDifferent ? ListRow::Style::Normal : ListRow::Style::Dimmed};
}

}  // namespace

RunComparisonPanel::RunComparisonPanel(const ComparisonSession& comparisons, StepSession& steps)
    : LinkList(1), comparisons_(&comparisons), steps_(&steps) {
  setObjectName("runComparisonPanel");
  setPlaceholderMessage(
      makeMessage("Analyze ▸ Compare with another run shows how often each pattern occurs in each run."));
  connect(&comparisons, &ComparisonSession::compared, this, &RunComparisonPanel::populateRows);
  connect(&comparisons, &ComparisonSession::cleared, this, [this] { setLinks({}); });
}

void RunComparisonPanel::populateRows(ComparisonSession::CompletionAction completionAction) {
  const RunComparison& comparison = *comparisons_->getComparison();
  const Sides<Run>& runs = comparison.runs;
  std::vector<Link> links{
      {{.text = formatSummary(comparison),
        .counts = {{DiffStatus::Same, sanitizeText(runs.before.getOriginPath().filename().string()) + " → " +
                                          formatMessage(makeMessage("this run"))}}}}};
  size_t divergenceRow = 0;
  // If a run does not contain a pass, use the graph after its most recent pass.
  for (Sides<StepId> latestSteps{StepId(0), StepId(0)}; const AlignedPass& pass : comparison.passes) {
    for (const Side side : kSides) latestSteps[side] = pass.steps[side] ? pass.steps[side] : latestSteps[side];
    if (!pass.differs && pass.counts.empty()) continue;
    const auto showStepPair = [this, runs, latestSteps] {
      steps_->showStep({runs.after, latestSteps.after}, StepRef{runs.before, latestSteps.before});
    };
    if (&pass == comparison.findFirstDivergence()) divergenceRow = links.size();
    links.push_back({makeComparisonRow(pass), showStepPair});
    for (const AlignedPass::PatternCount& count : pass.counts)
      links.push_back({makeComparisonRow(count), showStepPair});
  }
  setLinks(std::move(links));
  setCurrentRowSilently(static_cast<int>(divergenceRow));
  if (completionAction == ComparisonSession::CompletionAction::NavigateToDivergence) activateRow(divergenceRow);
  scrollTo(currentIndex(), PositionAtCenter);
}

}  // namespace passlens
