#include "core/diff/matcher/by_position.h"

#include <algorithm>

#include <absl/container/flat_hash_map.h>

namespace passlens {
namespace {

void pairLeaves(NodeMapping& mapping, NodeId before, NodeId after) {
  const Node& a = mapping.getGraph(Side::Before)[before];
  const Node& b = mapping.getGraph(Side::After)[after];
  const bool areDifferentWeights = a.isWeight && b.isWeight && a.name != b.name;
  if (a.kind == b.kind && !a.isCall() && !a.isConstant() && !areDifferentWeights) {
    mapping.addPair(before, after, MatcherKind::Position);
  }
}

void pairSubgraphs(NodeMapping& mapping, const Subgraph& before, const Subgraph& after) {
  mapping.addPair(before.value, after.value, MatcherKind::Position);
  if (before.parameters.size() != after.parameters.size()) return;
  for (size_t i = 0; i < before.parameters.size(); ++i) pairLeaves(mapping, before.parameters[i], after.parameters[i]);
}

/// Pairs subgraphs without calls by name. A dump of one closure prints its parents with parameters but without calls.
void pairEmptySubgraphs(NodeMapping& mapping) {
  absl::flat_hash_map<std::string_view, const Subgraph*> subgraphsByName;
  for (const Subgraph& subgraph : mapping.getGraph(Side::Before).getSubgraphs()) {
    if (!subgraph.result) subgraphsByName.emplace(subgraph.name, &subgraph);
  }
  for (const Subgraph& subgraph : mapping.getGraph(Side::After).getSubgraphs()) {
    const auto sameNameSubgraph = subgraphsByName.find(subgraph.name);
    if (!subgraph.result && sameNameSubgraph != subgraphsByName.end())
      pairSubgraphs(mapping, *sameNameSubgraph->second, subgraph);
  }
}

}  // namespace

std::optional<NodeMapping> matchByPosition(const NodeMapping& initialMapping) {
  const Graph& before = initialMapping.getGraph(Side::Before);
  const Graph& after = initialMapping.getGraph(Side::After);
  const auto hasSameSignature = [&](NodeId a, NodeId b) {
    return before[a].op == after[b].op && before[a].operands.size() == after[b].operands.size();
  };
  if (!std::ranges::equal(before.getCalls(), after.getCalls(), hasSameSignature)) return {};

  NodeMapping mapping = initialMapping;
  for (size_t i = 0; i < before.getCalls().size(); ++i) {
    const Sides<NodeId> calls{before.getCalls()[i], after.getCalls()[i]};
    mapping.addPair(calls.before, calls.after, MatcherKind::Position);
    const Subgraph& owner = before[before[calls.before].owner];
    if (calls.before == owner.result) pairSubgraphs(mapping, owner, after[after[calls.after].owner]);
  }
  pairEmptySubgraphs(mapping);
  for (size_t i = 0; i < before.getCalls().size(); ++i) {
    const auto& a = before[before.getCalls()[i]].operands;
    const auto& b = after[after.getCalls()[i]].operands;
    for (size_t operandIndex = 0; operandIndex < a.size(); ++operandIndex) {
      if (mapping.areOperandsEquivalent(a[operandIndex], b[operandIndex])) continue;
      if (a[operandIndex].node && b[operandIndex].node) pairLeaves(mapping, a[operandIndex].node, b[operandIndex].node);
      if (!mapping.areOperandsEquivalent(a[operandIndex], b[operandIndex])) return {};
    }
  }
  return mapping;
}

}  // namespace passlens
