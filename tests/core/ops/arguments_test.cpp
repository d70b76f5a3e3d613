#include "core/ops/arguments.h"

#include <format>

#include <gmock/gmock.h>

#include "tests/support/graphs.h"

namespace passlens {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Returns a call of `op` with the primitive attributes `attributes`, such as `axis: 1`.
Node parseCallWithAttributes(std::string_view op, std::string_view attributes) {
  const GraphPtr graph = test::makeGraphFromLines({std::format("%0 = {}(%a) primitive_attrs: {{{}}}", op, attributes)});
  return test::getNodeByOperator(*graph, op);
}

/// Returns `name=<operand index>` or `name=attribute` for each bound parameter of `call`.
std::vector<std::string> formatBoundArguments(const Node& call, size_t operandCount) {
  std::vector<std::string> bindings;
  for (const Argument& argument : bindArguments(call, operandCount)) {
    if (argument.operandIndex) bindings.push_back(std::format("{}={}", argument.name, *argument.operandIndex));
    if (argument.attribute != nullptr) bindings.push_back(std::format("{}=attribute", argument.name));
  }
  return bindings;
}

std::vector<size_t> collectWrittenOperands(const Node& call, size_t operandCount, bool hasMonad) {
  std::vector<size_t> indices;
  for (size_t index = 0; index < operandCount; ++index) {
    if (mayWriteOperand(call, index, operandCount, hasMonad)) indices.push_back(index);
  }
  return indices;
}

TEST(Arguments, BindsParameterToOperandOrAttribute) {
  EXPECT_THAT(formatBoundArguments({.op = "ReduceMean"}, 3), ElementsAre("x=0", "axis=1", "keep_dims=2"));
  EXPECT_THAT(formatBoundArguments(parseCallWithAttributes("ReduceMeanD", "axes: 1, keep_dims: true"), 1),
              ElementsAre("x=0", "axis=attribute", "keep_dims=attribute"));
}

TEST(Arguments, AttributeNeverSuppliesDataOperand) {
  EXPECT_THAT(formatBoundArguments(parseCallWithAttributes("BiasAdd", "bias: 1"), 2), ElementsAre("x=0", "bias=1"));
}

TEST(Arguments, VariadicParameterPrecedesTrailingOperands) {
  EXPECT_THAT(formatBoundArguments({.op = "Concat"}, 4), ElementsAre("inputs=0", "axis=3"));
  EXPECT_THAT(formatBoundArguments(parseCallWithAttributes("Concat", "axis: 1"), 4),
              ElementsAre("inputs=0", "axis=attribute"));
}

TEST(Arguments, OperandCountSelectsDialectSignature) {
  EXPECT_THAT(formatBoundArguments({.op = "MatMul"}, 3), ElementsAre("a=0", "b=1", "bias=2"));
  EXPECT_THAT(formatBoundArguments({.op = "MatMul"}, 4), ElementsAre("a=0", "b=1", "transpose_a=2", "transpose_b=3"));
}

TEST(Arguments, OperatorWithoutSchemaHasNoArguments) { EXPECT_THAT(bindArguments({.op = "Custom"}, 2), IsEmpty()); }

TEST(Arguments, OnlyListedOperandsAreWritten) {
  EXPECT_THAT(collectWrittenOperands({.op = "ApplyMomentum"}, 5, true), ElementsAre(0, 1));
  EXPECT_THAT(collectWrittenOperands({.op = "BNTrainingUpdate"}, 7, false), ElementsAre(5, 6));
  EXPECT_THAT(collectWrittenOperands({.op = "BNTrainingUpdateGrad"}, 4, false), IsEmpty());
  EXPECT_THAT(collectWrittenOperands({.op = "ApplyRotaryPosEmb"}, 2, false), IsEmpty());
}

TEST(Arguments, BatchNormWritesStatisticsOnlyInTraining) {
  EXPECT_THAT(collectWrittenOperands(parseCallWithAttributes("BatchNorm", "is_training: true"), 5, false),
              ElementsAre(3, 4));
  EXPECT_THAT(collectWrittenOperands(parseCallWithAttributes("BatchNorm", "is_training: false"), 5, false), IsEmpty());
}

TEST(Arguments, AllOperandsMayBeWrittenIfSchemaDoesNotListThem) {
  EXPECT_THAT(collectWrittenOperands({.op = "Custom"}, 2, true), ElementsAre(0, 1));
  EXPECT_THAT(collectWrittenOperands({.op = "ApplyCustomOptimizer"}, 2, false), ElementsAre(0, 1));
  EXPECT_THAT(collectWrittenOperands({.op = "ApplyFtrl"}, 2, false), ElementsAre(0, 1));
  EXPECT_THAT(collectWrittenOperands({.op = "FusionOp_BNTrainingUpdate_ReLUV2"}, 2, false), ElementsAre(0, 1));
  EXPECT_THAT(collectWrittenOperands({.op = "Custom"}, 2, false), IsEmpty());
}

TEST(Arguments, ConversionAliasesItsInput) {
  EXPECT_EQ(findAliasedOperand({.op = "TransData"}), 0U);
  EXPECT_EQ(findAliasedOperand({.op = "TensorMove"}), std::nullopt);
}

}  // namespace
}  // namespace passlens
