#include "core/diff/node_mapping.h"

#include <algorithm>

namespace passlens {

NodeMapping::NodeMapping(const Graph& before, const Graph& after)
    : graphs_{&before, &after},
      mappedNodes_{IndexedVector<NodeId, NodeId>(before.getNodes().size()),
                   IndexedVector<NodeId, NodeId>(after.getNodes().size())},
      matcherKinds_(after.getNodes().size()) {}

void NodeMapping::addPair(NodeId before, NodeId after, MatcherKind matcherKind) {
  if (mappedNodes_.before[before] || mappedNodes_.after[after]) return;
  mappedNodes_.before[before] = after;
  mappedNodes_.after[after] = before;
  matcherKinds_[after] = matcherKind;
  pairs_.push_back({before, after});
}

bool NodeMapping::areOperandsEquivalent(const Operand& before, const Operand& after) const {
  if (before.kind != after.kind || before.outputIndex != after.outputIndex) return false;
  if (!before.node || !after.node) return before.node == after.node;
  if (const NodeId mappedNode = mappedNodes_.before[before.node]) return mappedNode == after.node;
  const Node& a = (*graphs_.before)[before.node];
  const Node& b = (*graphs_.after)[after.node];
  return a.isConstant() && b.isConstant() && *a.value == *b.value;
}

bool NodeMapping::hasSameOperands(NodeId before, NodeId after) const {
  return std::ranges::equal((*graphs_.before)[before].operands, (*graphs_.after)[after].operands,
                            [this](const Operand& a, const Operand& b) { return areOperandsEquivalent(a, b); });
}

bool NodeMapping::hasSharedUser(NodeId before, NodeId after) const {
  constexpr size_t kMaxSampledUserCount = 8;
  return std::ranges::any_of(graphs_.before->getUsers(before) | std::views::take(kMaxSampledUserCount), [&](Use use) {
    const NodeId user = mappedNodes_.before[use.user];
    if (!user) return false;
    const auto& operands = (*graphs_.after)[user].operands;
    return use.operandIndex < operands.size() && operands[use.operandIndex].node == after;
  });
}

}  // namespace passlens
