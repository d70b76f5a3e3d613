#include "sim/executor/execution_plan.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/ir/post_order.h"
#include "core/ops/operators.h"
#include "core/ops/ports.h"

namespace passlens::sim {
namespace {

using FreeVariables = IndexedVector<SubgraphId, std::set<NodeId>>;

/// Returns the nodes that `call` reads: its non-constant operands, with each graph operand replaced by its free
/// variables.
std::vector<NodeId> collectReadNodes(const Graph& graph, const Node& call, const FreeVariables& freeVariables) {
  std::vector<NodeId> readNodes;
  for (const Operand& operand : call.operands) {
    if (!operand.node || graph[operand.node].isConstant()) continue;
    const Node& operandNode = graph[operand.node];
    if (operandNode.kind == Node::Kind::GraphValue) {
      std::ranges::copy(freeVariables[operandNode.owner], std::back_inserter(readNodes));
    } else {
      readNodes.push_back(operand.node);
    }
  }
  return readNodes;
}

FreeVariables computeFreeVariables(const Graph& graph) {
  FreeVariables freeVariables(graph.getSubgraphs().size());
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (const NodeId id : graph.getCalls() | std::views::reverse) {
      const SubgraphId owner = graph[id].owner;
      for (const NodeId dependency : collectReadNodes(graph, graph[id], freeVariables))
        hasChanged |= graph[dependency].owner != owner && freeVariables[owner].insert(dependency).second;
    }
  }
  return freeVariables;
}

/// Returns one node per node of `graph`, whose operands are the call's dependencies within its own subgraph.
IndexedVector<NodeId, Node> computeDependencies(const Graph& graph, const FreeVariables& freeVariables) {
  IndexedVector<NodeId, Node> dependencies(graph.getNodes().size());
  for (const NodeId id : graph.getCalls()) {
    for (const NodeId dependency : collectReadNodes(graph, graph[id], freeVariables)) {
      if (graph[dependency].owner == graph[id].owner) dependencies[id].operands.push_back({.node = dependency});
    }
  }
  return dependencies;
}

size_t estimateOutputBytes(const Graph& graph, NodeId id) {
  size_t bytes = 0;
  for (const PortTypes& port : getOutputPortTypes(graph, id)) {
    if (port.host != nullptr && port.host->shape)
      bytes += static_cast<size_t>(computeElementCount(*port.host->shape).value_or(0)) *
               (port.host->dtype.isFloatingPoint() ? 4 : 8);
  }
  return bytes;
}

}  // namespace

ExecutionPlan::ExecutionPlan(const Graph& graph)
    : subgraphPlans(graph.getSubgraphs().size()), slotIndices(graph.getNodes().size()) {
  const FreeVariables freeVariables = computeFreeVariables(graph);
  IndexedVector<NodeId, bool> isLive(graph.getNodes().size(), false);
  for (const SubgraphId id : subgraphPlans.getIds()) {
    for (const NodeId variable : freeVariables[id]) {
      subgraphPlans[id].enclosingSubgraphs.insert(graph[variable].owner);
      isLive[variable] = subgraphPlans[graph[variable].owner].isCaptured = true;
    }
  }
  for (const NodeId id : graph.getNodes().getIds()) {
    if (graph[id].isCall() || graph[id].isParameter()) slotIndices[id] = subgraphPlans[graph[id].owner].slotCount++;
  }
  const auto dependencies = computeDependencies(graph, freeVariables);
  PostOrderTraversal order(dependencies);
  for (const NodeId id : graph.getCalls()) {
    order.traverseFrom(id, [&](NodeId visited) {
      if (graph[visited].isCall()) subgraphPlans[graph[visited].owner].instructions.push_back({visited});
    });
  }
  for (SubgraphPlan& subgraphPlan : subgraphPlans) {
    for (Instruction& instruction : subgraphPlan.instructions | std::views::reverse) {
      const auto releaseIfLastUse = [&](NodeId id) {
        if (!isLive[id]) instruction.releasedNodes.push_back(id);
        isLive[id] = true;
      };
      if (instruction.call != graph[graph[instruction.call].owner].result) releaseIfLastUse(instruction.call);
      for (const Operand& dependency : dependencies[instruction.call].operands) releaseIfLastUse(dependency.node);
    }
  }
}

size_t ExecutionPlan::estimatePeakBytes(const Graph& graph) const {
  size_t liveBytes = 0;
  for (const NodeId parameter : graph[graph.getEntry()].parameters) liveBytes += estimateOutputBytes(graph, parameter);
  size_t maxLiveBytes = liveBytes;
  // A structural operator keeps its operands alive, so it takes over the bytes of those whose last use it is.
  IndexedVector<NodeId, size_t> ownedBytes(graph.getNodes().size());
  for (const Instruction& instruction : subgraphPlans[graph.getEntry()].instructions) {
    const bool forwardsOperands = !isKernel(graph[instruction.call]) && !graph[instruction.call].isMonad();
    if (isKernel(graph[instruction.call]))
      liveBytes += ownedBytes[instruction.call] = estimateOutputBytes(graph, instruction.call);
    maxLiveBytes = std::max(maxLiveBytes, liveBytes);
    for (const NodeId id : instruction.releasedNodes | std::views::reverse) {
      const size_t bytes = std::exchange(ownedBytes[id], 0);
      if (forwardsOperands && id != instruction.call) {
        ownedBytes[instruction.call] += bytes;
      } else {
        liveBytes -= bytes;
      }
    }
  }
  return maxLiveBytes;
}

}  // namespace passlens::sim
