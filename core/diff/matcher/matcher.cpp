#include "core/diff/matcher/matcher.h"

#include "core/diff/matcher/by_key.h"
#include "core/diff/matcher/by_name.h"
#include "core/diff/matcher/by_neighbors.h"
#include "core/diff/matcher/by_position.h"

namespace passlens {
namespace {

Fingerprint computeLocalKey(const NodeFingerprints& node) {
  return combineFingerprints(node.kind, node.scope, node.label, node.source, node.type, node.kernel, node.attributes);
}
Fingerprint computeFullKey(const NodeFingerprints& node) {
  return combineFingerprints(node.subgraphFingerprint, computeLocalKey(node));
}
Fingerprint computeStructureKey(const NodeFingerprints& node) {
  return combineFingerprints(node.subgraphFingerprint, node.scope, node.type);
}
Fingerprint computeOriginKey(const NodeFingerprints& node) {
  return combineFingerprints(node.kind, node.scope, node.label, node.source, node.type);
}
Fingerprint getSubgraphKey(const NodeFingerprints& node) { return node.subgraphFingerprint; }

}  // namespace

NodeMapping matchNodes(const Graph& before, const Graph& after, NamePolicy namePolicy) {
  NodeMapping mapping(before, after);
  if (&before == &after) {
    for (const NodeId id : after.getNodes().getIds()) {
      if (!after[id].isConstant()) mapping.addPair(id, id, MatcherKind::Exact);
    }
    return mapping;
  }

  matchEntryGraphsByName(mapping);
  if (auto positionalMapping = matchByPosition(mapping)) return std::move(*positionalMapping);

  const Sides<FingerprintTable> fingerprints = computeNodeFingerprints(before, after);
  const bool namesAreStable = namePolicy == NamePolicy::Use && matchCallsByName(mapping, fingerprints);
  NeighborMatcher neighborMatcher(mapping, fingerprints, namesAreStable);
  if (namesAreStable) {
    // The names identify the nodes that the compiler kept, so only rebuilt nodes remain to be matched.
    neighborMatcher.propagateMatches(SimilarityThreshold::Low);
    matchByKey(mapping, fingerprints, computeFullKey, TiePolicy::PairInOrder, MatcherKind::Structure);
    neighborMatcher.propagateMatches(SimilarityThreshold::Low);
    return mapping;
  }

  matchByKey(mapping, fingerprints, computeFullKey, TiePolicy::LeaveUnmatched, MatcherKind::Structure);
  neighborMatcher.propagateMatches(SimilarityThreshold::High);
  matchByKey(mapping, fingerprints, computeLocalKey, TiePolicy::LeaveUnmatched, MatcherKind::Metadata);
  neighborMatcher.propagateMatches(SimilarityThreshold::High);
  matchByKey(mapping, fingerprints, computeStructureKey, TiePolicy::LeaveUnmatched, MatcherKind::Structure);
  neighborMatcher.propagateMatches(SimilarityThreshold::Low);
  for (const auto& [computeKey, matcherKind] : {std::pair(&computeFullKey, MatcherKind::Structure),
                                                {&computeLocalKey, MatcherKind::Metadata},
                                                {&computeOriginKey, MatcherKind::Metadata},
                                                {&getSubgraphKey, MatcherKind::Structure}}) {
    matchByKey(mapping, fingerprints, computeKey, TiePolicy::PairInOrder, matcherKind);
    neighborMatcher.propagateMatches(SimilarityThreshold::Low);
  }
  return mapping;
}

}  // namespace passlens
