#include "app/gui/panels/matches_panel.h"

#include <algorithm>

#include "app/text/formatting.h"

namespace passlens {
namespace {

ListRow makeMatchRow(const PassRun& run, size_t index) {
  const AppliedMatch& match = run.rewriteResult.appliedMatches[index];
  ListRow row{.prefix = QString::number(index + 1), .text = formatMatchMembers(run, match)};
  const auto hasRemark = [&](Remark::Kind kind) { return std::ranges::contains(match.remarks, kind, &Remark::kind); };
  if (match.fusionId) row.detail = formatMessage(makeMessage("assigned fusion id %1", *match.fusionId));
  if (hasRemark(Remark::Kind::Assumption)) row.detail = formatMessage(makeMessage("depends on an assumption"));
  if (hasRemark(Remark::Kind::AvoidedMiscompile))
    row.detail = formatMessage(makeMessage("miscompiled by a MindSpore release"));
  if (hasRemark(Remark::Kind::Miscompile)) {
    row.detail = formatMessage(makeMessage("produces incorrect values"));
    row.style = ListRow::Style::Warning;
  }
  return row;
}

}  // namespace

MatchesPanel::MatchesPanel(StepSession& steps) : ListPanel(3) {
  setObjectName("matchesPanel");
  setPlaceholderMessage(
      makeMessage("This step's pass is not built in, so only its diff patterns are available. Pass ▸ Run pass runs a "
                  "built-in pass on this graph."));
  connect(&steps, &StepSession::viewStateChanged, this, [this, &steps] {
    const ViewState* viewState = steps.getViewState();
    populateRows(viewState != nullptr ? viewState->replay : nullptr);
    if (displayedReplay_)
      setCurrentRowSilently(
          viewState->matchIndex && viewState->isSingleMatch ? static_cast<int>(*viewState->matchIndex) + 1 : 0);
  });
  connect(this, &ListPanel::rowActivated, this,
          [&steps](size_t row) { steps.showMatch(row == 0 ? std::nullopt : std::optional(row - 1)); });
}

void MatchesPanel::populateRows(const ReplayPtr& replay) {
  if (std::exchange(displayedReplay_, replay) == replay) return;
  getListModel().setRows(
      replay ? replay->run->rewriteResult.appliedMatches.size() + 1 : 0, [replay](size_t row) -> ListRow {
        if (row > 0) return makeMatchRow(*replay->run, row - 1);
        return {.text = formatMessage(makeMessage("All matches: %1", replay->run->rewriteResult.appliedMatches.size())),
                .detail = formatMessage(replay->getSummary()),
                .style =
                    replay->status == Replay::ReplayStatus::Differs ? ListRow::Style::Warning : ListRow::Style::Normal};
      });
}

}  // namespace passlens
