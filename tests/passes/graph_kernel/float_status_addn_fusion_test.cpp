#include <gmock/gmock.h>

#include "tests/support/passes.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

constexpr const char* kFloatStatusPass = "FloatStatusAddNFusion";

std::vector<std::string> makeThreeStatusLines() {
  return {"%0 = FloatStatus(%a)", "%1 = FloatStatus(%b)", "%2 = FloatStatus(%c)", "%3 = AddN(%0, %1, %2)"};
}
std::vector<std::string> makeDynamicStatusLines(const std::string& secondInput = "%1") {
  return {"%0 = Source()", makeHostTypeLine("Float32", "-1, 768"), "%1 = FloatStatus(%0)",
          "%2 = AddN(%1, " + secondInput + ")"};
}
std::string explainFloatStatus(const OptionMap& optionValues,
                               const std::vector<std::string>& lines = makeThreeStatusLines()) {
  return getCandidateResultText("AddN", kFloatStatusPass, lines, optionValues);
}

TEST(FloatStatusFusion, AllChecksWriteToOneZeroedFlag) {
  const GraphPtr graph = runPassOnLines(kFloatStatusPass, makeThreeStatusLines())->getOutputGraph();
  EXPECT_THAT(getEntryOperators(*graph), ElementsAre("call", "call", "call", "call", "MakeTuple", "Depend", "Return"));
  EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, "Depend")),
              ElementsAre("call BroadcastTo_inplace_assign_builder", "MakeTuple"));
  EXPECT_THAT(getInputTitles(*graph, (*graph)[graph->getCalls()[1]]),
              ElementsAre("a", "call BroadcastTo_inplace_assign_builder"));
  EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, "Assign")), ElementsAre("input1", "ElemAny"));
  EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, "LogicalOr")), ElementsAre("IsInf", "IsNan"));
  EXPECT_EQ(formatType(*getNodeByOperator(*graph, "LogicalOr").type), "bool 2×3");
}

TEST(FloatStatusFusion, RepeatedInputSharesOneComposite) {
  const GraphPtr graph =
      runPassOnLines(kFloatStatusPass, {"%0 = FloatStatus(%a)", "%1 = FloatStatus(%b)", "%2 = AddN(%0, %0, %1)"})
          ->getOutputGraph();
  const auto& flagWriters = getNodeByOperator(*graph, "MakeTuple").operands;
  EXPECT_EQ(graph->countSubgraphsWithBody(), 4);
  EXPECT_EQ(flagWriters.at(0).node, flagWriters.at(1).node);
  EXPECT_NE(flagWriters.at(1).node, flagWriters.at(2).node);
}

TEST(FloatStatusFusion, SecondAddNOfSharedCheckDoesNotMatch) {
  EXPECT_THAT(getCandidateResultTexts(*runPassOnLines(kFloatStatusPass, {"%0 = FloatStatus(%a)", "%1 = AddN(%0)",
                                                                         "%2 = AddN(%0)", "%3 = MakeTuple(%1, %2)"})),
              ElementsAre("matches", StartsWith("F6: input 1 is GraphKernel_FloatStatus")));
}

TEST(FloatStatusFusion, LevelDeviceAndPassListsControlPass) {
  EXPECT_EQ(explainFloatStatus({{"opt_level", "1"}}), "F1: opt_level is 1, below 2");
  EXPECT_THAT(explainFloatStatus({{"device_target", "Ascend"}}), StartsWith("F1: "));
  EXPECT_EQ(explainFloatStatus({{"device_target", "Ascend"}, {"kernel_generator", "DVM"}}), "matches");
  EXPECT_EQ(
      explainFloatStatus({{"device_target", "CPU"},
                          {"graph_kernel_flags", "--dump_as_text --enable_pass=cluster.floatstatus_addn_fusion"}}),
      "matches");
  EXPECT_THAT(explainFloatStatus({{"disable_pass", "0.1,1.2"}}), StartsWith("F1: "));
  EXPECT_EQ(explainFloatStatus({{"disable_pass", "1.2"}, {"release", "2.2"}}), "matches");
}

TEST(FloatStatusFusion, AllowListOverridesDenyList) {
  EXPECT_EQ(explainFloatStatus({{"enable_expand_ops_only", "AddN"}}),
            "F2: enable_expand_ops_only is AddN, which does not contain FloatStatus");
  EXPECT_THAT(explainFloatStatus({{"disable_expand_ops", "Tanh,AddN"}}), StartsWith("F3: "));
  EXPECT_EQ(explainFloatStatus({{"disable_expand_ops", "AddN"}, {"enable_expand_ops_only", "FloatStatus,AddN"}}),
            "matches");
}

TEST(FloatStatusFusion, NodeGuardsFail) {
  EXPECT_THAT(getCandidateResultText("Neg", kFloatStatusPass, {"%0 = Neg(%a)"}), StartsWith("F4: "));
  EXPECT_THAT(explainFloatStatus({{"kernel_generator", "DVM"}},
                                 {"%0 = FloatStatus(%a)", "%1 = AddN(%0) {input_is_dynamic_shape: true}"}),
              StartsWith("F5: "));
  EXPECT_EQ(
      explainFloatStatus({}, {"%0 = FloatStatus(%a)", "%1 = FloatStatus(%b)", "%2 = Cast(%1)", "%3 = AddN(%0, %2)"}),
      "F6: input 2 is Cast %2, not FloatStatus");
}

TEST(FloatStatusFusion, DynamicShapeRequiresDvm) {
  EXPECT_EQ(explainFloatStatus({}, makeDynamicStatusLines()),
            "F7: input 1: FloatStatus %1 has the dynamic shape f32 ?×768");
  EXPECT_THAT(explainFloatStatus({}, makeDynamicStatusLines("%a")), StartsWith("F7: input 1"));
  EXPECT_EQ(explainFloatStatus({{"kernel_generator", "DVM"}}, makeDynamicStatusLines()), "matches");
  EXPECT_THAT(explainFloatStatus({{"kernel_generator", "DVM"}, {"release", "2.2"}}, makeDynamicStatusLines()),
              StartsWith("F7: "));
  EXPECT_EQ(explainFloatStatus({{"release", "2.0.0a"}}, makeDynamicStatusLines()), "matches");
}

TEST(FloatStatusFusion, Release25LoadsFlagAfterTupleOfChecks) {
  EXPECT_THAT(getEntryOperators(
                  *runPassOnLines(kFloatStatusPass, makeThreeStatusLines(), {{"release", "2.10"}})->getOutputGraph()),
              ElementsAre("call", "call", "call", "call", "MakeTuple", "UpdateState", "Load", "Return"));
}

TEST(FloatStatusFusion, Release110ReturnsLoad) {
  const GraphPtr graph =
      runPassOnLines(kFloatStatusPass, makeThreeStatusLines(), {{"release", "1.10"}})->getOutputGraph();
  EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, "UpdateState")),
              ElementsAre("U", "call FloatStatus", "call FloatStatus", "call FloatStatus"));
  EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, "Return")), ElementsAre("Load"));
}

}  // namespace
}  // namespace passlens::test
