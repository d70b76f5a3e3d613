#include "app/analysis/focus_target.h"

#include <algorithm>
#include <ranges>

#include "core/diff/matcher/matcher.h"
#include "core/query/search.h"

namespace passlens {

DiagramOptions makeDiagramOptions(const Comparison& comparison, const FocusTarget& target) {
  if (const auto* nodes = std::get_if<NodeSelection>(&target)) return makeFocusOptions(nodes->entries);
  if (const auto* bound = std::get_if<BoundNodes>(&target)) {
    DiagramOptions options = makeChangesOptions(comparison);
    options.revealed.append_range(bound->entries);
    return options;
  }
  const auto* cursor = std::get_if<RewriteCursor>(&target);
  if (cursor == nullptr) return makeChangesOptions(comparison);
  const DiffPattern& pattern = comparison.patterns[cursor->patternIndex];
  return makeRewriteOptions(comparison, pattern, pattern.rewrites[cursor->rewriteIndex]);
}

EntryId findFocusEntry(const Comparison& comparison, const FocusTarget& target) {
  if (const auto* nodes = std::get_if<NodeSelection>(&target)) return nodes->entries.front();
  if (std::holds_alternative<BoundNodes>(target) && !comparison.patterns.empty())
    return findFocusEntry(comparison, RewriteCursor());
  const auto* cursor = std::get_if<RewriteCursor>(&target);
  if (cursor == nullptr || comparison.diff.getChangeCounts().isFullRewrite) return {};
  return getRepresentativeEntry(comparison.diff,
                                comparison.patterns[cursor->patternIndex].rewrites[cursor->rewriteIndex]);
}

FocusTarget selectInitialFocus(const Comparison& comparison, EntryId trackedEntry) {
  const Diff& diff = comparison.diff;
  if (const EntryId failed = diff.findEntry(Side::After, diff.getGraph(Side::After).getFailedNode()))
    return NodeSelection{{failed}};
  if (comparison.patterns.empty()) return AllChanges();
  for (size_t patternIndex = 0; trackedEntry && patternIndex < comparison.patterns.size(); ++patternIndex) {
    const std::vector<Rewrite>& rewrites = comparison.patterns[patternIndex].rewrites;
    const auto containingRewrite = std::ranges::find_if(
        rewrites, [&](const Rewrite& candidate) { return std::ranges::contains(candidate.entries, trackedEntry); });
    if (containingRewrite != rewrites.end())
      return RewriteCursor{patternIndex, static_cast<size_t>(containingRewrite - rewrites.begin())};
  }
  return RewriteCursor();
}

FocusTarget selectFocusForEntry(const Comparison& comparison, EntryId entry) {
  const FocusTarget initialFocus = selectInitialFocus(comparison, entry);
  const auto* cursor = std::get_if<RewriteCursor>(&initialFocus);
  const bool containsEntry =
      cursor != nullptr && !comparison.diff.getChangeCounts().isFullRewrite &&
      std::ranges::contains(comparison.patterns[cursor->patternIndex].rewrites[cursor->rewriteIndex].entries, entry);
  return containsEntry ? initialFocus : NodeSelection{{entry}};
}

RewriteCursor getAdjacentPattern(const Comparison& comparison, const FocusTarget& from, int direction) {
  const size_t patternCount = comparison.patterns.size();
  const auto* cursor = std::get_if<RewriteCursor>(&from);
  if (cursor == nullptr) return {.patternIndex = direction > 0 ? 0 : patternCount - 1};
  return {.patternIndex = (cursor->patternIndex + (direction > 0 ? 1 : patternCount - 1)) % patternCount};
}

RewriteCursor getAdjacentRewrite(const Comparison& comparison, const FocusTarget& from, int direction) {
  if (const auto* cursor = std::get_if<RewriteCursor>(&from)) {
    const size_t next = direction > 0 ? cursor->rewriteIndex + 1 : cursor->rewriteIndex - 1;
    if (next < comparison.patterns[cursor->patternIndex].rewrites.size()) return {cursor->patternIndex, next};
  }
  RewriteCursor cursor = getAdjacentPattern(comparison, from, direction);
  if (direction < 0) cursor.rewriteIndex = comparison.patterns[cursor.patternIndex].rewrites.size() - 1;
  return cursor;
}

std::optional<RewriteCursor> findRewriteByIndex(const Comparison& comparison, size_t index) {
  for (const auto& [patternIndex, pattern] : std::views::enumerate(comparison.patterns)) {
    if (index < pattern.rewrites.size()) return RewriteCursor{static_cast<size_t>(patternIndex), index};
    index -= pattern.rewrites.size();
  }
  return std::nullopt;
}

size_t countRewrites(const Comparison& comparison) {
  size_t rewriteCount = 0;
  for (const DiffPattern& pattern : comparison.patterns) rewriteCount += pattern.rewrites.size();
  return rewriteCount;
}

EntryId getEntryByName(const Diff& diff, const std::string& name) {
  try {
    return diff.findEntry(Side::After, getNodeByName(diff.getGraph(Side::After), name));
  } catch (const Error& firstError) {
    try {
      const EntryId removedEntry = diff.findEntry(Side::Before, getNodeByName(diff.getGraph(Side::Before), name));
      if (removedEntry && diff[removedEntry].status == DiffStatus::Removed) return removedEntry;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): `firstError` is more informative
    }
    throw firstError;  // NOLINT(misc-throw-by-value-catch-by-reference)
  }
}

EntryId findTrackedNode(const TrackedNode& trackedNode, const Diff& diff) {
  for (const Side side : kSides) {
    if (diff.getGraphPtr(side) == trackedNode.graph) return diff.findEntry(side, trackedNode.node);
  }
  for (const Side side : {Side::After, Side::Before}) {
    if (const NodeId node = findTrackedNode(trackedNode, diff.getGraph(side))) return diff.findEntry(side, node);
  }
  return {};
}

NodeId findTrackedNode(const TrackedNode& trackedNode, const Graph& graph) {
  return matchNodes(*trackedNode.graph, graph).getMappedNode(Side::Before, trackedNode.node);
}

}  // namespace passlens
