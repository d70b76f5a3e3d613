#include "core/rewrite/verifier.h"

#include "core/ops/operators.h"
#include "core/rewrite/node_pattern.h"

namespace passlens {
namespace {

MatchResult checkOperands(const Graph& graph, NodeId id) {
  const Node& node = graph[id];
  for (const Operand& operand : node.operands) {
    if (!operand.node) return failMatch("%1 has an operand that is not connected", getDisplayName(node));
    const Node& producer = graph[operand.node];
    // Calls are listed after their inputs, unless they are part of a cycle.
    if (producer.isCall() && producer.owner == node.owner && operand.node >= id)
      return failMatch("%1 depends on itself", getDisplayName(node));
    const bool isInOtherSubgraph =
        producer.owner && producer.owner != node.owner && producer.kind != Node::Kind::GraphValue;
    if (isInOtherSubgraph && (graph[node.owner].isFusedKernel() || graph[producer.owner].isFusedKernel())) {
      return failMatch("%1 uses %2 across the boundary of a fused kernel", getDisplayName(node),
                       getDisplayName(producer));
    }
  }
  return {};
}

MatchResult checkTupleIndex(const Graph& graph, NodeId id) {
  const auto index = findTupleItemIndex(graph, graph[id]);
  const NodeId tuple = index ? graph[id].operands[0].node : NodeId();
  const Type* type = tuple ? graph[tuple].type.get() : nullptr;
  if (!index || type == nullptr || !type->isSequence() || *index < type->elements.size()) return {};
  return failMatch("%1: tuple index %2 is out of range for %3", getDisplayName(graph[id]), *index, formatType(*type));
}

MatchResult checkCallee(const Graph& graph, NodeId id) {
  const NodeId callee = graph[id].getCallee();
  if (!callee || graph[callee].kind != Node::Kind::GraphValue) return {};
  const Subgraph& body = graph[graph[callee].owner];
  if (!body.isFusedKernel()) return {};
  if (!body.result) return failMatch("%1 calls a graph that has no return node", getDisplayName(graph[id]));
  if (body.parameters.size() == graph[id].getInputs().size()) return {};
  return failMatch("%1: expected %3 inputs for the callee's parameters, got %2", getDisplayName(graph[id]),
                   graph[id].getInputs().size(), body.parameters.size());
}

MatchResult checkKernelSignature(const Graph& graph, NodeId id) {
  const Node& node = graph[id];
  if (!node.kernel || !isKernel(node) || node.kernel->inputs.size() <= node.getInputs().size()) return {};
  return failMatch("the kernel signature of %1 has more inputs than the call", getDisplayName(node));
}

}  // namespace

std::vector<Message> verifyGraph(const Graph& graph) {
  std::vector<Message> errors;
  for (const NodeId id : graph.getCalls()) {
    for (const auto check : {checkOperands, checkTupleIndex, checkCallee, checkKernelSignature}) {
      if (auto result = check(graph, id); !result) errors.push_back(std::move(result).error());
    }
  }
  return errors;
}

}  // namespace passlens
