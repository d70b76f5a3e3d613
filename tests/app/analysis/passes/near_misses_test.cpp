#include "app/analysis/passes/near_misses.h"

#include <gmock/gmock.h>

namespace passlens::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

TEST(NearMisses, RankingPutsMatchesFirstAndKeepsOrderOfTies) {
  const std::vector<CandidateResult> candidates{{.guard = "G1", .passedGuardCount = 0},
                                                {.guard = "G3", .passedGuardCount = 2},
                                                {.matchIndex = 0, .passedGuardCount = SIZE_MAX},
                                                {.guard = "G3", .passedGuardCount = 2}};
  EXPECT_THAT(rankCandidates(candidates),
              ElementsAre(&candidates.at(2), &candidates.at(1), &candidates.at(3), &candidates.at(0)));
}

TEST(NearMisses, GroupsExcludeMatchesAndEndWithUnvisitedCandidates) {
  const std::vector<CandidateResult> candidates{{.guard = "G1", .passedGuardCount = 0},
                                                {.guard = "", .passedGuardCount = 0},
                                                {.guard = "G3", .passedGuardCount = 2},
                                                {.matchIndex = 0, .passedGuardCount = SIZE_MAX},
                                                {.guard = "G1", .passedGuardCount = 0}};
  EXPECT_THAT(groupNearMisses(candidates),
              ElementsAre(FieldsAre("G3", ElementsAre(&candidates.at(2))),
                          FieldsAre("G1", ElementsAre(&candidates.at(0), &candidates.at(4))),
                          FieldsAre("", ElementsAre(&candidates.at(1)))));
}

}  // namespace
}  // namespace passlens::test
