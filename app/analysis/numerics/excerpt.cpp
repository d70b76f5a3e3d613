#include "app/analysis/numerics/excerpt.h"

#include "app/analysis/numerics/prepared_simulation.h"
#include "core/ops/operators.h"
#include "core/rewrite/node_pattern.h"
#include "core/rewrite/subgraph_extraction.h"

namespace passlens {

Graph extractExcerpt(const ComparedStep& step, std::span<const EntryId> entries) {
  const Graph& graph = step.getDiff().getGraph(Side::After);
  std::vector<NodeId> kernels;
  for (const EntryId entry : entries) {
    const NodeId id = step.getDiff()[entry].node.after;
    if (!id || !isKernel(graph[id]) || (!kernels.empty() && graph[id].owner != graph[kernels.front()].owner)) continue;
    const auto isGraphValue = [&](const Operand& operand) {
      return operand.node && graph[operand.node].kind == Node::Kind::GraphValue;
    };
    // A subgraph call is excluded, so its result becomes an input of the excerpt.
    if (graph[id].op != "call" && graph[id].op != "Switch" && std::ranges::none_of(graph[id].operands, isGraphValue))
      kernels.push_back(id);
  }
  if (kernels.empty()) throw Error(makeMessage("the view contains no kernel to extract"));
  const bool isStepGraph = step.stepRefs.after.run.loadGraph(step.stepRefs.after.step).get() == &graph;
  return extractSubgraph(graph, kernels, isStepGraph ? recoverStepFusedBodies(step.stepRefs.after) : FusedBodies());
}

}  // namespace passlens
