#include <gmock/gmock.h>

#include "core/analysis/conversion_audit.h"
#include "core/ops/attributes.h"
#include "tests/support/graphs.h"
#include "tests/support/networks.h"
#include "tests/support/passes.h"

namespace passlens::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

/// Float16 has 11 significand bits, and these networks round several times.
constexpr double kFloat16Tolerance = 0.01;
constexpr double kFloat32Tolerance = 1e-5;

const std::string kConvAttributes =
    " {kernel_size: (3, 3), stride: (1, 1, 1, 1), dilation: (1, 1, 1, 1), pad_mode: I64(1), pad_list: (1, 1, 1, 1), ";

std::string formatConvCall(const std::string& operands, int groupCount = 1) {
  return "Conv2D(" + operands + ")" + kConvAttributes + "group: I64(" + std::to_string(groupCount) + ")}";
}

std::string collectRemarkText(const PassRun& run, std::string_view op) {
  std::string text;
  for (const AppliedMatch& appliedMatch : run.rewriteResult.appliedMatches) {
    for (const Remark& remark :
         (*run.getInputGraph())[appliedMatch.root].op == op ? appliedMatch.remarks : std::vector<Remark>())
      text += remark.text.renderEnglish() + "\n";
  }
  return text;
}

TEST(Pipeline, Float32ConvolutionRunsInFloat16BetweenConversions) {
  const LoweredNetwork network({"x f32 2,3,8,8", "w ref f32 16,3,3,3"},
                               {"%0 = " + formatConvCall("%x, %w") + " : f32 2,16,8,8"});
  EXPECT_THAT(network.getKernelOperators(), ElementsAre("TransData", "Cast", "Cast", "Conv2D", "Cast", "TransData"));
  EXPECT_EQ(getNodeByOperator(network.getFinalGraph(), "Conv2D").kernel->inputs[1],
            (DeviceType{DType::Float16, Format::FractalZ, {9, 1, 16, 16}}));
  EXPECT_THAT(collectRemarkText(network.getPassRun("SelectKernel"), "Conv2D"), HasSubstr("float32 runs as float16"));
  EXPECT_THAT(collectRemarkText(network.getPassRun("SelectKernel"), "Conv2D"),
              HasSubstr("an approximation of those that the vendor"));
  EXPECT_LT(network.computeMaxRelativeError(), kFloat16Tolerance);
}

TEST(Pipeline, KernelSelectionReportsScoresAndReason) {
  const LoweredNetwork network({"x f16 32,32", "y f16 32,32"},
                               {"%0 = MatMul(%x, %y) : f16 32,32", "%1 = Sub(%0, %0) : f16 32,32"});
  // Two feature maps score 10 each, and the output scores 1.
  EXPECT_THAT(collectRemarkText(network.getPassRun("SelectKernel"), "Sub"),
              HasSubstr("Selected with the scores 20 20 21 0 1: 2 × f16 FRACTAL_NZ"));
  EXPECT_THAT(collectRemarkText(network.getPassRun("SelectKernel"), "Sub"),
              HasSubstr("with the scores 20 0 0 20 1, because more of its inputs match the format of their producer"));
}

TEST(Pipeline, OperatorWithoutRowKeepsHostFormatAndIsListed) {
  const LoweredNetwork network({"x f16 32,32"}, {"%0 = MatMul(%x, %x) : f16 32,32", "%1 = SiLU(%0) : f16 32,32"});
  EXPECT_THAT(network.getKernelOperators(), ElementsAre("TransData", "MatMul", "TransData", "SiLU"));
  EXPECT_THAT(countOperatorsWithoutKernelRow(network.branch), ElementsAre(std::pair("SiLU", 1)));
}

TEST(Pipeline, UserRowOverridesBuiltInTable) {
  const TestDirectory directory;
  const std::string tablePath =
      directory.writeFile("k.json", R"({"kernels": [{"operators": "SiLU", "fusion": "elementwise",
      "rule": "agnostic", "forms": ["T -> T"]}]})");
  const LoweredNetwork network({"x f16 32,32", "y f16 32,32"},
                               {"%0 = MatMul(%x, %y) : f16 32,32", "%1 = SiLU(%0) : f16 32,32"},
                               {.passOptions = {{"kernels", tablePath}}});
  EXPECT_THAT(network.getKernelOperators(), ElementsAre("TransData", "TransData", "FusionOp_MatMul_SiLU", "TransData"));
  EXPECT_LT(network.computeMaxRelativeError(), kFloat16Tolerance);
}

TEST(Pipeline, InvalidRowReportsLineAndCause) {
  const TestDirectory directory;
  const auto captureTableError = [&](const std::string& text) {
    try {
      std::ignore = PipelineOptions{.passOptions = {{"kernels", directory.writeFile("k.json", text)}}}.makePipeline();
    } catch (const Error& error) {
      return std::to_string(error.getDiagnostic().line) + " " + error.getDiagnostic().cause.renderEnglish();
    }
    return std::string();
  };
  EXPECT_EQ(captureTableError("{\"kernels\": [\n{\"operators\": \"Foo\", \"forms\": [\"f17 -> f16\"]}]}"),
            "2 in the row of Foo: unknown dtype f17");
  EXPECT_THAT(captureTableError("{\"kernels\": [\n\n{\"operators\" 1}]}"), testing::StartsWith("3 invalid JSON"));
  EXPECT_THAT(captureTableError(R"({"kernels": [{"operators": "Foo", "form": []}]})"),
              HasSubstr("unknown row key form"));
}

const std::vector<std::string> kBlockInputs{"x f16 4,16,8,8",  "w ref f16 16,16,3,3", "gamma ref f32 16",
                                            "beta ref f32 16", "mean ref f32 16",     "variance ref f32 16"};
const std::vector<std::string> kBlockLines{
    "%0 = " + formatConvCall("%x, %w") + " : f16 4,16,8,8",
    R"(%1 = BatchNorm(%0, %gamma, %beta, %mean, %variance, Bool(1), F32(1e-05), F32(0.1), I64(0), U) : f16 4,16,8,8;f32 16;f32 16;f32 16;f32 16)",
    "%2 = TupleGetItem(%1, I64(0)) : f16 4,16,8,8",
    "%3 = ReLU(%2) : f16 4,16,8,8",
    "%4 = ReluGrad(%x, %3) : f16 4,16,8,8",
    "%5 = MakeTuple(%3, %4) : f16 4,16,8,8;f16 4,16,8,8"};

TEST(Pipeline, NewReleaseConvolutionBlockBecomesTwoFusedKernels) {
  const LoweredNetwork network(kBlockInputs, kBlockLines);
  EXPECT_THAT(network.getKernelOperators(),
              ElementsAre("TransData", "FusionOp_Conv2D_BNTrainingReduce", "FusionOp_BNTrainingUpdate_ReLUV2",
                          "TransData", "ReluGradV2", "TransData"));
  EXPECT_LT(network.computeMaxRelativeError(), kFloat16Tolerance);
}

TEST(Pipeline, SkippedPassDisablesDependentFusions) {
  const LoweredNetwork network(kBlockInputs, kBlockLines, {.skippedNames = {"derelu_fusion"}});
  EXPECT_EQ(std::ranges::count(network.branch.stages, &getBuiltInPass("derelu_fusion"), &PipelineStage::pass), 0);
  EXPECT_THAT(network.getKernelOperators(), Contains("BNTrainingUpdate"));
  EXPECT_THAT([] { std::ignore = PipelineOptions{.skippedNames = {"derelu"}}.makePipeline(); },
              ThrowsMessage<Error>(HasSubstr("nothing in the pipeline")));
}

TEST(Pipeline, CyclicFusionGroupIsDropped) {
  const LoweredNetwork network(
      {"x f16 32,32", "y f16 32,32"},
      {"%0 = MatMul(%x, %y) : f16 32,32", "%1 = Softmax(%0) {axis: (-1)} : f16 32,32", "%2 = Add(%0, %1) : f16 32,32"});
  EXPECT_EQ(network.getPassRun("MatmulEltwiseFusionPass").rewriteResult.appliedMatches.size(), 1);
  EXPECT_THAT(getCandidateResultTexts(network.getPassRun("TbeBufferFusion")),
              Contains(HasSubstr("computed from one of its members")));
  EXPECT_EQ(getNodeByOperator(network.getFinalGraph(), "Add").findAttribute("fusion_id"), nullptr);
}

TEST(Pipeline, ElementwiseGroupsHaveAtMostSixKernels) {
  std::vector<std::string> lines{"%0 = Tanh(%x) : f32 4"};
  for (int i = 1; i < 8; ++i)
    lines.push_back("%" + std::to_string(i) + " = Abs(%" + std::to_string(i - 1) + ") : f32 4");
  EXPECT_THAT(LoweredNetwork({"x f32 4"}, lines).getKernelOperators(),
              ElementsAre("FusionOp_Tanh_Abs", "FusionOp_Abs_Abs_Abs_Abs_Abs_Abs"));
}

TEST(Pipeline, IntegerCastRoundTripIsKeptUnlessReplayingRelease) {
  const std::vector<std::string> lines{"%0 = Cast(%x, Int32) : i32 4", "%1 = Cast(%0, Float32) : f32 4",
                                       "%2 = Square(%1) : f32 4"};
  EXPECT_EQ(LoweredNetwork({"x f32 4"}, lines).computeMaxRelativeError(), 0);
  const LoweredNetwork replayed({"x f32 4"}, lines, {.passOptions = {{"release", "1.3.0"}}});
  EXPECT_TRUE(std::ranges::any_of(replayed.branch.runs, &PassRun::hasMiscompile));
}

TEST(Pipeline, GroupedFilterUsesGroupLayout) {
  const LoweredNetwork network({"x f16 2,64,8,8", "w ref f16 64,16,3,3"},
                               {"%0 = " + formatConvCall("%x, %w", 4) + " : f16 2,64,8,8"});
  // Four groups of 16 by 16 channels, each with nine kernel positions.
  EXPECT_EQ(getNodeByOperator(network.getFinalGraph(), "Conv2D").kernel->inputs[1].shape, (Shape{36, 1, 16, 16}));
  EXPECT_LT(network.computeMaxRelativeError(), kFloat16Tolerance);
}

TEST(Pipeline, LoweringTwiceReportsError) {
  const LoweredNetwork network({"x f16 32,32"}, {"%0 = MatMul(%x, %x) : f16 32,32"});
  EXPECT_THAT([&] { lowerGraph(network.branch.appendToRun(network.origin), {}); },
              ThrowsMessage<Error>(HasSubstr("lowered already")));
}

struct PassTestCase {
  const char* passName;
  std::vector<std::string> inputs;
  std::vector<std::string> lines;
  double tolerance = kFloat32Tolerance;
};

class PipelinePass : public testing::TestWithParam<PassTestCase> {};

TEST_P(PipelinePass, MatchesAndPreservesValues) {
  const LoweredNetwork network(GetParam().inputs, GetParam().lines);
  EXPECT_THAT(network.getPassRun(GetParam().passName).rewriteResult.appliedMatches, Not(testing::IsEmpty()));
  EXPECT_LT(network.computeMaxRelativeError(), GetParam().tolerance);
}

const std::string kOneHalfTensor = "Tensor(shape=[], dtype=Float32, value=0.5)";
const std::string kPoolAttributes = " {kernel_size: (1, 1, 2, 2), strides: (1, 1, 2, 2), pad_mode: I64(2)}";
const std::string kSparseCrossEntropyPrefix = "SparseSoftmaxCrossEntropyWithLogits(%x, %labels) {is_grad: ";

std::string repeatText(const std::string& text, int repeatCount, const std::string& separator) {
  return repeatCount == 1 ? text : text + separator + repeatText(text, repeatCount - 1, separator);
}

INSTANTIATE_TEST_SUITE_P(
    , PipelinePass,
    testing::Values(
        PassTestCase{"older_operator_names",
                     {"x f32 4,3"},
                     {"%0 = Muls(%x, F32(3)) : f32 4,3", "%1 = SumExt(%0, (I64(1)), Bool(0), None) : f32 4"}},
        PassTestCase{"maxpool_to_maxpool_with_argmax",
                     {"x f16 1,16,4,4"},
                     {"%0 = MaxPool(%x)" + kPoolAttributes + " : f16 1,16,2,2",
                      "%1 = MaxPoolGrad(%x, %0, %0)" + kPoolAttributes + " : f16 1,16,4,4"}},
        PassTestCase{"conv2d_unify_mindir",
                     {"x f16 1,8,4,4", "w ref f16 8,1,3,3"},
                     {"%0 = " + formatConvCall("%x, %w", 8) + " : f16 1,8,4,4"},
                     kFloat16Tolerance},
        PassTestCase{
            "dropout_unify_mindir0",
            {"x f32 8,40"},
            {"%0 = Dropout(%x) {keep_prob: F32(0.5)} : f32 8,40;f32 8,40", "%1 = TupleGetItem(%0, I64(0)) : f32 8,40"}},
        PassTestCase{"sparse_softmax_cross_entropy_with_logits_unify_mindir",
                     {"x f32 4,5", "labels i32 4"},
                     {"%0 = " + kSparseCrossEntropyPrefix + "Bool(0)} : f32"}},
        PassTestCase{"grad_sparse_softmax_cross_entropy_with_logits_unify_mindir",
                     {"x f32 4,5", "labels i32 4", "s f32"},
                     {"%0 = " + kSparseCrossEntropyPrefix + "Bool(0)} : f32",
                      "%1 = " + kSparseCrossEntropyPrefix + "Bool(1)} : f32 4,5", "%2 = Depend(%1, %0) : f32 4,5",
                      "%3 = Mul(%2, %s) : f32 4,5"}},
        PassTestCase{
            "batchnorm_to_bninfer",
            {"x f32 4,20", "gamma ref f32 20", "variance ref f32 20"},
            {"%0 = BatchNorm(%x, %gamma, %gamma, %gamma, %variance) {is_training: Bool(0), epsilon: F32(0.001)} : f32 "
             "4,20;f32 20;f32 20;f32 20;f32 20",
             "%1 = TupleGetItem(%0, I64(0)) : f32 4,20"}},
        PassTestCase{"square_sum_fusion",
                     {"x f32 4,3"},
                     {"%0 = Square(%x) : f32 4,3", "%1 = ReduceSum(%0, (I64(0))) {keep_dims: Bool(0)} : f32 3"}},
        PassTestCase{"mul_addn_fusion",
                     {"x f32 4", "y f32 4"},
                     {"%0 = Mul(" + kOneHalfTensor + ", %x) : f32 4", "%1 = MakeTuple(%0, %y) : f32 4;f32 4",
                      "%2 = AddN(%1) : f32 4"}},
        PassTestCase{"mul_add_fusion",
                     {"x f32 4", "y f32 4"},
                     {"%0 = Mul(%x, %y) : f32 4 # Default/bert/Mul-op1", "%1 = Add(%y, %0) : f32 4"}},
        PassTestCase{"momentum_lossscale_fusion",
                     {"g f32 4", "w ref f32 4", "v ref f32 4", "lr ref f32", "momentum ref f32"},
                     {"%0 = Mul(%g, " + kOneHalfTensor + ") : f32 4",
                      "%1 = ApplyMomentum(%w, %v, %lr, %0, %momentum, U) : f32 4"}},
        PassTestCase{"softmax_grad_ext_fusion_v3",
                     {"y f32 2,4", "dy f32 2,4"},
                     {"%0 = Mul(%y, %dy) : f32 2,4", "%1 = ReduceSum(%0, I64(-1)) {keep_dims: Bool(1)} : f32 2,1",
                      "%2 = Sub(%dy, %1) : f32 2,4", "%3 = Mul(%y, %2) : f32 2,4",
                      "%4 = Mul(%3, " + kOneHalfTensor + ") : f32 2,4"}},
        PassTestCase{"transpose_reshape_fusion",
                     {"x f32 2,16,32"},
                     {"%0 = Transpose(%x, (I64(0), I64(2), I64(1))) : f32 2,32,16",
                      "%1 = Reshape(%0, (I64(-1), I64(16))) : f32 64,16"}},
        PassTestCase{"concat_fission",
                     {"x f32 1,2"},
                     {"%0 = MakeTuple(" + repeatText("%x", 70, ", ") + ") : " + repeatText("f32 1,2", 70, ";"),
                      "%1 = Concat(%0, I64(1)) : f32 1,140"}},
        PassTestCase{
            "split_fission",
            {"x f32 64,2"},
            {"%0 = Split(%x, I64(0), I64(64)) : " + repeatText("f32 1,2", 64, ";"), "%1 = AddN(%0) : f32 1,2"}},
        PassTestCase{"remove_reshape_pair",
                     {"x f32 2,6"},
                     {"%0 = Reshape(%x, (I64(12))) : f32 12", "%1 = Reshape(%0, (I64(2), I64(6))) : f32 2,6"}}),
    [](const auto& paramInfo) { return paramInfo.param.passName; });

TEST(Conversions, ReportsConsumersAndPaddingBytes) {
  const LoweredNetwork network({"x f16 16,10", "y f16 10,16"},
                               {"%0 = MatMul(%x, %y) : f16 16,16", "%1 = LogSoftmax(%0) {axis: I64(-1)} : f16 16,16",
                                "%2 = MatMul(%1, %1) : f16 16,16"});
  const ConversionAudit audit = auditConversions(network.getFinalGraph());
  const auto findConversion = [&](std::string_view producer) {
    return *std::ranges::find(audit.conversions, producer, [&](const Conversion& conversion) {
      return network.getFinalGraph()[conversion.producer].isCall() ? network.getFinalGraph()[conversion.producer].op
                                                                   : network.getFinalGraph()[conversion.producer].name;
    });
  };
  EXPECT_EQ(findConversion("x").byteCount, (160 + 256) * 2);
  EXPECT_EQ(findConversion("x").paddingByteCount, 96 * 2);
  EXPECT_EQ(network.getFinalGraph()[findConversion("x").consumers.at(0)].op, "MatMul");
  EXPECT_TRUE(findConversion("LogSoftmax").inverseConversion);
  EXPECT_EQ(audit.conversions.front().byteCount, 2 * 256 * 2);
}

}  // namespace
}  // namespace passlens::test
