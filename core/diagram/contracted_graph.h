// A diff with its structural operators contracted: a Load becomes its weight, a TupleGetItem an output index, a
// MakeTuple its elements and a Depend its first operand. An UpdateState is dropped.
#pragma once

#include <vector>

#include "core/diagram/diagram_options.h"

namespace passlens {

/// The output index of a node's entire value, as opposed to one tuple element.
inline constexpr int kEntireOutput = -1;

/// An edge between two drawable nodes, in either graph or in both.
struct ContractedEdge {
  EntryId from;
  int outputIndex = kEntireOutput;
  EntryId to;
  DiffStatus status = DiffStatus::Same;  ///< Same, Added or Removed.
  bool isControl = false;                ///< True if the edge carries no data and only orders `to` after `from`.
};

/// An operand that is listed inside its user's diagram node: a weight, a constant, a graph, or a node of another
/// subgraph.
struct InlineOperand {
  Side side = Side::After;
  NodeId node;
};

class ContractedGraph {
 public:
  ContractedGraph(const Diff& diff, const DiagramOptions& options);

  [[nodiscard]] bool isDrawable(EntryId id) const { return isDrawable_[id]; }
  /// Returns the entry of the graph value of the subgraph that contains `id`.
  [[nodiscard]] EntryId getFrameEntry(EntryId id) const;

  [[nodiscard]] std::span<const ContractedEdge> getIncomingEdges(EntryId id) const { return incomingEdges_[id]; }
  [[nodiscard]] std::span<const ContractedEdge> getOutgoingEdges(EntryId id) const { return outgoingEdges_[id]; }
  [[nodiscard]] std::span<const InlineOperand> getInlineOperands(EntryId id) const { return inlineOperands_[id]; }

 private:
  const Diff* diff_;
  IndexedVector<EntryId, bool> isDrawable_;
  IndexedLists<EntryId, ContractedEdge> incomingEdges_;
  IndexedLists<EntryId, ContractedEdge> outgoingEdges_;
  IndexedLists<EntryId, InlineOperand> inlineOperands_;
};

}  // namespace passlens
