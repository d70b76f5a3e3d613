// The diff of one step: two graphs and the mapping between their nodes. Every view and export of a change is built from
// it.
#pragma once

#include "core/diff/node_mapping.h"

namespace passlens {

/// Identifies a node of either graph. Two mapped nodes share one entry.
using EntryId = Index<struct EntryTag>;

enum class DiffStatus : uint8_t {
  Same,
  Changed,  ///< Only attributes or types differ.
  Rewired,  ///< An operand was replaced. The status does not propagate to the node's users.
  Added,
  Removed,
};

struct DiffEntry {
  Sides<NodeId> node;
  DiffStatus status = DiffStatus::Same;

  /// Returns `Side::After` if the node exists after the step, and `Side::Before` otherwise.
  [[nodiscard]] Side getLatestSide() const { return node.after ? Side::After : Side::Before; }
  [[nodiscard]] bool isAddedOrRemoved() const { return status == DiffStatus::Added || status == DiffStatus::Removed; }
};

enum class ChangeLevel : uint8_t { None, Attributes, Structure };

struct ChangeCounts {
  // These four count calls only.
  size_t addedCount = 0;
  size_t removedCount = 0;
  size_t rewiredCount = 0;
  size_t changedCount = 0;

  size_t parameterCount = 0;       ///< Parameters that were added, removed or changed.
  size_t replacedKernelCount = 0;  ///< Added and removed calls, excluding structural operators.
  /// True if so few nodes remain that the step is summarized instead of being split into rewrites.
  bool isFullRewrite = false;

  [[nodiscard]] ChangeLevel getLevel() const;
};

class Diff {
 public:
  /// Infers the mapping between `before` and `after`. To show a single graph, pass it as both arguments.
  Diff(const GraphPtr& before, const GraphPtr& after);
  Diff(GraphPtr before, GraphPtr after, NodeMapping mapping);

  [[nodiscard]] const Graph& getGraph(Side side) const { return *graphs_[side]; }
  [[nodiscard]] const GraphPtr& getGraphPtr(Side side) const { return graphs_[side]; }
  [[nodiscard]] const NodeMapping& getMapping() const { return mapping_; }
  [[nodiscard]] const ChangeCounts& getChangeCounts() const { return counts_; }

  /// Returns the entries of all non-constant nodes in the file order of the after graph, with removed nodes at their
  /// former positions.
  [[nodiscard]] const IndexedVector<EntryId, DiffEntry>& getEntries() const { return entries_; }
  const DiffEntry& operator[](EntryId id) const { return entries_[id]; }
  /// Returns the entry of `node`, or an invalid id if `node` is a constant or invalid.
  [[nodiscard]] EntryId findEntry(Side side, NodeId node) const { return node ? entryIds_[side][node] : EntryId(); }
  /// Returns the node of entry `id` on `side`. The entry must have a node on that side.
  [[nodiscard]] const Node& getNode(EntryId id, Side side) const { return getGraph(side)[entries_[id].node[side]]; }
  /// Returns the node of entry `id` on its latest side.
  [[nodiscard]] const Node& getNode(EntryId id) const { return getNode(id, entries_[id].getLatestSide()); }

 private:
  void addEntry(Sides<NodeId> nodes);
  [[nodiscard]] DiffStatus computeStatus(Sides<NodeId> nodes) const;

  Sides<GraphPtr> graphs_;
  NodeMapping mapping_;
  IndexedVector<EntryId, DiffEntry> entries_;
  Sides<IndexedVector<NodeId, EntryId>> entryIds_;
  ChangeCounts counts_;
};

}  // namespace passlens
