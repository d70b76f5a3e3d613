#include "core/ops/arguments.h"

#include <algorithm>
#include <array>

#include "core/ops/attributes.h"
#include "core/ops/operators.h"

namespace passlens {
namespace {

using Role = OpParameter::Role;

/// Substrings of the names of operators that update weights. Dumps without monads give no other evidence for an
/// operator that has no schema.
constexpr auto kUpdateKeywords =
    std::to_array<std::string_view>({"Apply", "Adam", "Momentum", "Lamb", "SGD", "Assign", "BNTrainingUpdate"});

/// Returns the attribute of `call` that can supply `parameter`, or null.
const Value* findParameterAttribute(const Node& call, const OpParameter& parameter) {
  if (parameter.role != Role::DataOrAttribute && parameter.role != Role::Attribute && parameter.role != Role::Constant)
    return nullptr;
  for (const std::string_view key : {parameter.name, parameter.key, parameter.aliases[0], parameter.aliases[1]}) {
    if (const Value* value = key.empty() ? nullptr : call.findAttribute(key)) return value;
  }
  return nullptr;
}

bool hasWrittenParameter(const OpSchema& schema) {
  return std::ranges::contains(schema.parameters, Role::Written, &OpParameter::role);
}

/// Returns true if the operator `op` may update any of its operands in place.
bool mayWriteAnyOperand(std::string_view op) {
  const OpSchema* schema = findOpSchema(op);
  if (schema != nullptr)
    return hasWrittenParameter(*schema) ||
           (schema->category == OpCategory::Optimizer && std::empty(schema->parameters));
  return std::ranges::any_of(kUpdateKeywords, [op](std::string_view keyword) { return op.contains(keyword); });
}

}  // namespace

std::vector<Argument> bindArguments(const Node& call, size_t operandCount) {
  const OpSchema* schema = findOpSchema(call.op);
  if (schema == nullptr) return {};
  const std::span<const OpParameter> parameters = schema->getParameters(operandCount);
  const bool isVariadic = !parameters.empty() && parameters.front().role == Role::Variadic;
  const bool isLongestForm = !isVariadic && operandCount >= parameters.size();

  // In a shorter signature, bind every `Role::Attribute` parameter that has an attribute, then bind other parameters to
  // attributes from last to first until the operands suffice.
  std::vector<Argument> arguments(parameters.size());
  size_t expectedOperandCount = parameters.size() - (isVariadic ? 1 : 0);
  for (size_t i = parameters.size(); i-- > 0;) {
    const OpParameter& parameter = parameters[i];
    arguments[i] = {.name = parameter.name, .key = parameter.key, .role = parameter.role};
    if (isLongestForm || (expectedOperandCount <= operandCount && parameter.role != Role::Attribute)) continue;
    arguments[i].attribute = findParameterAttribute(call, parameter);
    expectedOperandCount -= arguments[i].attribute != nullptr ? 1 : 0;
  }
  size_t operandIndex = 0;
  for (Argument& argument : arguments) {
    if (argument.role == Role::Variadic) {
      operandIndex = operandCount - std::min(expectedOperandCount, operandCount);
      if (operandIndex > 0) argument.operandIndex = 0;
    } else if (argument.attribute == nullptr && operandIndex < operandCount) {
      argument.operandIndex = operandIndex++;
    }
  }
  return arguments;
}

bool mayWriteOperand(const Node& call, size_t operandIndex, size_t operandCount, bool hasMonad) {
  // The operands of a fused node do not correspond to the parameters of a schema.
  if (const auto members = getFusedOperators(call.op); !members.empty())
    return hasMonad || std::ranges::any_of(members, mayWriteAnyOperand);
  const OpSchema* schema = findOpSchema(call.op);
  if (schema == nullptr || !hasWrittenParameter(*schema) || isFusion(call))
    return hasMonad || mayWriteAnyOperand(call.op);

  // A release that passes the condition as an operand also passes a monad if the condition is true.
  if (!hasMonad && !schema->writeCondition.empty() && !isAttributeTrue(call, schema->writeCondition)) return false;
  return std::ranges::any_of(bindArguments(call, operandCount), [operandIndex](const Argument& argument) {
    return argument.role == Role::Written && argument.operandIndex == operandIndex;
  });
}

std::optional<size_t> findAliasedOperand(const Node& call) {
  const OpSchema* schema = findOpSchema(call.op);
  if (schema == nullptr) return {};
  const auto* parameter = std::ranges::find(schema->parameters, Role::Aliased, &OpParameter::role);
  if (parameter == schema->parameters.end()) return {};
  return static_cast<size_t>(parameter - schema->parameters.begin());
}

}  // namespace passlens
