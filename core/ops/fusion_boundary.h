// Computes the operands and outputs that buffer fusion gives the node that replaces a fusion group.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/ops/ports.h"

namespace passlens {

struct FusionBoundary {
  struct Output {
    NodeId member;
    size_t index = 0;
  };

  std::vector<NodeId> inputs;  ///< The external values that the members read, in order of first use.
  std::vector<Output> outputs;
  NodeId repeatedInput;  ///< An input that the members read more than once, or an invalid id.
};

/// How to treat a value that only an UpdateState reads. Release 1.3 makes it an output, and later releases detach it.
enum class UpdateStatePolicy : uint8_t { KeepAsOutput, Detach };

/// Returns, for each element of the tuple that `member` produces, whether it becomes an output of the group. An element
/// without a TupleGetItem remains an output, unless no later element has one.
template <class Nodes, class IsUsedOutside>
std::vector<bool> computeExternalOutputMask(const Nodes& graph, NodeId member, const IsUsedOutside& isUsedOutside) {
  std::vector<bool> isExternal;
  for (const Use use : graph.getUsers(member)) {
    const auto index = findTupleItemIndex(graph, graph[use.user]);
    if (!index || *index >= graph[member].type->elements.size()) continue;
    isExternal.resize(std::max(isExternal.size(), *index + 1), true);
    isExternal[*index] = std::ranges::any_of(graph.getUsers(member), [&](Use itemUse) {
      return findTupleItemIndex(graph, graph[itemUse.user]) == index && isUsedOutside(itemUse.user);
    });
  }
  return isExternal;
}

/// Returns the boundary of the group `members`, which must be in topological order. `Nodes` is `Graph` or `Rewriter`.
template <class Nodes>
FusionBoundary computeFusionBoundary(const Nodes& graph, std::span<const NodeId> members,
                                     UpdateStatePolicy updateStatePolicy) {
  const auto isInGroup = [&](NodeId id) {
    return std::ranges::contains(members, findTupleItemIndex(graph, graph[id]) ? graph[id].operands[0].node : id);
  };
  const auto isUsedOutside = [&](NodeId id) {
    return std::ranges::any_of(graph.getUsers(id), [&](Use use) {
      return !isInGroup(use.user) && (updateStatePolicy == UpdateStatePolicy::KeepAsOutput ||
                                      getStructuralOpKind(graph[use.user]) != StructuralOpKind::UpdateState);
    });
  };
  FusionBoundary boundary;
  for (const NodeId member : members) {
    for (const Operand& input : graph[member].getInputs()) {
      if (!input.node || graph[input.node].isMonad() || isInGroup(input.node)) continue;
      if (std::ranges::contains(boundary.inputs, input.node)) {
        boundary.repeatedInput = input.node;
      } else {
        boundary.inputs.push_back(input.node);
      }
    }
    if (!graph[member].type || !graph[member].type->isSequence()) {
      if (isUsedOutside(member)) boundary.outputs.push_back({member, 0});
      continue;
    }
    const std::vector<bool> isOutput = computeExternalOutputMask(graph, member, isUsedOutside);
    for (size_t index = 0; index < isOutput.size(); ++index) {
      if (isOutput[index]) boundary.outputs.push_back({member, index});
    }
  }
  return boundary;
}

}  // namespace passlens
