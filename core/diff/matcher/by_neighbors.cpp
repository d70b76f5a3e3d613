#include "core/diff/matcher/by_neighbors.h"

#include <algorithm>

#include "core/ops/operators.h"

namespace passlens {
namespace {

// These limits keep the cost per pair constant, regardless of a node's operand or user count.
constexpr size_t kMaxSampledOperandCount = 8;
constexpr size_t kMaxCombinationCount = 64;
constexpr int kMaxSkippedNodeCount = 6;

/// The amounts added to a score if `field` is equal on both sides, and subtracted if it differs.
struct FingerprintWeight {
  Fingerprint NodeFingerprints::* field;
  int matchBonus;
  int mismatchPenalty;
};

constexpr auto kFingerprintWeights = std::to_array<FingerprintWeight>({{&NodeFingerprints::subgraphFingerprint, 4, 0},
                                                                       {&NodeFingerprints::scope, 4, 4},
                                                                       {&NodeFingerprints::label, 2, 0},
                                                                       {&NodeFingerprints::source, 1, 0},
                                                                       {&NodeFingerprints::type, 2, 2},
                                                                       {&NodeFingerprints::kernel, 3, 1},
                                                                       {&NodeFingerprints::attributes, 1, 0}});
constexpr int kAllOperandsMatchScore = 6;
constexpr int kSharedUserScore = 4;
constexpr int kAdjacencyScore = 1;

}  // namespace

void NeighborMatcher::propagateMatches(SimilarityThreshold threshold) {
  for (;;) {
    while (processedPairCount_ < mapping_->getPairs().size())
      proposeNeighbors(mapping_->getPairs()[processedPairCount_++]);
    if (candidates_.empty() || candidates_.top().score < static_cast<int>(threshold)) return;
    mapping_->addPair(candidates_.top().before, candidates_.top().after, MatcherKind::Neighbors);
    candidates_.pop();
  }
}

void NeighborMatcher::proposeNeighbors(Sides<NodeId> pair) {
  proposeSubgraphNodes(pair);
  proposeOperands(pair);
  for (const Side side : kSides) {
    neighbors_[side].clear();
    for (const Use use : mapping_->getGraph(side).getUsers(pair[side])) {
      if (!mapping_->getMappedNode(side, use.user)) neighbors_[side].push_back(use.user);
    }
  }
  proposeCombinations(neighbors_);
}

/// Treats a subgraph, its return node and its parameters as neighbors, although no edge connects them.
void NeighborMatcher::proposeSubgraphNodes(Sides<NodeId> pair) {
  const Graph& before = mapping_->getGraph(Side::Before);
  const Graph& after = mapping_->getGraph(Side::After);
  const Subgraph& a = before[before[pair.before].owner];
  const Subgraph& b = after[after[pair.after].owner];
  if (pair.before == a.result) mapping_->addPair(a.value, b.value, MatcherKind::Neighbors);
  if (pair.before != a.value) return;
  if (a.result && b.result) mapping_->addPair(a.result, b.result, MatcherKind::Neighbors);
  for (size_t i = 0; i < std::min(a.parameters.size(), b.parameters.size()); ++i) {
    const Sides<NodeId> parameters{a.parameters[i], b.parameters[i]};
    const bool matchesByPosition =
        a.parameters.size() == b.parameters.size() &&
        fingerprints_->before[parameters.before].kind == fingerprints_->after[parameters.after].kind;
    if (matchesByPosition) {
      mapping_->addPair(parameters.before, parameters.after, MatcherKind::Position);
    } else {
      proposePair(parameters.before, parameters.after);
    }
  }
}

void NeighborMatcher::proposeOperands(Sides<NodeId> pair) {
  const auto& before = mapping_->getGraph(Side::Before)[pair.before].operands;
  const auto& after = mapping_->getGraph(Side::After)[pair.after].operands;
  if (before.size() != after.size()) {
    for (const Side side : kSides) {
      neighbors_[side].clear();
      for (const Operand& operand : side == Side::Before ? before : after) {
        if (operand.node && !mapping_->getMappedNode(side, operand.node)) neighbors_[side].push_back(operand.node);
      }
    }
    proposeCombinations(neighbors_);
    return;
  }
  for (size_t operandIndex = 0; operandIndex < before.size(); ++operandIndex) {
    const NodeId a = before[operandIndex].node;
    const NodeId b = after[operandIndex].node;
    if (!a || !b || mapping_->getMappedNode(Side::Before, a) == b) continue;
    proposePair(a, b);
    if (const NodeId indirectProducer = findProducerOfKind(Side::After, b, fingerprints_->before[a].kind))
      proposePair(a, indirectProducer);
    if (const NodeId indirectProducer = findProducerOfKind(Side::Before, a, fingerprints_->after[b].kind))
      proposePair(indirectProducer, b);
  }
}

/// Follows operands from `node` through unmapped nodes and returns the first node of `expectedKind`, or an invalid id.
/// This finds a producer across the conversions and tuples that a pass inserted.
NodeId NeighborMatcher::findProducerOfKind(Side side, NodeId node, Fingerprint expectedKind) const {
  const Graph& graph = mapping_->getGraph(side);
  size_t operandIndex = 0;
  for (int hopCount = 0; hopCount < kMaxSkippedNodeCount && !mapping_->getMappedNode(side, node); ++hopCount) {
    const Node& skippedNode = graph[node];
    const size_t followedIndex = getStructuralOpKind(skippedNode) == StructuralOpKind::MakeTuple ? operandIndex : 0;
    operandIndex = findTupleItemIndex(graph, skippedNode).value_or(0);
    if (followedIndex >= skippedNode.operands.size() || !skippedNode.operands[followedIndex].node) break;
    node = skippedNode.operands[followedIndex].node;
    if ((*fingerprints_)[side][node].kind == expectedKind) return node;
  }
  return {};
}

/// Proposes every combination of `neighbors`. Above `kMaxCombinationCount` combinations, proposes only those that align
/// after sorting by kind, scope and type.
void NeighborMatcher::proposeCombinations(Neighbors& neighbors) {
  if (neighbors.before.empty() || neighbors.after.empty()) return;
  if (neighbors.before.size() * neighbors.after.size() <= kMaxCombinationCount) {
    for (const NodeId a : neighbors.before) {
      for (const NodeId b : neighbors.after) proposePair(a, b);
    }
    return;
  }
  const auto computeKey = [this](Side side, NodeId id) {
    const NodeFingerprints& fingerprints = (*fingerprints_)[side][id];
    return combineFingerprints(fingerprints.kind, fingerprints.scope, fingerprints.type);
  };
  for (const Side side : kSides) {
    std::ranges::stable_sort(neighbors[side], {}, [&](NodeId id) { return computeKey(side, id); });
  }
  auto a = neighbors.before.begin();
  auto b = neighbors.after.begin();
  while (a != neighbors.before.end() && b != neighbors.after.end()) {
    const auto order = computeKey(Side::Before, *a) <=> computeKey(Side::After, *b);
    if (std::is_eq(order)) proposePair(*a, *b);
    if (std::is_lteq(order)) ++a;
    if (std::is_gteq(order)) ++b;
  }
}

void NeighborMatcher::proposePair(NodeId before, NodeId after) {
  if (!canMatch(before, after)) return;
  const int userScore = mapping_->hasSharedUser(before, after) ? kSharedUserScore : 0;
  candidates_.push(
      {kAdjacencyScore + computeFingerprintScore(before, after) + computeOperandScore(before, after) + userScore,
       before, after});
}

bool NeighborMatcher::canMatch(NodeId before, NodeId after) const {
  if (mapping_->getMappedNode(Side::Before, before) || mapping_->getMappedNode(Side::After, after)) return false;
  const Sides<const Graph*> graphs{&mapping_->getGraph(Side::Before), &mapping_->getGraph(Side::After)};
  const Node& a = (*graphs.before)[before];
  const Node& b = (*graphs.after)[after];
  if (fingerprints_->before[before].kind != fingerprints_->after[after].kind || a.isConstant()) return false;
  if (findTupleItemIndex(*graphs.before, a) != findTupleItemIndex(*graphs.after, b)) return false;
  if (!namesAreStable_ || a.name == b.name ||
      (!isKernel(a) && getStructuralOpKind(a) != StructuralOpKind::TupleGetItem))
    return true;

  if (fingerprints_->before[before].type != fingerprints_->after[after].type) return false;
  if (a.kernel && b.kernel && a.kernel->outputs != b.kernel->outputs) return false;
  const auto filterNonConstant = [&](Side side) {
    return std::views::filter(
        [&graph = *graphs[side]](const Operand& x) { return x.node && !graph[x.node].isConstant(); });
  };
  return std::ranges::equal(
      a.operands | filterNonConstant(Side::Before), b.operands | filterNonConstant(Side::After),
      [this](const Operand& x, const Operand& y) { return mapping_->areOperandsEquivalent(x, y); });
}

int NeighborMatcher::computeFingerprintScore(NodeId before, NodeId after) const {
  int score = 0;
  for (const FingerprintWeight& weight : kFingerprintWeights) {
    const Fingerprint a = fingerprints_->before[before].*weight.field;
    const Fingerprint b = fingerprints_->after[after].*weight.field;
    if (a != 0 && b != 0) score += a == b ? weight.matchBonus : -weight.mismatchPenalty;
  }
  return score;
}

int NeighborMatcher::computeOperandScore(NodeId before, NodeId after) const {
  const auto& a = mapping_->getGraph(Side::Before)[before].operands;
  const auto& b = mapping_->getGraph(Side::After)[after].operands;
  const size_t sampledCount = std::min(std::max(a.size(), b.size()), kMaxSampledOperandCount);
  size_t matchingCount = 0;
  for (size_t operandIndex = 0; operandIndex < std::min({a.size(), b.size(), sampledCount}); ++operandIndex) {
    matchingCount += mapping_->areOperandsEquivalent(a[operandIndex], b[operandIndex]) ? 1 : 0;
  }
  return matchingCount == sampledCount ? kAllOperandsMatchScore
                                       : static_cast<int>(matchingCount * (kAllOperandsMatchScore - 1) / sampledCount);
}

}  // namespace passlens
