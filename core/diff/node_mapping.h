// A one-to-one mapping between the nodes of two graphs.
#pragma once

#include <span>
#include <vector>

#include "core/diff/side.h"
#include "core/ir/graph.h"

namespace passlens {

/// The criterion by which two nodes were mapped, in order of decreasing confidence.
enum class MatcherKind : uint8_t {
  Exact,      ///< Both sides are the same graph, or a built-in pass recorded the mapping.
  Position,   ///< Both files list equal graphs in the same order.
  Name,       ///< The full name of a call, or the name of a parameter.
  Structure,  ///< The node's transitive producers.
  Neighbors,  ///< The node's operands and users.
  Metadata,   ///< The node's scope, label, source line and types.
};

/// Constants are compared by value and are never mapped.
class NodeMapping {
 public:
  /// `before` and `after` must outlive the mapping.
  NodeMapping(const Graph& before, const Graph& after);

  [[nodiscard]] const Graph& getGraph(Side side) const { return *graphs_[side]; }
  /// Returns the node on the other side that `node` is mapped to, or an invalid id.
  [[nodiscard]] NodeId getMappedNode(Side side, NodeId node) const { return mappedNodes_[side][node]; }
  [[nodiscard]] MatcherKind getMatcherKind(NodeId after) const { return matcherKinds_[after]; }
  /// Returns the mapped pairs in insertion order.
  [[nodiscard]] std::span<const Sides<NodeId>> getPairs() const { return pairs_; }

  /// Maps `before` to `after`. Does nothing if either node is already mapped.
  void addPair(NodeId before, NodeId after, MatcherKind matcherKind);

  /// Returns true if `before` and `after` are the same output of mapped nodes, or equal constants.
  [[nodiscard]] bool areOperandsEquivalent(const Operand& before, const Operand& after) const;
  [[nodiscard]] bool hasSameOperands(NodeId before, NodeId after) const;
  /// Returns true if one of the first few users of `before` is mapped to a node that uses `after` at the same operand
  /// index.
  [[nodiscard]] bool hasSharedUser(NodeId before, NodeId after) const;

 private:
  Sides<const Graph*> graphs_;
  Sides<IndexedVector<NodeId, NodeId>> mappedNodes_;
  IndexedVector<NodeId, MatcherKind> matcherKinds_;
  std::vector<Sides<NodeId>> pairs_;
};

}  // namespace passlens
