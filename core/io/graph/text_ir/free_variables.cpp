#include "core/io/graph/text_ir/free_variables.h"

#include <algorithm>

#include <absl/container/flat_hash_map.h>

namespace passlens::text_ir {
namespace {

/// The maximum number of candidates, and of nesting levels, searched for one variable.
constexpr int kMaxSearchCount = 64;

using Candidates = absl::flat_hash_map<std::pair<SubgraphId, std::string_view>, std::vector<NodeId>>;

Candidates collectCandidates(std::span<const FreeVariable> variables, const Graph::GraphData& data) {
  Candidates candidates;
  for (const FreeVariable& variable : variables) candidates[{variable.owner, variable.label}];
  for (const NodeId id : data.nodes.getIds()) {
    const Node& node = data.nodes[id];
    const auto found = candidates.find({node.owner, node.isCall() ? node.label : node.name});
    if (found != candidates.end()) found->second.push_back(id);
  }
  return candidates;
}

/// Returns, for each subgraph, the first call in another subgraph that refers to it.
IndexedVector<SubgraphId, NodeId> findFirstReferences(const Graph::GraphData& data) {
  IndexedVector<SubgraphId, NodeId> references(data.subgraphs.size());
  for (const NodeId id : data.nodes.getIds()) {
    for (const Operand& operand : data.nodes[id].operands) {
      if (!operand.node || data.nodes[operand.node].kind != Node::Kind::GraphValue) continue;
      const SubgraphId referenced = data.nodes[operand.node].owner;
      if (!references[referenced] && referenced != data.nodes[id].owner) references[referenced] = id;
    }
  }
  return references;
}

/// Returns the node in `variable.owner` through which `variable.user` is reached, or an invalid id. Later nodes may
/// depend on the user.
NodeId findCaptureSite(const FreeVariable& variable, const Graph::GraphData& data,
                       const IndexedVector<SubgraphId, NodeId>& references) {
  NodeId captureSite = variable.user;
  for (int level = 0; captureSite && level < kMaxSearchCount; ++level) {
    if (data.nodes[captureSite].owner == variable.owner) return captureSite;
    captureSite = references[data.nodes[captureSite].owner];
  }
  return {};
}

Operand selectCandidate(std::span<const NodeId> candidates, const FreeVariable& variable,
                        const Graph::GraphData& data) {
  Operand selected = data.nodes[variable.user].operands[variable.operandIndex];
  for (const NodeId id : candidates | std::views::reverse | std::views::take(kMaxSearchCount)) {
    const TypePtr& type = data.nodes[id].type;
    if (type && variable.type && !areTypesCompatible(*type, *variable.type)) continue;
    selected.isAmbiguous = static_cast<bool>(selected.node);
    if (selected.isAmbiguous) break;
    selected.node = id;
  }
  if (!selected.node) {
    selected.node = candidates.back();
    selected.isAmbiguous = candidates.size() > 1;
  }
  return selected;
}

}  // namespace

void bindFreeVariables(std::span<const FreeVariable> variables, Graph::GraphData& data) {
  if (variables.empty()) return;
  Candidates candidates = collectCandidates(variables, data);
  const auto references = findFirstReferences(data);
  for (const FreeVariable& variable : variables) {
    std::vector<NodeId>& matchingNodes = candidates[{variable.owner, variable.label}];
    if (matchingNodes.empty()) {
      matchingNodes.push_back(data.nodes.add({.kind = Node::Kind::Parameter,
                                              .owner = variable.owner,
                                              .id = "free" + std::to_string(data.nodes.size()),
                                              .name = std::string(variable.label),
                                              .type = variable.type}));
    }
    const auto captureSite = std::ranges::lower_bound(matchingNodes, findCaptureSite(variable, data, references));
    const std::span<const NodeId> precedingNodes(
        matchingNodes.begin(), captureSite == matchingNodes.begin() ? matchingNodes.end() : captureSite);
    data.nodes[variable.user].operands[variable.operandIndex] = selectCandidate(precedingNodes, variable, data);
  }
}

}  // namespace passlens::text_ir
