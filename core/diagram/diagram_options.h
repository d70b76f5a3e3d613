// Options that select the part of a comparison to draw.
#pragma once

#include <vector>

#include "core/diagram/group_tree.h"
#include "core/diff/comparison.h"

namespace passlens {

struct DiagramOptions {
  bool showsEntireGraph = false;
  /// The entries that the diagram is centered on. With `showsEntireGraph`, they are never collapsed.
  std::vector<EntryId> focus;
  /// Structural operators and weights to draw as nodes, although they are hidden by default.
  std::vector<EntryId> revealed;

  int hopCount = 1;             ///< The maximum distance of context nodes from the focus, in edges.
  size_t maxNeighborCount = 5;  ///< The maximum number of producers, and of users, that each node adds to the context.
  std::vector<EntryId> expandedEntries;  ///< Entries whose neighbors are all shown, regardless of `maxNeighborCount`.

  bool showsEveryNode = false;  ///< Draws all structural operators and parameters as nodes.
  bool omitsRemoved = false;    ///< Draws only the after graph.

  // Options for `showsEntireGraph`.
  GroupTreePtr groupTree;                            ///< Required by `phase` and `groupExpansions`.
  std::optional<TrainingPhase> phase;                ///< If set, only this phase is drawn.
  std::optional<GroupExpansionMap> groupExpansions;  ///< If unset, no group is collapsed.
  bool stubsLongEdges = false;
};

/// What to collapse and filter in a diagram of the entire graph.
struct GroupingOptions {
  std::optional<TrainingPhase> phase;                ///< If set, only this phase is drawn.
  std::optional<GroupExpansionMap> groupExpansions;  ///< If unset, no group is collapsed.
  bool stubsLongEdges = false;
  std::vector<EntryId> focus;  ///< Entries that are neither collapsed nor filtered out.
  GroupTreePtr groupTree;      ///< If null, it is computed when `phase` or `groupExpansions` requires it.
};

DiagramOptions makeEntireGraphOptions(const Comparison& comparison);
/// Applies `grouping` to `options`, which show the entire graph of `diff`.
void applyGrouping(DiagramOptions& options, const Diff& diff, GroupingOptions grouping);
/// Returns options that show every rewrite. For a full rewrite they show the after graph, and for a step without
/// changes the entire graph.
DiagramOptions makeChangesOptions(const Comparison& comparison);
DiagramOptions makeRewriteOptions(const Comparison& comparison, const DiffPattern& pattern, const Rewrite& rewrite);
DiagramOptions makeFocusOptions(std::vector<EntryId> focus);

/// Returns the entry that represents `rewrite`: an added kernel if there is one, otherwise the closest alternative.
EntryId getRepresentativeEntry(const Diff& diff, const Rewrite& rewrite);

}  // namespace passlens
