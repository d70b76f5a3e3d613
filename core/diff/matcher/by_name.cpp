#include "core/diff/matcher/by_name.h"

#include <algorithm>

#include <absl/container/flat_hash_map.h>

#include "core/diff/matcher/by_key.h"

namespace passlens {
namespace {

/// Returns the entry graph's parameters by name. A duplicate name maps to an invalid id.
absl::flat_hash_map<std::string_view, NodeId> indexEntryParameters(const Graph& graph) {
  absl::flat_hash_map<std::string_view, NodeId> parametersByName;
  for (const NodeId id : graph[graph.getEntry()].parameters) {
    if (const auto [iterator, isNew] = parametersByName.try_emplace(graph[id].name, id); !isNew) iterator->second = {};
  }
  return parametersByName;
}

size_t countNamedCalls(const Graph& graph) {
  return static_cast<size_t>(
      std::ranges::count_if(graph.getCalls(), [&](NodeId id) { return !graph[id].name.empty(); }));
}

/// Returns true if a call has a compiler-generated name, which ends in a counter. The names of a Lite model come from
/// its author, and no pass renumbers them.
bool hasNumberedNames(const Graph& graph) {
  return std::ranges::any_of(graph.getCalls(), [&](NodeId id) { return graph[id].name.contains("-op"); });
}

/// Returns true if no operands of `pair` are mapped to each other, some are mapped to other nodes, and the two nodes
/// share no user.
bool contradictsStructure(const NodeMapping& nameMapping, Sides<NodeId> pair) {
  const auto& before = nameMapping.getGraph(Side::Before)[pair.before].operands;
  const auto& after = nameMapping.getGraph(Side::After)[pair.after].operands;
  bool isContradicted = false;
  for (size_t operandIndex = 0; operandIndex < std::min(before.size(), after.size()); ++operandIndex) {
    if (!before[operandIndex].node || !after[operandIndex].node) continue;
    const NodeId expected = nameMapping.getMappedNode(Side::Before, before[operandIndex].node);
    if (expected == after[operandIndex].node) return false;
    isContradicted |= expected && nameMapping.getMappedNode(Side::After, after[operandIndex].node);
  }
  return isContradicted && !nameMapping.hasSharedUser(pair.before, pair.after);
}

/// Returns true if more than 2% of the nodes that are uniquely identified by structure are mapped to a different node
/// by `nameMapping`.
bool areNamesRenumbered(const NodeMapping& mapping, const NodeMapping& nameMapping,
                        const Sides<FingerprintTable>& fingerprints) {
  const KeyFunction computeKey = [](const NodeFingerprints& node) {
    return combineFingerprints(node.subgraphFingerprint, node.scope, node.type, node.kernel);
  };
  const auto structuralPairs = findPairsByKey(mapping, fingerprints, computeKey, TiePolicy::LeaveUnmatched);
  const auto renamedCount = std::ranges::count_if(structuralPairs, [&](Sides<NodeId> pair) {
    const NodeId sameNameNode = nameMapping.getMappedNode(Side::Before, pair.before);
    return sameNameNode && sameNameNode != pair.after;
  });
  // An edit can make two subgraph fingerprints equal by chance; renumbering affects a significant fraction of the
  // graph.
  return static_cast<size_t>(renamedCount) * 50 > structuralPairs.size();
}

}  // namespace

void matchEntryGraphsByName(NodeMapping& mapping) {
  const Graph& before = mapping.getGraph(Side::Before);
  const Graph& after = mapping.getGraph(Side::After);
  mapping.addPair(before[before.getEntry()].value, after[after.getEntry()].value, MatcherKind::Position);
  auto parametersByName = Sides{indexEntryParameters(before), indexEntryParameters(after)};
  for (const NodeId id : before[before.getEntry()].parameters) {
    const std::string_view name = before[id].name;
    if (!name.empty() && parametersByName.before[name] && parametersByName.after[name])
      mapping.addPair(id, parametersByName.after[name], MatcherKind::Name);
  }
}

bool matchCallsByName(NodeMapping& mapping, const Sides<FingerprintTable>& fingerprints) {
  const size_t namedCallCount =
      std::min(countNamedCalls(mapping.getGraph(Side::Before)), countNamedCalls(mapping.getGraph(Side::After)));
  if (namedCallCount == 0) return false;

  const KeyFunction computeKey = [](const NodeFingerprints& node) {
    return node.name == 0 ? 0 : combineFingerprints(node.kind, node.name);
  };
  auto sameNamePairs = findPairsByKey(mapping, fingerprints, computeKey, TiePolicy::LeaveUnmatched);
  NodeMapping nameMapping = mapping;
  for (const auto& [before, after] : sameNamePairs) nameMapping.addPair(before, after, MatcherKind::Name);
  if (areNamesRenumbered(mapping, nameMapping, fingerprints)) return false;

  std::erase_if(sameNamePairs, [&](Sides<NodeId> pair) { return contradictsStructure(nameMapping, pair); });
  for (const auto& [before, after] : sameNamePairs) mapping.addPair(before, after, MatcherKind::Name);
  return sameNamePairs.size() * 2 > namedCallCount ||
         (!sameNamePairs.empty() && !hasNumberedNames(mapping.getGraph(Side::After)));
}

}  // namespace passlens
