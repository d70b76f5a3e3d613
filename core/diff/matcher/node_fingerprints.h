// The per-node fingerprints that the matchers compare.
#pragma once

#include "core/diff/side.h"
#include "core/ir/graph.h"

namespace passlens {

/// A field that only one of the two files provides is 0 on both sides.
struct NodeFingerprints {
  Fingerprint kind = 0;                 ///< The operator, or a weight's name. Nodes of different kinds never match.
  Fingerprint subgraphFingerprint = 0;  ///< The kinds, constants and edges of all transitive producers of the node.
  Fingerprint name = 0;                 ///< 0 if the node has no name.
  Fingerprint scope = 0;
  Fingerprint label = 0;
  Fingerprint source = 0;
  Fingerprint type = 0;
  Fingerprint kernel = 0;
  Fingerprint attributes = 0;
};

using FingerprintTable = IndexedVector<NodeId, NodeFingerprints>;

Sides<FingerprintTable> computeNodeFingerprints(const Graph& before, const Graph& after);

}  // namespace passlens
