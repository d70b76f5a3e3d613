#include "app/gui/sessions/view_state.h"

#include <algorithm>

namespace passlens {
namespace {

/// A focus target with more nodes does not expand the groups that contain them; the groups show a count instead.
constexpr size_t kMaxAlwaysVisibleCount = 32;

void updateMatch(ViewState& viewState) {
  const auto* cursor = std::get_if<RewriteCursor>(&viewState.focusTarget);
  viewState.matchIndex.reset();
  viewState.bindings.clear();
  if (cursor == nullptr || !viewState.replay) return;
  const Rewrite& rewrite = viewState.step.comparison->patterns[cursor->patternIndex].rewrites[cursor->rewriteIndex];
  viewState.matchIndex = findMatchForRewrite(rewrite, viewState.step.getDiff(), *viewState.replay->run);
  if (viewState.matchIndex)
    viewState.bindings = getBoundEntries(viewState.step.getDiff(), *viewState.replay->run, *viewState.matchIndex);
}

DiagramOptions makeEntireGraphOptions(ViewState& viewState, std::span<const EntryId> revealed) {
  if (!viewState.groupTree) viewState.groupTree = std::make_shared<const GroupTree>(viewState.step.getDiff());
  DiagramOptions options = makeEntireGraphOptions(*viewState.step.comparison);
  options.revealed.append_range(revealed);
  const ViewSettings& settings = viewState.settings;
  applyGrouping(options, viewState.step.getDiff(),
                {.phase = settings.phase,
                 .groupExpansions = settings.collapsesGroups ? std::optional(viewState.groupStates) : std::nullopt,
                 .stubsLongEdges = settings.stubsLongEdges,
                 .focus = viewState.alwaysVisibleEntries,
                 .groupTree = viewState.groupTree});
  return options;
}

}  // namespace

void ViewState::setFocusTarget(FocusTarget target, EntryId selected) {
  focusTarget = std::move(target);
  selection = selected ? selected : findFocusEntry(*step.comparison, focusTarget);
  contextExpansion = {};
  alwaysVisibleEntries = makeDiagramOptions(*step.comparison, focusTarget).focus;
  if (alwaysVisibleEntries.size() > kMaxAlwaysVisibleCount || std::holds_alternative<AllChanges>(focusTarget))
    alwaysVisibleEntries.clear();
  if (selection) alwaysVisibleEntries.push_back(selection);
}

ViewState renderViewState(ViewState viewState, const std::stop_token& stopToken) {
  const Comparison& comparison = *viewState.step.comparison;
  DiagramOptions options = makeDiagramOptions(comparison, viewState.focusTarget);
  if (!std::holds_alternative<AllChanges>(viewState.focusTarget)) viewState.framedEntries = options.focus;
  if (!viewState.isSingleMatch) updateMatch(viewState);
  viewState.showsOnlyResult =
      options.omitsRemoved && !viewState.settings.isSideBySide && !viewState.settings.showsEntireGraph;
  if (viewState.settings.showsEntireGraph) {
    const auto isDrawn = [&](EntryId id) { return static_cast<bool>(viewState.scene->nodeByEntry[id]); };
    const auto hasOwnItem = [&](EntryId id) { return viewState.scene->hasOwnItem(id); };
    if (viewState.scene && std::ranges::all_of(options.revealed, isDrawn) &&
        std::ranges::all_of(viewState.alwaysVisibleEntries, hasOwnItem))
      return viewState;
  }
  if (viewState.settings.showsEntireGraph || options.showsEntireGraph)
    options = makeEntireGraphOptions(viewState, options.revealed);
  options.hopCount += viewState.contextExpansion.hopCount;
  options.expandedEntries = viewState.contextExpansion.expandedEntries;
  options.showsEveryNode = viewState.settings.showsAllNodes;
  options.omitsRemoved = viewState.showsOnlyResult;
  viewState.scene = makeScene(comparison, options, viewState.settings.engine, stopToken);
  viewState.overview = Overview::create(*viewState.scene, stopToken);
  return viewState;
}

}  // namespace passlens
