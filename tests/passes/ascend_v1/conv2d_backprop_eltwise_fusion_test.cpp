#include <gmock/gmock.h>

#include "core/ops/operators.h"
#include "tests/support/passes.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

constexpr const char* kPassName = "Conv2DBackpropEltwiseFusionPass";
constexpr const char* kConv = "%0 = Conv2DBackpropInput(%a, %w1)";
constexpr const char* kRelu = "%1 = ReluGradV2(%0, %b)";

std::string getReluGradResult(const std::vector<std::string>& lines, const OptionMap& optionValues = {}) {
  return getCandidateResultText("ReluGradV2", kPassName, lines, optionValues);
}

TEST(ConvBackpropFusion, OnlyAssignsSharedFusionId) {
  const PassRunPtr run = runPassOnLines(kPassName, {kConv, kRelu});
  EXPECT_EQ(run->rewriteResult.appliedMatches.at(0).fusionId, 1);
  EXPECT_EQ(findFusionId(getNodeByOperator(*run->getOutputGraph(), "Conv2DBackpropInput")), 1);
  EXPECT_THAT(getPatternSummaries(Comparison(run->computeDiff())),
              ElementsAre("1 × Conv2DBackpropInput + ReluGradV2 grouped"));
}

TEST(ConvBackpropFusion, FusionIdsContinueAfterMaxId) {
  EXPECT_EQ(runPassOnLines(kPassName, {kConv, kRelu, "%2 = Neg(%1) {fusion_id: 41}"})
                ->rewriteResult.appliedMatches.at(0)
                .fusionId,
            42);
}

TEST(ConvBackpropFusion, MatchesConvolutionWithOtherUsers) {
  EXPECT_EQ(getReluGradResult({kConv, kRelu, "%2 = Mul(%0, %1)"}), "matches");
}

TEST(ConvBackpropFusion, GroupsFirstUserInTopologicalOrder) {
  EXPECT_THAT(getCandidateResultTexts(
                  *runPassOnLines(kPassName, {kConv, kRelu, "%2 = ReluGradV2(%0, %c)", "%3 = Add(%2, %1)"})),
              ElementsAre("C11: Conv2DBackpropInput %0 is already in fusion group 1", "matches"));
}

TEST(ConvBackpropFusion, GraphAndSwitchGuardsFail) {
  EXPECT_THAT(getReluGradResult({kConv, kRelu}, {{"ir_fusion", "off"}}), StartsWith("C1: "));
  EXPECT_THAT(getReluGradResult({kConv, kRelu, "%2 = Unique(%1)", makeHostTypeLine("Float16", "-1, 3")}),
              StartsWith("C2: Unique %2 has the dynamic shape f16 ?×3"));
  EXPECT_THAT(getReluGradResult({kConv, kRelu, "Return()"}), StartsWith("C3: "));
  EXPECT_EQ(getReluGradResult({kConv, kRelu}, {{"opt_module.fe", "3:170"}}),
            "C4: opt_module.fe is \"3:170\", which does not contain 17");
  EXPECT_EQ(getReluGradResult({kConv, kRelu}, {{"opt_module.fe", "3:17"}}), "matches");
}

TEST(ConvBackpropFusion, RootGuardsFail) {
  EXPECT_THAT(getCandidateResultText("Depend", kPassName, {"%0 = Depend(%a, %b)"}), StartsWith("C5: "));
  EXPECT_EQ(getReluGradResult({std::string(kConv) + " {fusion_id: 3}", "%1 = AddN(%0, %c) {fusion_id: 3}",
                               "%2 = ReluGradV2(%1, %b) {fusion_id: 3}"}),
            "C6: ReluGradV2 %2 is already in fusion group 3");
  EXPECT_THAT(getCandidateResultText("Return", kPassName, {kConv}), StartsWith("C7: "));
  EXPECT_EQ(getCandidateResultText("ReluGrad", kPassName, {kConv, "%1 = ReluGrad(%0, %b)"}),
            "C8: root node: expected ReluGradV2, got ReluGrad %1");
}

TEST(ConvBackpropFusion, ProducerGuardsFail) {
  EXPECT_EQ(getReluGradResult({"%0 = ReluGradV2(%a, %b)"}), "C9: input 1 is the parameter a");
  EXPECT_EQ(getReluGradResult({kConv, "%1 = Depend(%0, %c)", "%2 = ReluGradV2(%1, %b)"}),
            "C10: input 1 is Depend %1, which is not a kernel");
  EXPECT_EQ(getReluGradResult({kConv, "%1 = Cast(%0) # D/Cast-op41", "%2 = ReluGradV2(%1, %b)"}),
            "C12: input 1: expected Conv2DBackpropInput, got Cast-op41");
}

TEST(ConvBackpropFusion, Release20ChecksAdditionalSwitchesBeforeC3) {
  const OptionMap disabledOptions{{"release", "2.0.0a"}, {"MS_DEV_ASCEND_FUSION_SWITCH", "OFF"}};
  EXPECT_THAT(getReluGradResult({kConv, kRelu, "Return()"}, disabledOptions), StartsWith("C4: "));
  EXPECT_THAT(getReluGradResult({kConv, kRelu}, {{"separate_cores", "on"}}), StartsWith("C4: "));
  EXPECT_EQ(getReluGradResult({kConv, kRelu}, {{"release", "1.3.0"}, {"separate_cores", "on"}}), "matches");
}

TEST(ConvBackpropFusion, Release22MatchesMoreOperatorsAndDifferentProducer) {
  const OptionMap releaseOptions{{"release", "2.2"}};
  const std::string conv = "%0 = Conv2DBackpropInputD(%a, %w1)";
  EXPECT_EQ(getCandidateResultText("Relu", kPassName, {conv, "%1 = Relu(%0)"}, releaseOptions), "matches");
  EXPECT_THAT(getReluGradResult({kConv, kRelu}, releaseOptions), StartsWith("C12: "));
  EXPECT_THAT(getReluGradResult(
                  {conv, makeHostTypeLine("Float32", "2"), makeDeviceTypeLine("Float16xND{2}", "Float32xND{2}"), kRelu},
                  releaseOptions),
              StartsWith("C13: "));
}

}  // namespace
}  // namespace passlens::test
