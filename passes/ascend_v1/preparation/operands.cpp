// Converts operands and attributes to the form that the backend's kernels expect.
#include <algorithm>
#include <array>
#include <ranges>

#include "core/ops/arguments.h"
#include "passes/ascend_v1/passes.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

Value convertToAttributeValue(const Argument& argument, const Value& value) {
  const auto* number = value.getIf<int64_t>();
  if (argument.key == "format" && number != nullptr && (*number == 0 || *number == 1))
    return {*number == 0 ? "NCHW" : "NHWC"};
  if (argument.key == "dst_type" && number != nullptr)
    return {std::string(DType::findByTypeId(*number).value_or(DType()).getName())};
  return argument.key == "axis" && value == Value() ? makeIntegerSequence({}) : value;
}

/// Returns the arguments of `call` with `role` that are constant operands, and the configuration arguments that are
/// attributes under another name. Returns an empty list if any such operand is not constant.
std::vector<Argument> collectArgumentsToMove(const Rewriter& graph, NodeId call, Argument::Role role) {
  std::vector<Argument> arguments = bindArguments(graph[call], collectDataInputs(graph, call).size());
  std::erase_if(arguments, [&](const Argument& argument) {
    if (argument.role != role) return true;
    return !argument.operandIndex && (role != Argument::Role::Attribute || argument.attribute == nullptr ||
                                      graph[call].findAttribute(argument.key) != nullptr);
  });
  // Moving only some of the operands would shift the positions of the others.
  const auto isNonConstant = [&](const Argument& argument) {
    return argument.operandIndex && !graph[graph.getInput(call, *argument.operandIndex)].value;
  };
  return std::ranges::any_of(arguments, isNonConstant) ? std::vector<Argument>() : arguments;
}

void moveToAttributes(Rewriter& rewriter, NodeId call, Argument::Role role) {
  auto inputs = rewriter[call].getInputs() | std::views::transform(&Operand::node) | std::ranges::to<std::vector>();
  for (const Argument& argument : collectArgumentsToMove(rewriter, call, role)) {
    const Value& value = argument.operandIndex ? *rewriter[std::exchange(inputs[*argument.operandIndex], {})].value
                                               : *argument.attribute;
    rewriter.setAttribute(call, std::string(argument.key), convertToAttributeValue(argument, value));
  }
  std::erase(inputs, NodeId());
  rewriter.setInputs(call, inputs);
}

Rule makeMoveToAttributesRule(Argument::Role role, Message requirement) {
  const auto checkHasArgumentsToMove = [role](Match& match) {
    return collectArgumentsToMove(match.getGraph(), match.getRoot(), role).empty()
               ? failMatch("the node has no such operand")
               : MatchResult();
  };
  return makeRule(matchAnyKernel(), {{"G2", {std::move(requirement), checkHasArgumentsToMove}}},
                  [role](Match& match, Rewriter& rewriter) { moveToAttributes(rewriter, match.getRoot(), role); });
}

// Operators that have another name in release 1.3

constexpr auto kLegacyOperatorNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Muls", "Mul"},
    {"Divs", "RealDiv"},
    {"PowTensorScalar", "Pow"},
    {"LessScalar", "Less"},
    {"AddScalar", "Add"},
    {"AddExt", "Add"},
    {"TensorAdd", "Add"},
    {"SubScalar", "Sub"},
    {"SubExt", "Sub"},
    {"SumExt", "ReduceSum"},
    {"MeanExt", "ReduceMean"},
    {"GatherV2", "Gather"},
    {"Gelu", "GeLU"},
    {"GeluGrad", "GeLUGrad"},
    {"Pack", "Stack"},
    {"StackExt", "Stack"},
    {"Unpack", "Unstack"},
    {"MatMulExt", "MatMul"},
    {"BatchMatMulExt", "BatchMatMul"},
});

MatchResult checkLegacyOperatorIsEquivalent(Match& match) {
  const Rewriter& graph = match.getGraph();
  const Node& node = graph[match.getRoot()];
  const std::vector<NodeId> inputs = collectDataInputs(graph, match.getRoot());
  if (const Value* alpha = node.findAttribute("alpha");
      alpha != nullptr && *alpha != Value{1.0} && !isAttributeTrue(node, "alpha"))
    return failMatch("expected alpha = 1, got %1", formatValue(*alpha));
  const TypePtr firstInputType = inputs.empty() ? nullptr : inferHostType(graph, inputs.front());
  const bool keepsDtype =
      firstInputType && node.type && (firstInputType->isSequence() || firstInputType->dtype == node.type->dtype);
  if (!keepsDtype && !(firstInputType && node.op == "LessScalar" && firstInputType->dtype.isFloatingPoint()))
    return failMatch("the node changes the dtype");
  if (node.op == "MatMulExt" &&
      std::ranges::any_of(inputs, [&](NodeId x) { return inferHostShape(graph, x).size() != 2; }))
    return failMatch("the operands are not both matrices");
  return {};
}

void replaceWithLegacyOperator(Match& match, Rewriter& rewriter) {
  const Node& original = rewriter[match.getRoot()];
  NodeBuilder builder(rewriter, match.getRoot());
  std::vector<NodeId> inputs = collectDataInputs(rewriter, match.getRoot());
  const bool isReduction = original.op == "SumExt" || original.op == "MeanExt";
  for (NodeId& input : inputs) {
    const auto& value = rewriter[input].value;
    if (!isReduction && value && (value->getIf<double>() != nullptr || value->getIf<int64_t>() != nullptr) &&
        original.op != "GatherV2")
      input = builder.createTensorConstant(inferHostType(rewriter, inputs.front())->dtype, {}, {*value});
  }
  std::vector<Attribute> attributes = copyAttributes(original);
  std::erase_if(attributes, [](const Attribute& attribute) { return attribute.key == "dtype"; });
  const auto* namePair =
      std::ranges::find(kLegacyOperatorNames, original.op, [](const auto& entry) { return entry.first; });
  builder.replaceWithCall(std::string(namePair->second), std::move(inputs), original.type, std::move(attributes));
}

Rule makeLegacyOperatorRule() {
  std::vector<std::string> operators;
  for (const auto& [name, legacyName] : kLegacyOperatorNames) operators.emplace_back(name);
  return makeRule(matchAnyCall(std::move(operators), {matchVariadic()}),
                  {{"G2", {makeMessage("the operator of release 1.3 is equivalent"), checkLegacyOperatorIsEquivalent}}},
                  replaceWithLegacyOperator);
}

// Enumerations

MatchResult checkPadModeIsNumeric(Match& match) {
  return findIntegerAttribute(match.getNode("kernel"), "pad_mode") ? MatchResult()
                                                                   : failMatch("the node has no numeric pad_mode");
}

void convertPadModeToString(Match& match, Rewriter& rewriter) {
  const Node& node = match.getNode("kernel");
  const bool isLowerCase = node.op == "Conv2D" || node.op == "Conv3D" || node.op.starts_with("Depthwise");
  if (const auto mode = parsePadMode(*node.findAttribute("pad_mode")))
    rewriter.setAttribute(match.getRoot(), "pad_mode", encodePadMode({isLowerCase ? "same" : "SAME"}, *mode));
}

// Conversion of numbers to tensors

/// Returns the elements of `input` if it is a constant number or a non-empty tuple of numbers, or `std::nullopt`
/// otherwise.
std::optional<Value::Sequence> getNumericElements(const Node& input) {
  if (!input.value || input.isMonad()) return {};
  const auto* tuple = input.value->getIf<Value::Sequence>();
  Value::Sequence numbers = tuple != nullptr ? *tuple : Value::Sequence{*input.value};
  const auto isNumber = [](const Value& v) { return v.getIf<bool>() || v.getIf<int64_t>() || v.getIf<double>(); };
  return !numbers.empty() && std::ranges::all_of(numbers, isNumber) ? std::optional(std::move(numbers)) : std::nullopt;
}

MatchResult checkHasNumericOperand(Match& match) {
  const bool hasNumericOperand = std::ranges::any_of(
      match.getBoundNodes("inputs"), [&](NodeId id) { return getNumericElements(match.getGraph()[id]).has_value(); });
  return hasNumericOperand ? MatchResult() : failMatch("no operand is a constant number or a tuple of them");
}

void convertNumbersToTensors(Match& match, Rewriter& rewriter) {
  for (uint32_t operandIndex = 0; const NodeId input : match.getBoundNodes("inputs")) {
    const Use use{match.getRoot(), operandIndex++};
    const auto numbers = getNumericElements(rewriter[input]);
    if (!numbers) continue;
    const DType::Kind integralDtype = numbers->front().getIf<bool>() != nullptr ? DType::Bool : DType::Int64;
    const bool isTuple = rewriter[input].value->getIf<Value::Sequence>() != nullptr;
    const NodeId tensor =
        NodeBuilder(rewriter, use.user)
            .createTensorConstant(numbers->front().getIf<double>() != nullptr ? DType::Float32 : integralDtype,
                                  isTuple ? Shape{std::ssize(*numbers)} : Shape(), *numbers);
    rewriter.setInput(use, tensor);
    if (!isKernel(rewriter[use.user]) && use.operandIndex == 0) rewriter.setType(use.user, rewriter[tensor].type);
  }
}

bool needsTensorOperands(const Node& node) {
  return getStructuralOpKind(node) == StructuralOpKind::Depend ? node.type && !node.type->isSequence()
                                                               : isDeviceKernel(node) && node.op != "Stack";
}

}  // namespace

PassList makeOperandPasses() {
  return {
      makePass("SettingsToAttributes", "settings_to_attributes",
               makeMessage("Converts the configuration operands of later releases to attributes, as in release 1.3. "
                           "This pass is specific to PassLens."),
               makeMoveToAttributesRule(
                   Argument::Role::Attribute,
                   makeMessage("a configuration argument is a constant operand, or an attribute under another name"))),
      makePass("OlderOperatorNames", "older_operator_names",
               makeMessage("Replaces an operator of another release with its equivalent in release 1.3. This pass is "
                           "specific to PassLens."),
               makeLegacyOperatorRule()),
      makePass(
          "ConvertConstInputToAttr", "convert_const_input_to_attr",
          makeMessage("Converts a constant shape, axis or type operand to an attribute."),
          makeMoveToAttributesRule(Argument::Role::Constant,
                                   makeMessage("the node has a constant operand that kernels take as an attribute"))),
      makePass("ConvertAttrToUnifyMindIR", "convert_attr_to_unify_mindir",
               makeMessage("Converts a numeric pad_mode to its name."),
               makeRule(matchAnyKernel(), {{"G2", {makeMessage("pad_mode is a number"), checkPadModeIsNumeric}}},
                        convertPadModeToString)),
      makePass(
          "ConvertConstInputToTensorInput", "convert_const_input_to_tensor_input",
          makeMessage("Converts the remaining constant numbers to tensors."),
          makeRule(
              matchCallIf(makeMessage("kernel or Depend"), needsTensorOperands, {matchVariadic("inputs")}),
              {{"G2", {makeMessage("an operand is a constant number, or a tuple of them"), checkHasNumericOperand}}},
              convertNumbersToTensors)),
  };
}

}  // namespace passlens
