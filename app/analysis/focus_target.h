// The focus of the view within a step, and how it is tracked to the next step.
#pragma once

#include <variant>

#include "core/diagram/diagram_options.h"

namespace passlens {

struct RewriteCursor {
  size_t patternIndex = 0;
  size_t rewriteIndex = 0;

  bool operator==(const RewriteCursor&) const = default;
};

struct AllChanges {
  bool operator==(const AllChanges&) const = default;
};

/// An explicit set of nodes: a search match, an operand or a fusion group.
struct NodeSelection {
  std::vector<EntryId> entries;

  bool operator==(const NodeSelection&) const = default;
};

/// All changes of a single match, with the nodes that its pattern bound.
struct BoundNodes {
  std::vector<EntryId> entries;

  bool operator==(const BoundNodes&) const = default;
};

using FocusTarget = std::variant<AllChanges, RewriteCursor, NodeSelection, BoundNodes>;

DiagramOptions makeDiagramOptions(const Comparison& comparison, const FocusTarget& target);
/// Returns the entry to select and center for `target`, or an invalid id for `AllChanges` and for a full rewrite.
EntryId findFocusEntry(const Comparison& comparison, const FocusTarget& target);

/// Returns the node at which type inference failed, if any; else the rewrite that contains `trackedEntry`, else the
/// first rewrite. Returns `AllChanges` if there is no rewrite.
FocusTarget selectInitialFocus(const Comparison& comparison, EntryId trackedEntry);

/// Returns the rewrite that contains `entry`, or else a selection of `entry`, which is shown with its neighbors.
FocusTarget selectFocusForEntry(const Comparison& comparison, EntryId entry);

/// Returns the next (`direction` > 0) or previous rewrite across all patterns, wrapping around. `comparison` must have
/// at least one pattern.
RewriteCursor getAdjacentRewrite(const Comparison& comparison, const FocusTarget& from, int direction);
RewriteCursor getAdjacentPattern(const Comparison& comparison, const FocusTarget& from, int direction);

/// Returns the rewrite at the zero-based `index` in pattern order, or `std::nullopt` if `index` is not less than
/// `countRewrites(comparison)`.
std::optional<RewriteCursor> findRewriteByIndex(const Comparison& comparison, size_t index);
size_t countRewrites(const Comparison& comparison);

/// Returns the entry of the node `name` in the after graph, or else of a removed node with that name. Throws the
/// `Error` of the first lookup if there is neither.
EntryId getEntryByName(const Diff& diff, const std::string& name);

/// A node that is tracked across graphs by node matching.
struct TrackedNode {
  GraphPtr graph;
  NodeId node;

  bool operator==(const TrackedNode&) const = default;
};

/// Returns the entry of `trackedNode` in `diff`, which may compare any two graphs, or an invalid id if it has no match.
EntryId findTrackedNode(const TrackedNode& trackedNode, const Diff& diff);
NodeId findTrackedNode(const TrackedNode& trackedNode, const Graph& graph);

}  // namespace passlens
