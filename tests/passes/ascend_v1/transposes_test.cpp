// Tests TransDataSplit, TransposedUpdateFusion and TransposeTransDataFusion.
#include <gmock/gmock.h>

#include "core/ops/attributes.h"
#include "tests/support/files.h"
#include "tests/support/passes.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

constexpr const char* kSplitPass = "TransDataSplit";
constexpr const char* kFusionPass = "TransposeTransDataFusion";
constexpr const char* kUpdatePass = "TransposedUpdateFusion";

std::vector<std::string> makeTransDataLines(const std::string& dtype, const std::string& shape, const std::string& from,
                                            const std::string& to) {
  return {"%0 = Source()", makeHostTypeLine(dtype, shape), "%1 = TransData(%0) {src_format: ignored, groups: 4}",
          makeHostTypeLine(dtype, shape), makeDeviceTypeLine(dtype + "x" + from, dtype + "x" + to)};
}

std::vector<std::string> makeDepthwiseFilterLines() {
  return makeTransDataLines("Float16", "1, 32, 3, 3", "DefaultFormat{1, 32, 3, 3}", "C1HWNCoC0{2, 3, 3, 1, 16, 16}");
}

std::vector<std::string> makeLstmWeightLines() {
  return {"%0 = Reshape(%w1)", makeHostTypeLine("Float16", "256, 96, 1, 1"), "%1 = TransData(%0)",
          makeHostTypeLine("Float16", "96, 256"),
          makeDeviceTypeLine("Float16xDefaultFormat{256, 96, 1, 1}", "Float16xFRACTAL_ZN_LSTM{6, 16, 16, 16}")};
}

std::vector<std::string> makeTransposeLines(const std::string& call, const std::string& dtype = "Float16") {
  return {"%0 = " + call, makeHostTypeLine(dtype, "32, 12, 128, 64"),
          makeDeviceTypeLine(dtype + "xDefaultFormat{32, 128, 12, 64}", dtype + "xDefaultFormat{32, 12, 128, 64}")};
}

/// Formats the types of the `op` node in `graph` as `host type → device output type`.
std::string formatNodeTypes(const Graph& graph, std::string_view op) {
  return formatType(*getNodeByOperator(graph, op).type) + " → " +
         formatType(getNodeByOperator(graph, op).kernel->outputs.at(0));
}

TEST(TransDataSplit, TransposePrecedesConversionToBlockedFormat) {
  const GraphPtr graph = runPassOnLines(kSplitPass, makeDepthwiseFilterLines())->getOutputGraph();
  EXPECT_THAT(getEntryOperators(*graph), ElementsAre("Source", "Transpose", "TransData", "Return"));
  EXPECT_EQ(formatNodeTypes(*graph, "Transpose"), "f16 1×32×3×3 → f16 3×3×32×1 HWCN");
  EXPECT_EQ(formatNodeTypes(*graph, "TransData"), "f16 1×32×3×3 → f16 2×3×3×1×16×16 C1HWNCoC0");
  EXPECT_EQ(formatValue(*getNodeByOperator(*graph, "Transpose").findAttribute("perm")), "(2, 3, 1, 0)");
  EXPECT_EQ(*getNodeByOperator(*graph, "TransData").findAttribute("src_format"), Value{"HWCN"});
  EXPECT_EQ(getNodeByOperator(*graph, "TransData").findAttribute("groups"), nullptr);
}

TEST(TransDataSplit, TransposeFollowsConversionFromBlockedFormat) {
  const GraphPtr graph =
      runPassOnLines(kSplitPass,
                     makeTransDataLines("Float32", "1, 32, 3, 3", "C1HWNCoC0{2, 3, 3, 1, 16, 16}", "NCHW{1, 32, 3, 3}"))
          ->getOutputGraph();
  EXPECT_THAT(getEntryOperators(*graph), ElementsAre("Source", "TransData", "Transpose", "Return"));
  EXPECT_EQ(formatNodeTypes(*graph, "TransData"), "f32 1×32×3×3 → f32 3×3×32×1 HWCN");
  EXPECT_EQ(formatNodeTypes(*graph, "Transpose"), "f32 1×32×3×3 → f32 1×32×3×3 NCHW");
  EXPECT_EQ(formatValue(*getNodeByOperator(*graph, "Transpose").findAttribute("perm")), "(3, 2, 0, 1)");
}

TEST(TransDataSplit, LstmWeightTransposeIsNoOp) {
  const GraphPtr graph = runPassOnLines(kSplitPass, makeLstmWeightLines())->getOutputGraph();
  EXPECT_TRUE(isAttributeTrue(getNodeByOperator(*graph, "Transpose"), "nop_op"));
  EXPECT_EQ(formatNodeTypes(*graph, "Transpose"), "f16 256×96×1×1 → f16 1×1×96×256 HWCN");
  EXPECT_EQ(formatNodeTypes(*graph, "TransData"), "f16 96×256 → f16 6×16×16×16 FRACTAL_ZN_LSTM");
}

TEST(TransDataSplit, EachGuardFails) {
  EXPECT_THAT(getCandidateResultText("TransData", kSplitPass, {"%0 = TransData(%a, %b)"}), StartsWith("T1: "));
  EXPECT_THAT(getCandidateResultText("TransData", kSplitPass, {"%0 = TransData(3)"}), StartsWith("T2: "));
  EXPECT_EQ(getCandidateResultText(
                "TransData", kSplitPass,
                makeTransDataLines("Float16", "64, 64, 3, 3", "DefaultFormat{64, 64, 3, 3}", "FracZ{36, 4, 16, 16}")),
            "T3: DefaultFormat to FracZ is supported directly");
  EXPECT_THAT(getCandidateResultText("TransData", kSplitPass,
                                     makeTransDataLines("Float16", "256, 96, 1, 1", "NCHW{256, 96, 1, 1}",
                                                        "FRACTAL_ZN_LSTM{6, 16, 16, 16}")),
              StartsWith("T3: "));
}

TEST(TransDataSplit, LaterReleasesSplitSingleChannelFilter) {
  const auto lines =
      makeTransDataLines("Float16", "32, 1, 3, 3", "DefaultFormat{32, 1, 3, 3}", "FRACTAL_Z{9, 2, 16, 16}");
  EXPECT_THAT(getCandidateResultText("TransData", kSplitPass, lines), StartsWith("T3: "));
  EXPECT_EQ(
      findIntegerAttribute(
          getNodeByOperator(*runPassOnLines(kSplitPass, lines, {{"release", "2.0"}})->getOutputGraph(), "TransData"),
          "groups"),
      4);
  EXPECT_THAT(getEntryOperators(*runPassOnLines(kSplitPass, lines, {{"release", "2.2"}})->getOutputGraph()),
              testing::Contains("TransposeD"));
}

TEST(TransposedUpdate, RewriteDependsOnRelease) {
  for (const auto& [release, from, to, perm, copiesAttributes] :
       {std::tuple("", "Transpose", "TransposeNOD", "i64 4 [0 2 1 -1]", false),
        {"1.5.2", "Transpose", "TransposeNOD", "i64 4 [0 2 1 -1]", false},
        {"1.10", "Transpose", "TransposeNOD", "i32 4 [0 2 1 -1]", true},
        {"2.0.0a", "Transpose", "TransposeNOD", "i32 4 [0 2 1 -1]", true},
        {"2.2", "TransposeD", "Transpose", "i32 4 [0 2 1 3]", true}}) {
    const GraphPtr graph =
        runPassOnLines(kUpdatePass, makeTransposeLines(std::string(from) + "(%a) {perm: (0, 2, 1, -1)}"),
                       {{"release", release}})
            ->getOutputGraph();
    EXPECT_THAT(getInputTitles(*graph, getNodeByOperator(*graph, to)), ElementsAre("a", perm)) << release;
    EXPECT_EQ(getNodeByOperator(*graph, to).findAttribute("perm") != nullptr, copiesAttributes) << release;
    EXPECT_EQ(formatNodeTypes(*graph, to), "f16 32×12×128×64 → f16 32×12×128×64 DefaultFormat");
  }
  EXPECT_THAT(captureErrorMessage([] { runPassOnLines(kUpdatePass, {}, {{"release", "1.3"}}); }),
              testing::HasSubstr("was added in 1.5"));
}

TEST(TransposedUpdate, FormatsAreKeptExceptByRelease150) {
  const GraphPtr splitGraph = runPassOnLines(kSplitPass, makeDepthwiseFilterLines())->getOutputGraph();
  EXPECT_EQ(formatNodeTypes(*runPass(getBuiltInPass(kUpdatePass), splitGraph)->getOutputGraph(), "TransposeNOD"),
            "f16 1×32×3×3 → f16 3×3×32×1 HWCN");
  const PassRunPtr release150Run = runPass(getBuiltInPass(kUpdatePass), splitGraph, {{"release", "1.5.0"}});
  EXPECT_EQ(getNodeByOperator(*release150Run->getOutputGraph(), "TransposeNOD").kernel->outputs.at(0).format,
            Format::Default);
  EXPECT_THAT(getBugRemarkKinds(*release150Run), ElementsAre(Remark::Kind::Miscompile));
}

TEST(TransposedUpdate, NoOpIsKeptByDefaultDroppedBy152AndRejectedLater) {
  const GraphPtr splitGraph = runPassOnLines(kSplitPass, makeLstmWeightLines())->getOutputGraph();
  const PassRunPtr defaultRun = runPass(getBuiltInPass(kUpdatePass), splitGraph);
  EXPECT_TRUE(isAttributeTrue(getNodeByOperator(*defaultRun->getOutputGraph(), "TransposeNOD"), "nop_op"));
  EXPECT_THAT(getBugRemarkKinds(*defaultRun), ElementsAre(Remark::Kind::AvoidedMiscompile));
  const PassRunPtr release152Run = runPass(getBuiltInPass(kUpdatePass), splitGraph, {{"release", "1.5.2"}});
  EXPECT_FALSE(isAttributeTrue(getNodeByOperator(*release152Run->getOutputGraph(), "TransposeNOD"), "nop_op"));
  EXPECT_THAT(getBugRemarkKinds(*release152Run), ElementsAre(Remark::Kind::Miscompile));
  EXPECT_THAT(getCandidateResultTexts(*runPass(getBuiltInPass(kUpdatePass), splitGraph, {{"release", "1.10"}})),
              ElementsAre(StartsWith("U2: ")));
}

TEST(TransposedUpdate, RemainingGuardsFail) {
  EXPECT_THAT(getCandidateResultText("Transpose", kUpdatePass, makeTransposeLines("Transpose(%a, %b)")),
              StartsWith("U1: "));
  EXPECT_THAT(getCandidateResultText("Transpose", kUpdatePass, makeTransposeLines("Transpose(%a)")),
              StartsWith("U3: "));
  EXPECT_EQ(getCandidateResultText("Transpose", kUpdatePass,
                                   makeTransposeLines("Transpose(%a) {perm: (0, 2, 1, 3)}", "Float64")),
            "U4: the tensor form has no AI Core kernel for Float64");
  EXPECT_THAT(runPassOnLines(kUpdatePass, makeTransposeLines("Transpose(%a) {perm: (0)}"), {{"release", "2.2"}})
                  ->rewriteResult.candidates,
              IsEmpty());
}

std::vector<std::string> makeTransposeTransDataLines(const std::string& perm, const std::string& from,
                                                     const std::string& to) {
  const std::string hostType = "Float16xDefaultFormat{32, 16, 3, 3}";
  return {"%0 = Transpose(%w1) {perm: " + perm + "}",      makeHostTypeLine("Float16", "32, 16, 3, 3"),
          makeDeviceTypeLine("Float16x" + from, hostType), "%1 = TransData(%0) {src_format: NCHW}",
          makeHostTypeLine("Float16", "32, 16, 3, 3"),     makeDeviceTypeLine(hostType, "Float16x" + to)};
}

TEST(TransposeTransDataFusion, OneConversionReplacesBoth) {
  const GraphPtr graph = runPassOnLines(kFusionPass, makeTransposeTransDataLines("(3, 2, 0, 1)", "HWCN{3, 3, 16, 32}",
                                                                                 "FracZ{9, 2, 16, 16}"))
                             ->getOutputGraph();
  EXPECT_THAT(getEntryOperators(*graph), ElementsAre("TransData", "Return"));
  EXPECT_EQ(formatType(getNodeByOperator(*graph, "TransData").kernel->inputs.at(0)), "f16 3×3×16×32 HWCN");
  EXPECT_EQ(formatNodeTypes(*graph, "TransData"), "f16 32×16×3×3 → f16 9×2×16×16 FracZ");
  EXPECT_EQ(*getNodeByOperator(*graph, "TransData").findAttribute("src_format"), Value{"HWCN"});
}

TEST(TransposeTransDataFusion, RequiresKernelsAndDirectConversion) {
  EXPECT_THAT(getCandidateResultText("TransData", kFusionPass, {"%0 = Transpose(%a)", "%1 = TransData(%0)"}),
              StartsWith("G2: "));
  EXPECT_EQ(getCandidateResultText(
                "TransData", kFusionPass,
                makeTransposeTransDataLines("(3, 2, 0, 1)", "HWCN{3, 3, 16, 32}", "NC1HWC0{32, 1, 3, 3, 16}")),
            "G3: no TransData converts Float16 from HWCN to NC1HWC0");
}

TEST(TransposeTransDataFusion, HostPermutationIsDroppedOnlyWhenReplayingRelease) {
  const auto lines =
      makeTransposeTransDataLines("(0, 1, 3, 2)", "DefaultFormat{32, 16, 3, 3}", "NC1HWC0{32, 1, 3, 3, 16}");
  EXPECT_THAT(getCandidateResultText("TransData", kFusionPass, lines), StartsWith("G4: "));
  EXPECT_THAT(getBugRemarkKinds(*runPassOnLines(kFusionPass, lines, {{"release", "1.3.0"}})),
              ElementsAre(Remark::Kind::Miscompile));
}

}  // namespace
}  // namespace passlens::test
