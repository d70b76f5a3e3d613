// Runs the reference cases through the text IR and the simulator, and checks that they cover every kernel.
#include <cmath>
#include <format>
#include <set>

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>

#include "core/support/strings.h"
#include "sim/kernels/kernel_registry.h"
#include "tests/sim/kernels/kernel_case.h"
#include "tests/support/simulations.h"

namespace passlens::test {

// NOLINTNEXTLINE(readability-identifier-naming,misc-use-internal-linkage): GoogleTest finds it by name and namespace.
void PrintTo(const KernelCase& kernelCase, std::ostream* stream) { *stream << kernelCase.op; }

namespace {

KernelCases collectKernelCases() {
  KernelCases cases;
  for (const auto makeCases :
       {makeActivationCases, makeArithmeticCases, makeConvolutionCases, makeIndexingCases, makeLossCases,
        makeMatrixProductCases, makeNormalizationCases, makeOptimizerCases, makePoolingCases, makeRecurrentCases,
        makeReductionCases, makeShapeCases, makeStatefulCases, makeTransformerCases})
    std::ranges::move(makeCases(), std::back_inserter(cases));
  return cases;
}

/// The parts of `DTYPE[SHAPE] ELEMENTS`.
struct TensorNotation {
  std::string dtype;
  std::optional<std::string> shape;
  std::string elements;
};

TensorNotation parseTensorNotation(std::string_view text) {
  const size_t openOffset = text.find('[');
  const size_t closeOffset = text.find("] ");
  if (closeOffset == std::string_view::npos) return {.elements = std::string(text)};
  return {.dtype = std::string(openOffset == 0 ? "Float32" : text.substr(0, openOffset)),
          .shape = std::string(text.substr(openOffset + 1, closeOffset - openOffset - 1)),
          .elements = std::string(text.substr(closeOffset + 2))};
}

std::string makeOperandText(std::string_view operand) {
  const auto [dtype, shape, elements] = parseTensorNotation(operand);
  return shape ? makeTensorLiteralText(dtype, absl::StrReplaceAll(*shape, {{",", ", "}}), elements) : elements;
}

/// Returns the lines of a graph that returns the updated operands of `kernelCase`, followed by its outputs.
std::vector<std::string> makeCaseLines(const KernelCase& kernelCase) {
  std::vector<std::string> operands;
  for (const std::string_view operand : kernelCase.operands) operands.push_back(makeOperandText(operand));
  std::vector<std::string> lines;
  std::vector<std::string> results;
  const auto appendResultLine = [&](std::string_view call) {
    results.push_back(std::format("%{}", lines.size()));
    lines.push_back(std::format("{} = {}", results.back(), call));
  };
  // Each use of a constant has its own buffer, so an update is only observable in the output of a node.
  for (const auto& [operandIndex, expected] : kernelCase.expectedUpdates) {
    appendResultLine(std::format("TensorMove({})", operands.at(operandIndex)));
    operands[operandIndex] = results.back();
  }
  appendResultLine(std::format("{}({}) primitive_attrs: {{{}}}", kernelCase.op, absl::StrJoin(operands, ", "),
                               kernelCase.attributes));
  appendResultLine(std::format("MakeTuple({})", absl::StrJoin(results, ", ")));
  return lines;
}

/// Expects `actual` to match `expectedText`, whose elements have six significant digits.
void expectTensorMatches(const sim::Tensor& actual, std::string_view expectedText) {
  const TensorNotation expected = parseTensorNotation(expectedText);
  if (expected.shape) {
    EXPECT_EQ(absl::StrJoin(actual.getShape(), ","), *expected.shape);
  }
  std::vector<testing::Matcher<double>> elementMatchers;
  for (const std::string_view element : splitString(expected.elements, ' ')) {
    const double value = std::stod(std::string(element));
    elementMatchers.emplace_back(testing::DoubleNear(value, 2e-5 * std::max(1.0, std::abs(value))));
  }
  EXPECT_THAT(toDoubles(actual), testing::ElementsAreArray(elementMatchers));
}

using KernelReference = testing::TestWithParam<KernelCase>;

TEST_P(KernelReference, ComputesExpectedResults) {
  const KernelCase& kernelCase = GetParam();
  const sim::SimulationResult simulation = simulateLines(makeCaseLines(kernelCase), {.device = sim::Device::Host});
  ASSERT_TRUE(simulation.failures.empty()) << simulation.failures.front().reason.renderEnglish();

  std::vector<std::string_view> expectedResults;
  for (const auto& [operandIndex, expected] : kernelCase.expectedUpdates) expectedResults.push_back(expected);
  std::ranges::copy(kernelCase.expectedOutputs, std::back_inserter(expectedResults));
  ASSERT_GE(simulation.outputs.size(), expectedResults.size());
  EXPECT_EQ(simulation.outputs.empty(), expectedResults.empty());
  for (size_t i = 0; i < expectedResults.size(); ++i) {
    SCOPED_TRACE(std::format("result {}, counting updated operands first", i));
    if (!expectedResults[i].empty()) expectTensorMatches(simulation.outputs[i].value(), expectedResults[i]);
  }
}

std::string makeKernelCaseName(const testing::TestParamInfo<KernelCase>& parameter) {
  return std::format("{}_{}", parameter.param.op, parameter.index);
}

INSTANTIATE_TEST_SUITE_P(AllFamilies, KernelReference, testing::ValuesIn(collectKernelCases()), makeKernelCaseName);

TEST(KernelRegistry, EveryKernelHasReferenceCase) {
  std::set<const sim::Kernel*> coveredKernels;
  for (const KernelCase& kernelCase : collectKernelCases()) coveredKernels.insert(sim::findKernel(kernelCase.op));
  for (const sim::KernelFamily& family : sim::getKernelFamilies()) {
    for (const sim::Kernel& kernel : family.kernels)
      EXPECT_TRUE(coveredKernels.contains(&kernel)) << kernel.name << " has no case in tests/sim/kernels/*_cases.cpp";
  }
}

}  // namespace
}  // namespace passlens::test
