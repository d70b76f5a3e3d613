// Propagates a mapping along edges: the operands and users of a mapped pair are candidates, and the highest scores are
// paired first.
#pragma once

#include <queue>

#include "core/diff/matcher/node_fingerprints.h"
#include "core/diff/node_mapping.h"

namespace passlens {

/// The minimum score at which a candidate pair is accepted.
enum class SimilarityThreshold : uint8_t { Low = 1, High = 14 };

class NeighborMatcher {
 public:
  /// If `namesAreStable` is true, two kernels with different names match only if one is the other rebuilt with the same
  /// type and operands.
  NeighborMatcher(NodeMapping& mapping, const Sides<FingerprintTable>& fingerprints, bool namesAreStable)
      : mapping_(&mapping), fingerprints_(&fingerprints), namesAreStable_(namesAreStable) {}

  /// Proposes the neighbors of the pairs added since the last call, and pairs candidates until no score reaches
  /// `threshold`.
  void propagateMatches(SimilarityThreshold threshold);

 private:
  struct Candidate {
    int score = 0;
    NodeId before;
    NodeId after;

    /// Among equal scores the earliest nodes win. This pairs duplicate nodes in order and selects the duplicate that
    /// CSE keeps.
    bool operator<(const Candidate& other) const {
      return std::tie(score, other.before, other.after) < std::tie(other.score, before, after);
    }
  };

  using Neighbors = Sides<std::vector<NodeId>>;

  void proposeNeighbors(Sides<NodeId> pair);
  void proposeSubgraphNodes(Sides<NodeId> pair);
  void proposeOperands(Sides<NodeId> pair);
  void proposeCombinations(Neighbors& neighbors);
  void proposePair(NodeId before, NodeId after);
  [[nodiscard]] NodeId findProducerOfKind(Side side, NodeId node, Fingerprint expectedKind) const;
  [[nodiscard]] bool canMatch(NodeId before, NodeId after) const;
  [[nodiscard]] int computeFingerprintScore(NodeId before, NodeId after) const;
  [[nodiscard]] int computeOperandScore(NodeId before, NodeId after) const;

  NodeMapping* mapping_;
  const Sides<FingerprintTable>* fingerprints_;
  bool namesAreStable_;
  size_t processedPairCount_ = 0;
  std::priority_queue<Candidate> candidates_;
  Neighbors neighbors_;  ///< Reused for each pair.
};

}  // namespace passlens
