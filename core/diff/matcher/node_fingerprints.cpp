#include "core/diff/matcher/node_fingerprints.h"

#include <algorithm>

#include <absl/container/flat_hash_map.h>

#include "core/ops/operators.h"

namespace passlens {
namespace {

/// Computes the fingerprint of each shared object once.
template <class T>
class FingerprintCache {
 public:
  Fingerprint operator()(const std::shared_ptr<const T>& object) {
    if (!object) return 0;
    const auto [iterator, isNew] = cache_.try_emplace(object.get());
    if (isNew) iterator->second = computeFingerprint(*object);
    return iterator->second;
  }

 private:
  absl::flat_hash_map<const T*, Fingerprint> cache_;
};

Fingerprint hashNonEmptyText(std::string_view text) { return text.empty() ? 0 : computeFingerprint(text); }

Fingerprint computeKindFingerprint(const Graph& graph, const Node& node) {
  const auto kind = static_cast<Fingerprint>(node.kind);
  if (node.isConstant()) return combineFingerprints(kind, computeFingerprint(*node.value));
  // A node that moves into a fused kernel is a new node: the call of the kernel replaced the old one.
  const bool isFused = graph[node.owner].isFusedKernel() || isFusion(node);
  return combineFingerprints(kind, computeFingerprint(node.isWeight ? node.name : node.op), isFused);
}

FingerprintTable computeLocalFingerprints(const Graph& graph) {
  FingerprintTable table(graph.getNodes().size());
  FingerprintCache<Type> types;
  FingerprintCache<KernelSignature> kernels;
  for (const NodeId id : graph.getNodes().getIds()) {
    const Node& node = graph[id];
    const auto& primitive = node.attributeBlocks[static_cast<size_t>(AttributeBlock::Primitive)];
    const SourceLine* line = node.source ? node.source->front().frames.front().get() : nullptr;
    const bool isGraph = node.kind == Node::Kind::GraphValue;
    const Fingerprint kind = computeKindFingerprint(graph, node);
    const Fingerprint name = hashNonEmptyText(isGraph ? graph[node.owner].name : node.name);
    table[id] = {
        .kind = kind,
        .subgraphFingerprint =
            isGraph ? combineFingerprints(kind, computeFingerprint(getSubgraphNameStem(graph[node.owner].name))) : kind,
        .name = name,
        .scope = hashNonEmptyText(node.getScope()),
        .label = node.isCall() ? hashNonEmptyText(node.label) : name,
        .source = line != nullptr
                      ? combineFingerprints(computeFingerprint(line->text), static_cast<Fingerprint>(line->line))
                      : 0,
        .type = types(node.type),
        .kernel = kernels(node.kernel),
        .attributes = primitive ? primitive->getFingerprint() : 0};
  }
  return table;
}

void computeSubgraphFingerprints(const Graph& graph, FingerprintTable& table) {
  for (const SubgraphId id : graph.getSubgraphs().getIds()) {
    // The entry graph's parameters are reordered when a kernel graph is built, but keep their names.
    for (Fingerprint position = 0; const NodeId parameter : graph[id].parameters) {
      NodeFingerprints& fingerprints = table[parameter];
      fingerprints.subgraphFingerprint =
          id == graph.getEntry() ? combineFingerprints(fingerprints.kind, fingerprints.name)
                                 : combineFingerprints(table[graph[id].value].subgraphFingerprint, position++);
    }
  }
  // Operands precede their users, except operands in another subgraph. For those only the kind is used, so that the
  // result does not depend on file order.
  for (const NodeId id : graph.getCalls()) {
    for (const Operand& operand : graph[id].operands) {
      if (!operand.node) continue;
      const bool isInOtherSubgraph = graph[operand.node].isCall() && graph[operand.node].owner != graph[id].owner;
      table[id].subgraphFingerprint = combineFingerprints(
          table[id].subgraphFingerprint,
          isInOtherSubgraph ? table[operand.node].kind : table[operand.node].subgraphFingerprint, operand.outputIndex);
    }
  }
}

}  // namespace

Sides<FingerprintTable> computeNodeFingerprints(const Graph& before, const Graph& after) {
  Sides<FingerprintTable> tables{computeLocalFingerprints(before), computeLocalFingerprints(after)};
  computeSubgraphFingerprints(before, tables.before);
  computeSubgraphFingerprints(after, tables.after);
  for (const auto field : {&NodeFingerprints::scope, &NodeFingerprints::source, &NodeFingerprints::type,
                           &NodeFingerprints::kernel, &NodeFingerprints::attributes}) {
    const auto hasField = [&](const Graph& graph, const FingerprintTable& table) {
      return std::ranges::any_of(graph.getCalls(), [&](NodeId id) { return table[id].*field != 0; });
    };
    if (hasField(before, tables.before) && hasField(after, tables.after)) continue;
    for (const Side side : kSides) {
      for (NodeFingerprints& fingerprints : tables[side]) fingerprints.*field = 0;
    }
  }
  return tables;
}

}  // namespace passlens
