#include "sim/runtime/kernel_context.h"

#include <algorithm>

#include <absl/strings/ascii.h>

#include "core/ops/ports.h"
#include "core/support/strings.h"

namespace passlens::sim {
namespace {

/// Returns `value` as a tensor. Throws an `Error` that names the argument `name` if `value` is None.
Tensor convertArgument(const RuntimeValue& value, std::string_view name) {
  if (value.isNone()) throw Error(makeMessage("missing operand or attribute %1", name));
  return value.toTensor();
}

}  // namespace

KernelContext::KernelContext(DeviceState& deviceState, const Graph& graph, NodeId node,
                             std::vector<RuntimeValue> operands, DType outputDtype)
    : deviceState_(&deviceState),
      graph_(&graph),
      node_(node),
      operands_(std::move(operands)),
      outputDtype_(std::move(outputDtype)),
      arguments_(bindArguments(graph[node], operands_.size())) {}

std::optional<Shape> KernelContext::findDeclaredShape(size_t outputIndex) const {
  const std::vector<PortTypes> ports = getOutputPortTypes(*graph_, node_);
  const Type* type = outputIndex < ports.size() ? ports[outputIndex].host : nullptr;
  return type != nullptr && type->shape && computeElementCount(*type->shape) ? type->shape : std::nullopt;
}

DType KernelContext::getDeclaredDtype(size_t outputIndex) const {
  const std::vector<PortTypes> ports = getOutputPortTypes(*graph_, node_);
  return outputIndex < ports.size() && ports[outputIndex].host != nullptr ? ports[outputIndex].host->dtype : DType();
}

std::optional<size_t> KernelContext::findOperandIndex(std::string_view name) const {
  const auto argument = std::ranges::find(arguments_, name, &Argument::name);
  return argument != arguments_.end() ? argument->operandIndex : std::nullopt;
}

RuntimeValue KernelContext::findArgument(std::string_view name) const {
  const auto argument = std::ranges::find(arguments_, name, &Argument::name);
  const bool isParameter = argument != arguments_.end();
  if (isParameter && argument->operandIndex) return operands_[*argument->operandIndex];
  const Value* attribute =
      isParameter && argument->attribute != nullptr ? argument->attribute : getNode().findAttribute(name);
  return attribute != nullptr ? RuntimeValue::fromConstant(*attribute) : RuntimeValue();
}

Tensor KernelContext::getTensor(std::string_view name) const { return convertArgument(findArgument(name), name); }

int64_t KernelContext::getInt(std::string_view name, std::optional<int64_t> defaultValue) const {
  const RuntimeValue value = findArgument(name);
  if (defaultValue && value.isNone()) return *defaultValue;
  return convertArgument(value, name).reshape({}).toIntegerVector().front();
}

float KernelContext::getFloat(std::string_view name, std::optional<float> defaultValue) const {
  const RuntimeValue value = findArgument(name);
  if (defaultValue && value.isNone()) return *defaultValue;
  return static_cast<float>(convertArgument(value, name).getElement(0));
}

int64_t KernelContext::getEnum(std::string_view name, std::string_view enumeratorNames, int64_t defaultValue) const {
  const RuntimeValue found = findArgument(name);
  const auto* enumeratorName = found.getIf<std::string>();
  if (enumeratorName == nullptr) return getInt(name, defaultValue);
  const std::vector<std::string_view> enumerators = splitString(enumeratorNames, ' ');
  const auto match = std::ranges::find(enumerators, absl::AsciiStrToUpper(*enumeratorName));
  if (match == enumerators.end()) throw Error(makeMessage("unsupported value for %1: %2", name, *enumeratorName));
  return match - enumerators.begin();
}

Tensors KernelContext::getVariadicTensors(std::string_view name) const {
  if (!findOperandIndex(name)) return {};
  const auto trailingOperandCount = std::ranges::count_if(arguments_, [](const Argument& argument) {
    return argument.role != Argument::Role::Variadic && argument.operandIndex;
  });
  return RuntimeValue{RuntimeValue::Sequence(operands_.begin(), operands_.end() - trailingOperandCount)}
      .collectTensors();
}

const Node* KernelContext::findOperandNode(std::string_view name) const {
  const std::optional<size_t> operandIndex = findOperandIndex(name);
  const std::span<const Operand> inputs = getNode().getInputs();
  if (!operandIndex || *operandIndex >= inputs.size()) return nullptr;
  const NodeId producer = inputs[*operandIndex].node;
  return producer ? &(*graph_)[producer] : nullptr;
}

Tensor KernelContext::updateOperand(std::string_view name, const Tensor& value) const {
  const auto argument = std::ranges::find(arguments_, name, &Argument::name);
  const auto* buffer =
      argument != arguments_.end() && argument->role == Argument::Role::Written && argument->operandIndex
          ? operands_[*argument->operandIndex].getIf<BufferPtr>()
          : nullptr;
  if (buffer == nullptr) throw Error(makeMessage("operand %1 is not an assignable tensor", name));
  deviceState_->writeBuffer(**buffer, value.getElementCount() == (*buffer)->tensor.getElementCount()
                                          ? value
                                          : broadcastTensor(value, (*buffer)->tensor.getShape()));
  return (*buffer)->tensor;
}

Tensor KernelContext::toCubeOperand(const Tensor& operand, bool allowsHf32) const {
  if (operand.getDtype() != DType::Float32) return operand.toFloat();
  const CubePrecision precision = deviceState_->getSpec().cubePrecision;
  if (precision == CubePrecision::Float16) {
    deviceState_->recordAssumption(
        makeMessage("The cube unit of the 910 does not support float32, so its operands are rounded to float16."));
    return deviceState_->roundAndCheckOverflow(operand, DType::Float16, Overflow::Cause::CubeOperand);
  }
  if (precision == CubePrecision::Float32 || !allowsHf32) return operand;
  deviceState_->recordAssumption(makeMessage(
      "The operands of a float32 convolution are rounded to HF32, which is assumed to have 11 fraction bits."));
  return roundToDtype(operand, kHf32Semantics);
}

}  // namespace passlens::sim
