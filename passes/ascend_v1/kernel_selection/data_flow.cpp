#include "passes/ascend_v1/kernel_selection/data_flow.h"

#include <algorithm>

#include <queue>

#include "core/ops/operators.h"

namespace passlens {
namespace {

/// Reproduces MindSpore's execution order. MindSpore searches the graph breadth-first from its output, visiting
/// operands from right to left. Each leaf that it reaches, including the operator of each call, then schedules the
/// calls that have become ready, again breadth-first.
class KernelScheduler {
 public:
  explicit KernelScheduler(const Rewriter& graph)
      : graph_(&graph), pendingCounts_(graph.size()), dependents_(graph.size()) {}

  std::vector<NodeId> computeOrder() && {
    for (const NodeId seed : collectSeeds()) {
      for (resolveDependency(seed); !ready_.empty(); ready_.pop()) {
        order_.push_back(ready_.front());
        for (const NodeId user : dependents_[ready_.front()]) resolveDependency(user);
      }
    }
    return std::move(order_);
  }

 private:
  /// Returns the calls that depend on each leaf, in the order in which the search reaches the leaves.
  std::vector<NodeId> collectSeeds() {
    const Rewriter& graph = *graph_;
    IndexedVector<NodeId, bool> isVisited(graph.size(), false);
    // The flag is true for the operator of a call, and false for the node itself.
    std::vector<std::pair<NodeId, bool>> worklist;
    const auto visitNode = [&](NodeId id, NodeId user) {
      if (!id) return;
      if (user) {
        dependents_[id].push_back(user);
        ++pendingCounts_[user];
      }
      if (!isVisited[id]) worklist.emplace_back(id, false);
      isVisited[id] = true;
    };
    visitNode(graph[graph.getOriginalGraph().getEntry()].result, {});
    for (size_t index = 0; index < worklist.size(); ++index) {  // NOLINT(modernize-loop-convert): the loop appends
      const auto [id, isOperator] = worklist[index];
      const Node& node = graph[id];
      if (isOperator || !(node.isCall() || isCalledGraph(node))) continue;
      if (!node.isCall()) visitNode(graph[node.owner].result, id);
      for (const Operand& operand : node.operands | std::views::reverse) visitNode(operand.node, id);
      ++pendingCounts_[id];
      worklist.emplace_back(id, true);
    }
    std::vector<NodeId> seeds;
    for (const auto& [id, isOperator] : worklist) {
      if (isOperator) seeds.push_back(id);
      if (!isOperator && pendingCounts_[id] == 0) std::ranges::copy(dependents_[id], std::back_inserter(seeds));
    }
    return seeds;
  }

  [[nodiscard]] bool isCalledGraph(const Node& node) const {
    return node.kind == Node::Kind::GraphValue && !(*graph_)[node.owner].isFusedKernel();
  }

  void resolveDependency(NodeId id) {
    if (--pendingCounts_[id] > 0) return;
    if (getStructuralOpKind((*graph_)[id]) != StructuralOpKind::Load) {
      ready_.push(id);
      return;
    }
    // A Load is not scheduled itself.
    for (const NodeId user : dependents_[id]) resolveDependency(user);
  }

  const Rewriter* graph_;
  IndexedVector<NodeId, size_t> pendingCounts_;
  IndexedVector<NodeId, std::vector<NodeId>> dependents_;
  std::queue<NodeId> ready_;
  std::vector<NodeId> order_;
};

}  // namespace

IndexedVector<NodeId, bool> computeFeatureMapFlags(const Rewriter& graph) {
  IndexedVector<NodeId, bool> isFeatureMap(graph.size(), false);
  for (const NodeId id : graph.computeTopologicalOrder()) {
    const Node& node = graph[id];
    const bool isLoad = getStructuralOpKind(node) == StructuralOpKind::Load;
    const auto inputs = node.getInputs() | std::views::take(isLoad ? 1 : std::ssize(node.getInputs()));
    const bool readsFeatureMap =
        std::ranges::any_of(inputs, [&](const Operand& input) { return input.node && isFeatureMap[input.node]; });
    isFeatureMap[id] = node.isCall() ? inputs.empty() || readsFeatureMap : node.isParameter() && !node.isWeight;
  }
  return isFeatureMap;
}

std::vector<NodeId> computeExecutionOrder(const Rewriter& graph) {
  std::vector<NodeId> order = KernelScheduler(graph).computeOrder();
  // A recursive graph depends on itself, so some nodes are never scheduled. Append them in topological order.
  IndexedVector<NodeId, bool> isScheduled(graph.size(), false);
  for (const NodeId id : order) isScheduled[id] = true;
  std::ranges::copy_if(graph.computeTopologicalOrder(), std::back_inserter(order),
                       [&](NodeId id) { return !isScheduled[id]; });
  return order;
}

}  // namespace passlens
