// The log of the edits that a pass made. The graph after any match is rebuilt from a prefix of the log, not stored.
#pragma once

#include <deque>
#include <variant>

#include "core/diff/diff.h"

namespace passlens {

/// Node ids in a journal are *working ids*: the ids of the original graph, followed by those of new nodes.
struct Journal {
  /// Appends the next new node, or overwrites an existing node.
  struct SetNode {
    NodeId id;
    std::shared_ptr<const Node> node;
  };

  struct Rewire {
    Use use;
    NodeId producer;
  };

  using Edit = std::variant<SetNode, Rewire>;

  GraphPtr original;
  std::vector<Edit> edits;
  std::deque<Subgraph> newSubgraphs;

  [[nodiscard]] const Subgraph& getSubgraph(SubgraphId id) const;
  [[nodiscard]] size_t getSubgraphCount() const { return original->getSubgraphs().size() + newSubgraphs.size(); }
};

/// The nodes of a graph with edits applied. Only edited nodes are copied.
class WorkingCopy {
 public:
  /// `original` must outlive this object.
  explicit WorkingCopy(const Graph& original);

  const Node& operator[](NodeId id) const { return *current_[id]; }
  [[nodiscard]] size_t size() const { return current_.size(); }

  /// Applies `edit`. References to an edited node stay valid, but still refer to the old node after a `SetNode`.
  void applyEdit(const Journal::Edit& edit);

 private:
  IndexedVector<NodeId, const Node*> current_;
  IndexedVector<NodeId, Node*> editable_;
  std::deque<Node> copies_;
};

/// One state of a working copy as a standalone graph, without dead nodes and in the node order of a dump.
struct GraphSnapshot {
  GraphPtr graph;
  IndexedVector<NodeId, NodeId> snapshotIds;  ///< Indexed by working id. Invalid for a dead node.

  /// Returns the id of `workingId` in `graph`, or an invalid id if the node is dead or was created later.
  [[nodiscard]] NodeId findSnapshotId(NodeId workingId) const {
    return workingId.value < snapshotIds.size() ? snapshotIds[workingId] : NodeId();
  }
};

/// Returns the state after the first `editCount` edits of `journal`. If `editCount` is 0, the snapshot shares the
/// original graph.
GraphSnapshot makeSnapshot(const Journal& journal, size_t editCount);

/// Returns the diff of two snapshots of one journal, with the exact node mapping.
Diff diffSnapshots(const GraphSnapshot& before, const GraphSnapshot& after);

}  // namespace passlens
