#include "app/analysis/passes/near_misses.h"

#include <algorithm>
#include <functional>
#include <tuple>

namespace passlens {

std::vector<const CandidateResult*> rankCandidates(std::span<const CandidateResult> candidates) {
  std::vector<const CandidateResult*> ranking;
  ranking.reserve(candidates.size());
  for (const CandidateResult& candidate : candidates) ranking.push_back(&candidate);
  std::ranges::stable_sort(ranking, std::greater(), &CandidateResult::passedGuardCount);
  return ranking;
}

std::vector<NearMissGroup> groupNearMisses(std::span<const CandidateResult> candidates) {
  std::vector<const CandidateResult*> rejectedCandidates;
  for (const CandidateResult& candidate : candidates) {
    if (!candidate.matchIndex) rejectedCandidates.push_back(&candidate);
  }
  // Guards of different rules can have equal counts, so the label is part of the key.
  std::ranges::stable_sort(rejectedCandidates, std::greater(), [](const CandidateResult* candidate) {
    return std::tie(candidate->passedGuardCount, candidate->guard);
  });
  std::vector<NearMissGroup> groups;
  for (const CandidateResult* candidate : rejectedCandidates) {
    if (groups.empty() || groups.back().guard != candidate->guard) groups.push_back({.guard = candidate->guard});
    groups.back().candidates.push_back(candidate);
  }
  return groups;
}

}  // namespace passlens
