// Computes the execution order of each subgraph's calls, and the last use of each value.
#pragma once

#include <set>

#include "core/ir/graph.h"

namespace passlens::sim {

struct ExecutionPlan {
  struct Instruction {
    NodeId call;
    std::vector<NodeId> releasedNodes;  ///< Nodes that no later call reads.
  };

  struct SubgraphPlan {
    /// In file order, which is the compiler's execution order, except that a closure follows its free variables.
    std::vector<Instruction> instructions;
    /// The subgraphs that own the free variables of this subgraph and of the subgraphs that it references.
    std::set<SubgraphId> enclosingSubgraphs;
    size_t slotCount = 0;
    bool isCaptured = false;  ///< Whether a closure reads a node of this subgraph.
  };

  explicit ExecutionPlan(const Graph& graph);

  /// Returns the peak memory usage of the entry graph's tensors in bytes, ignoring tensors of unknown shape.
  [[nodiscard]] size_t estimatePeakBytes(const Graph& graph) const;

  IndexedVector<SubgraphId, SubgraphPlan> subgraphPlans;
  IndexedVector<NodeId, size_t> slotIndices;  ///< The index of each call or parameter in a frame of its subgraph.
};

}  // namespace passlens::sim
