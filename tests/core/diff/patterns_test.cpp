#include <gmock/gmock.h>

#include "tests/support/files.h"
#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

std::vector<std::string> computeExampleStepPatterns(const std::string& name) {
  return getPatternSummaries(*compareWithBaseline(getExampleStep(name)).comparison);
}

TEST(Patterns, GroupsRewritesWithSameOperators) {
  EXPECT_THAT(getPatternSummaries(compareGraphs({"%0 = Norm(%a)", "%1 = ReLU(%0)", "%2 = Norm(%1)", "%3 = Exp(%2)"},
                                                {"%0 = Reduce(%a)", "%1 = Update(%a, %0)", "%2 = ReLU(%1)",
                                                 "%3 = Reduce(%2)", "%4 = Update(%2, %3)", "%5 = Exp(%4)"})),
              ElementsAre("2 × Norm → Reduce + Update"));
}

TEST(Patterns, AdjacentOneForOneReplacementsAreSeparateRewrites) {
  EXPECT_THAT(getPatternSummaries(compareGraphs({"%0 = Old(%a)", "%1 = Old(%0)"}, {"%0 = New(%a)", "%1 = New(%0)"})),
              ElementsAre("2 × Old → New"));
}

TEST(Patterns, AttributeChangesGroupByKey) {
  EXPECT_THAT(getPatternSummaries(compareGraphs({"%0 = Neg(%a) {k: 1}", "%1 = Abs(%0) {old: 1}"},
                                                {"%0 = Neg(%a) {k: 2, mark: 1}", "%1 = Abs(%0) {mark: 1}"})),
              UnorderedElementsAre("2 × attribute mark set", "1 × attribute k changed", "1 × attribute old erased"));
}

TEST(Patterns, ReportsOnlyNewFusionGroups) {
  const Comparison comparison = compareGraphs(
      {"%0 = Conv(%a) {fusion_id: 1}", "%1 = Add(%0, %b)", "%2 = ReLU(%1)"},
      {"%0 = Conv(%a) {fusion_id: 1}", "%1 = Add(%0, %b) {fusion_id: 2}", "%2 = ReLU(%1) {fusion_id: 2}"});
  EXPECT_THAT(getPatternSummaries(comparison), ElementsAre("1 × Add + ReLU grouped"));
  EXPECT_EQ(comparison.fusionGroups.after.size(), 2);
}

TEST(Fusions, RecoversMembersOfAdjacentFusionsWithoutFusionIds) {
  const Comparison comparison =
      compareGraphs({"%0 = Conv(%a, %w1)", "%1 = ReLU(%0)", "%2 = Conv(%1, %w2)", "%3 = ReLU(%2)"},
                    {"%0 = FusionOp_Conv_ReLU(%a, %w1)", "%1 = FusionOp_Conv_ReLU(%0, %w2)"});
  ASSERT_EQ(comparison.fusions.size(), 2);
  EXPECT_EQ(comparison.diff.getNode(comparison.fusions[1].members.at(0)).id, "%2");
  EXPECT_EQ(comparison.diff.getNode(comparison.fusions[1].members.at(1)).id, "%3");
  EXPECT_THAT(getPatternSummaries(comparison), ElementsAre("2 × Conv + ReLU → FusionOp_Conv_ReLU"));
}

// The expected counts are those of the node names that occur in only one of the two files.
TEST(Patterns, ReportsPatternsOfRecordedPasses) {
  EXPECT_THAT(computeExampleStepPatterns("bn_split"),
              ElementsAre("5 × BatchNorm → BNTrainingReduce + BNTrainingUpdate"));
  EXPECT_THAT(computeExampleStepPatterns("derelu_fusion"), ElementsAre("3 × ReLU + ReluGrad → ReLUV2 + ReluGradV2"));
  EXPECT_THAT(computeExampleStepPatterns("trans_data_split"), ElementsAre("4 × TransData → Transpose + TransData"));
  EXPECT_THAT(computeExampleStepPatterns("transposed_update_fusion"), ElementsAre("8 × Transpose → TransposeNOD"));
  EXPECT_THAT(computeExampleStepPatterns("TbeBufferFusion"),
              UnorderedElementsAre("3 × Conv2D + BNTrainingReduce → FusionOp_Conv2D_BNTrainingReduce",
                                   "3 × BNTrainingUpdate + ReLUV2 → FusionOp_BNTrainingUpdate_ReLUV2",
                                   "1 × Conv2DBackpropInput + ReluGradV2 → FusionOp_Conv2DBackpropInput_ReluGradV2"));
  EXPECT_THAT(computeExampleStepPatterns("opt_a"),
              ElementsAre(testing::StartsWith("1 × wholesale rewrite (graphs: 298 → 1)")));
}

}  // namespace
}  // namespace passlens::test
