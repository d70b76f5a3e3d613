#include <cmath>

#include <gmock/gmock.h>

#include "app/analysis/numerics/prepared_simulation.h"
#include "sim/metrics/statistics.h"
#include "tests/support/files.h"
#include "tests/support/passes.h"
#include "tests/support/simulations.h"

namespace passlens::test {
namespace {

using sim::Device;
using testing::ElementsAre;
using testing::HasSubstr;

std::string makeFloat16Literal(const std::string& elements) { return makeTensorLiteralText("Float16", "2", elements); }

/// Returns IR lines in which the second element overflows, is doubled, and is then brought back into range by Tanh.
std::vector<std::string> makeOverflowLines() {
  const std::string type = makeHostTypeLine("Float16", "2");
  return {"%0 = Add(" + makeFloat16Literal("1 65504") + ", " + makeFloat16Literal("1 16") + ")",
          type,
          "%1 = Add(%0, %0)",
          type,
          "%2 = Tanh(%1)",
          type,
          "%3 = MakeTuple(%1, %2)"};
}

TEST(Overflow, SaturatesOn910ButNotOn910b) {
  EXPECT_THAT(getOutputValues(simulateLines(makeOverflowLines())), ElementsAre(4, 65504));
  EXPECT_THAT(getOutputValues(simulateLines(makeOverflowLines(), {.device = Device::Ascend910b})),
              ElementsAre(4, HUGE_VAL));
}

TEST(Overflow, DistinguishesSourceFromPropagatedOverflow) {
  for (const Device device : {Device::Ascend910, Device::Ascend910b}) {
    const sim::SimulationResult result = simulateLines(makeOverflowLines(), {.device = device});
    ASSERT_EQ(result.overflows.size(), 2);
    EXPECT_TRUE(result.overflows[0].isSource);
    EXPECT_EQ(result.overflows[0].elementCount, 1);
    EXPECT_THAT(result.overflows[0].firstPosition, ElementsAre(1));
    EXPECT_FALSE(result.overflows[1].isSource);
  }
}

TEST(Overflow, PropagatedOverflowSetsFlagOnlyOn910) {
  std::vector<std::string> lines = makeOverflowLines();
  lines.insert(lines.begin() + 2, "%9 = NPUClearFloatStatusV2(%0)");
  EXPECT_TRUE(simulateLines(lines).floatStatusFlag);
  EXPECT_FALSE(simulateLines(lines, {.device = Device::Ascend910b}).floatStatusFlag);
}

TEST(Overflow, IgnoresResultThatRoundsToDtypeMaximum) {
  EXPECT_THAT(simulateLines({"%0 = Add(" + makeFloat16Literal("655 65504") + ", " + makeFloat16Literal("655 15") + ")",
                             makeHostTypeLine("Float16", "2")})
                  .overflows,
              testing::IsEmpty());
}

TEST(Overflow, DetectsOverflowOfFusedProduct) {
  const sim::SimulationResult result =
      simulateLines({"%0 = FusedMulAdd(" + makeFloat16Literal("1 300") + ", " + makeFloat16Literal("1 300") + ", " +
                         makeFloat16Literal("1 -60000") + ")",
                     makeHostTypeLine("Float16", "2")});
  EXPECT_THAT(getOutputValues(result), ElementsAre(2, 5504));
  EXPECT_TRUE(result.floatStatusFlag);
}

TEST(Overflow, CopyPreservesInfinityOn910) {
  const sim::SimulationResult result = simulateLines(
      {"%0 = Select(Bool(1), " + makeFloat16Literal("1 -inf") + ", F16(0))", makeHostTypeLine("Float16", "2")});
  EXPECT_THAT(getOutputValues(result), ElementsAre(1, -HUGE_VAL));
  EXPECT_FALSE(result.floatStatusFlag);
}

TEST(Overflow, Float32PromotionAvoidsOverflow) {
  const GraphPtr graph = makeGraphFromLines(makeOverflowLines());
  EXPECT_THAT(getOutputValues(
                  simulateLines(makeOverflowLines(), {.float32Nodes = {graph->getCalls()[0], graph->getCalls()[1]}})),
              ElementsAre(4, 131040));
}

TEST(FloatStatus, ReadWritesOperandAndClearResetsFlag) {
  const std::string overflowingAdd =
      " = Add(" + makeFloat16Literal("1 65504") + ", " + makeFloat16Literal("1 65504") + ")";
  const std::string type = makeHostTypeLine("Float16", "2");
  const sim::SimulationResult result =
      simulateLines({"%0 = NPUAllocFloatStatus()", "%1" + overflowingAdd, type, "%2 = NPUClearFloatStatus(%0)",
                     "%3 = NPUGetFloatStatusV2(%0)", "%4" + overflowingAdd, type, "%5 = Depend(%0, %4)",
                     "%6 = NPUGetFloatStatus(%5)", "%7 = MakeTuple(%3, %6, %0)"});
  EXPECT_THAT(getOutputValues(result, 0), testing::Each(0));
  EXPECT_THAT(getOutputValues(result, 1), testing::Each(0));
  EXPECT_THAT(getOutputValues(result, 2), testing::Each(1));
  EXPECT_FALSE(result.isDetectedByStatusRead(result.overflows.at(0)));
  EXPECT_TRUE(result.isDetectedByStatusRead(result.overflows.at(1)));
}

TEST(Simulation, LoadSnapshotsWeightAndConversionAliasesIt) {
  const sim::SimulationResult result =
      simulateLines({"%0 = Assign(%w1, F32(2))", "%1 = Load(%w1, U)", "%2 = TransData(%w1)",
                     "%3 = AssignAdd(%2, F32(1))", "%4 = MakeTuple(%1, %w1)"});
  EXPECT_THAT(getOutputValues(result, 0), testing::Each(2));
  EXPECT_THAT(getOutputValues(result, 1), testing::Each(3));
}

TEST(Simulation, UnsupportedOperatorBlocksOnlyItsDependents) {
  const sim::SimulationResult result =
      simulateLines({"%0 = Mystery(%a)", "%1 = Assign(%w1, %0)", "%2 = Neg(%b)", "%3 = MakeTuple(%0, %2)"});
  ASSERT_EQ(result.failures.size(), 1);
  EXPECT_EQ(result.failures[0].reason.renderEnglish(), "operator Mystery is not supported by the simulator");
  EXPECT_FALSE(result.outputs[0]);
  EXPECT_TRUE(result.outputs[1]);
  EXPECT_FALSE(result.weights.begin()->second);
  EXPECT_TRUE(result.weights.rbegin()->second);
}

TEST(Simulation, InvalidOperandsFailTheirNode) {
  for (const std::string& call :
       std::vector<std::string>{"MatMul(%a, %b)", "Gather(%a, I64(7), I64(0))", "Transpose(%a, (0, 0))",
                                "Slice(%a, (1, 1), (2, 2))", "Concat(I64(0))", "Add(%a)", "TupleGetItem(%a, I64(0))"}) {
    const sim::SimulationResult result = simulateLines({"%0 = " + call});
    EXPECT_EQ(result.failures.size(), 1) << call;
    EXPECT_FALSE(result.isComplete()) << call;
  }
}

TEST(Simulation, ReturnWithoutOperandFails) {
  const sim::SimulationResult result = simulateLines({"Return()"});
  EXPECT_EQ(result.failures.at(0).reason.renderEnglish(), "missing operand 1");
  EXPECT_FALSE(result.isComplete());
}

TEST(Simulation, DynamicLengthTupleIsIndexable) {
  EXPECT_THAT(
      getOutputValues(simulateLines(
          {"%0 = Shape(%a)", ": (<Tensor[Float32], (-2)>) -> (<Dynamic Tuple[element: Int64], DynamicSequenceShape>)",
           "%1 = TupleGetItem(%0, I64(-1))"})),
      ElementsAre(3));
}

TEST(Simulation, KernelGraphsShareParameters) {
  const GraphPtr graph = parseGraphText(
      "# IR entry: @first\nsubgraph @first() {\n  %0(a) = Assign(%para1_x, F32(4))\n"
      "      : (<Tensor[Float32], (1)>, <Float32>) -> (<Tensor[Float32], (1)>)\n  Return(%para1_x)\n}\n"
      "subgraph @second(%para1_x) {\n  Return(%para1_x)\n}\n");
  EXPECT_THAT(getOutputValues(sim::simulateGraph(*graph, {.bindings = sim::bindInputs(*graph, {}, 0).bindings})),
              ElementsAre(4));
}

/// Returns a graph that counts up to `limit` in a loop whose branches are closures.
GraphPtr makeLoopGraph(const std::string& limit) {
  return parseGraphText(
      "# IR entry: @main\nsubgraph @main() {\n  %0(a) = call @head(I64(0))\n  Return(%0)\n}\n"
      "subgraph @head(%para1_i) {\n  %0(test) = NotEqual(%para1_i, " +
      limit +
      ")\n  %1(branch) = Switch(%0, @body, @exit)\n  %2(b) = %1()\n  Return(%2)\n}\n"
      "subgraph @body() {\n  %0(next) = Add($(@head:para1_i), I64(1))\n  %1(c) = call @head(%0)\n  Return(%1)\n}\n"
      "subgraph @exit() {\n  Return($(@head:para1_i))\n}\n");
}

TEST(Simulation, RunsLongLoopAndStopsInfiniteLoop) {
  EXPECT_THAT(getOutputValues(sim::simulateGraph(*makeLoopGraph("I64(20000)"), {})), ElementsAre(20000));
  EXPECT_THAT(captureErrorMessage([] { sim::simulateGraph(*makeLoopGraph("I64(-1)"), {.callLimit = 50}); }),
              HasSubstr("has made 50 calls"));
  const std::stop_source stopSource;
  stopSource.request_stop();
  EXPECT_THROW(sim::simulateGraph(*makeLoopGraph("I64(-1)"), {}, stopSource.get_token()), Canceled);
}

TEST(Simulation, RejectsGraphThatExceedsMemoryBudget) {
  const std::string largeType =
      makeHostTypeLine("Float32", "1024, 1024, 1024, 64");  // 256 GiB; two are live at a time.
  EXPECT_THAT(captureErrorMessage([&] {
                simulateLines({"%0 = Neg(%a)", largeType, "%1 = Neg(%0)", largeType, "%2 = Neg(%1)", largeType});
              }),
              HasSubstr("needs 524289 MiB"));
}

sim::SimulationResult runExample(const std::string& step, const std::string& example = "depthwise-1.5.2") {
  return PreparedSimulation(getExampleStep(step, example), {}, {}).run();
}

TEST(RealGraphs, LoweredStepMatchesFrontEndWeightUpdates) {
  const auto computeUpdatedWeights = [](const std::string& step) {
    const PreparedSimulation simulation(getExampleStep(step), {}, {});
    const sim::SimulationResult result = simulation.run();
    EXPECT_TRUE(result.isComplete() && result.overflows.empty()) << step;
    std::map<std::string, sim::Tensor> weightsByName;
    for (const auto& [id, weight] : result.weights) weightsByName[(*simulation.graph)[id].name] = weight.value_or(0.0F);
    return weightsByName;
  };
  const auto loweredWeights = computeUpdatedWeights("last");
  for (const auto& [name, weight] : computeUpdatedWeights("validate"))
    EXPECT_LT(sim::computeAccuracyMetrics(loweredWeights.at(name), weight)
                  .value_or(sim::AccuracyMetrics{.relativeEuclideanDistance = 1})
                  .relativeEuclideanDistance,
              0.05)
        << name;
}

TEST(RealGraphs, LiteConvSplitPreservesOutputsUnlessRowsAreMisaligned) {
  const auto computeMaxError = [](const std::string& model) {
    const Doubles before = getOutputValues(runExample(model + "/00_converted_0000.ms", "lite-conv-split-2.0.0"));
    const Doubles after = getOutputValues(runExample(model + "/01_multi_conv_split_0001.ms", "lite-conv-split-2.0.0"));
    double maxError = 0;
    for (size_t i = 0; i < before.size(); ++i) {
      const double error = std::abs(before[i] - after.at(i));
      if (std::isnan(error)) return error;  // `std::max` would drop it. NaN fails both expectations.
      maxError = std::max(maxError, error);
    }
    return maxError;
  };
  EXPECT_LT(computeMaxError("three-strided"), 1e-3);
  EXPECT_GT(computeMaxError("unread-rows"), 0.01);
}

TEST(RealGraphs, FusedChecksDoNotOverwriteSharedFlag) {
  const StepRef stepRef = getExampleStep("last", "gpu-overflow-2.0.0.dev");
  EXPECT_THAT(getOutputValues(PreparedSimulation(stepRef, {.device = Device::Host}, {}).run()), ElementsAre(0));
  for (const char* input : {"a", "b", "c"})
    EXPECT_THAT(
        getOutputValues(
            PreparedSimulation(stepRef, {.device = Device::Host, .fillValues = {{input, HUGE_VALF}}}, {}).run()),
        ElementsAre(1))
        << input;
}

}  // namespace
}  // namespace passlens::test
