// Ranks the candidate nodes of a pass run by how close each came to matching.
#pragma once

#include <span>
#include <vector>

#include "core/rewrite/driver.h"

namespace passlens {

/// Returns pointers to `candidates` by descending `passedGuardCount`. Candidates with equal counts keep their order.
std::vector<const CandidateResult*> rankCandidates(std::span<const CandidateResult> candidates);

/// Candidates that the same guard rejected.
struct NearMissGroup {
  std::string guard;                               ///< Empty for candidates that the traversal did not visit.
  std::vector<const CandidateResult*> candidates;  ///< Never empty.
};

/// Returns the rejected `candidates`, grouped by failed guard, with the groups that passed the most guards first.
std::vector<NearMissGroup> groupNearMisses(std::span<const CandidateResult> candidates);

}  // namespace passlens
