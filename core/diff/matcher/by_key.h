// Matches nodes that have the same key, computed from their fingerprints.
#pragma once

#include "core/diff/matcher/node_fingerprints.h"
#include "core/diff/node_mapping.h"

namespace passlens {

using KeyFunction = Fingerprint (*)(const NodeFingerprints&);

/// How to treat several nodes on each side with the same key. If the two sides have different counts, the nodes always
/// stay unmatched.
enum class TiePolicy : uint8_t { LeaveUnmatched, PairInOrder };

/// Returns the pairs of unmapped nodes for which `computeKey` returns the same value, in the file order of the before
/// graph. A key of 0 matches no node.
std::vector<Sides<NodeId>> findPairsByKey(const NodeMapping& mapping, const Sides<FingerprintTable>& fingerprints,
                                          KeyFunction computeKey, TiePolicy tiePolicy);

/// Adds the result of `findPairsByKey` to `mapping` and records `matcherKind` for each pair.
void matchByKey(NodeMapping& mapping, const Sides<FingerprintTable>& fingerprints, KeyFunction computeKey,
                TiePolicy tiePolicy, MatcherKind matcherKind);

}  // namespace passlens
