#include "sim/executor/kernel_executor.h"

#include <algorithm>

#include "core/ops/arguments.h"
#include "core/ops/operators.h"
#include "core/ops/ports.h"
#include "sim/kernels/kernel_registry.h"

namespace passlens::sim {
namespace {

bool hasFlaggedBuffer(const std::vector<RuntimeValue>& values, bool Buffer::* flagMember) {
  return std::ranges::any_of(values, [flagMember](const RuntimeValue& value) {
    return std::ranges::any_of(value.collectBuffers(),
                               [flagMember](const BufferPtr& buffer) { return (*buffer).*flagMember; });
  });
}

BufferPtr findAliasedWeight(const RuntimeValue& value) {
  const auto* buffer = value.getIf<BufferPtr>();
  if (buffer == nullptr) return nullptr;
  return (*buffer)->isWeight ? *buffer : (*buffer)->aliasedWeight;
}

/// Marks as unknown every weight among `operands` that the failed `call` would have updated.
void invalidateWrittenWeights(const Node& call, const std::vector<RuntimeValue>& operands, bool hasMonad) {
  for (size_t operandIndex = 0; operandIndex < operands.size(); ++operandIndex) {
    const BufferPtr weight = findAliasedWeight(operands[operandIndex]);
    if (weight && mayWriteOperand(call, operandIndex, operands.size(), hasMonad)) weight->isUnknown = true;
  }
}

Message makeUnsupportedOperatorMessage(const Node& call) {
  return makeMessage("operator %1 is not supported by the simulator", call.op);
}

/// Reshapes `result` to the shape that the dump declares for `port`, because the compiler reshapes implicitly around
/// kernels. Throws an `Error` if a floating-point result has a different element count.
Tensor reshapeToDeclaredShape(Tensor result, const PortTypes& port) {
  const auto count = port.host != nullptr && port.host->shape ? computeElementCount(*port.host->shape) : std::nullopt;
  if (count == result.getElementCount()) return result.reshape(*port.host->shape);
  // A bit mask does not match its declared shape, and early releases print an unknown shape as that of a scalar.
  if (count && result.isFloatingPoint() && !port.host->shape->empty())
    throw Error(makeMessage("output shape mismatch: the dump declares %2, got (%1)", formatShape(result.getShape()),
                            formatType(*port.host)));
  return result;
}

Overflow::Cause getOverflowCause(Kernel::Unit unit) {
  if (unit == Kernel::Unit::Cube) return Overflow::Cause::Cube;
  return unit == Kernel::Unit::Vector ? Overflow::Cause::Arithmetic : Overflow::Cause::Conversion;
}

}  // namespace

RuntimeValue KernelExecutor::recordFailure(NodeId node, Message reason) {
  if (failedNodes_.insert(node).second) failures_.push_back({node, std::move(reason)});
  return RuntimeValue::makeUnknown();
}

RuntimeValue KernelExecutor::executeNode(const Graph& graph, NodeId node, std::vector<RuntimeValue> operands,
                                         std::optional<BodyRunner> runBody) {
  const bool hasMonad = std::erase_if(operands, [](const RuntimeValue& operand) {
                          return operand.getIf<RuntimeValue::Monad>() != nullptr;
                        }) > 0;
  std::optional<RuntimeValue> computed = tryRunKernel(graph, node, operands, runBody);
  if (!computed) invalidateWrittenWeights(graph[node], operands, hasMonad);
  RuntimeValue value = computed ? std::move(*computed) : RuntimeValue::makeUnknown();
  applyOutputReplacements(graph, node, value);
  return value;
}

std::optional<RuntimeValue> KernelExecutor::tryRunKernel(const Graph& graph, NodeId node,
                                                         const std::vector<RuntimeValue>& operands,
                                                         std::optional<BodyRunner> runBody) {
  const Node& call = graph[node];
  if (!runBody && isFusion(call)) {
    recordFailure(
        node,
        makeMessage("the members of the FusionOp are unknown; open the run that includes the step before the fusion"));
    return std::nullopt;
  }
  if (!runBody && findKernel(call.op) == nullptr) {
    recordFailure(node, makeUnsupportedOperatorMessage(call));
    return std::nullopt;
  }
  if (hasFlaggedBuffer(operands, &Buffer::isUnknown)) return std::nullopt;

  for (ExecutionObserver* observer : observers_) observer->runBeforeKernel(node);
  deviceState_.beginKernel(node);
  isPromotedToFloat32_ = config_->float32Nodes.contains(node);
  std::optional<RuntimeValue> value;
  try {
    value = runBody ? (*runBody)(operands) : runOperator(graph, node, operands, /*isFusedMember=*/false);
  } catch (const Error& error) {
    recordFailure(node, error.getDiagnostic().cause);
  }
  const KernelExecution execution = deviceState_.endKernel();
  for (ExecutionObserver* observer : observers_) observer->runAfterKernel(execution);
  return value;
}

RuntimeValue KernelExecutor::runOperator(const Graph& graph, NodeId node, std::vector<RuntimeValue> operands,
                                         bool isFusedMember) {
  const Node& call = graph[node];
  const Kernel* kernel = findKernel(call.op);
  if (kernel == nullptr) throw Error(makeUnsupportedOperatorMessage(call));
  const bool hasTaintedInput = hasFlaggedBuffer(operands, &Buffer::isTainted);
  deviceState_.beginOperator(isFusedMember ? std::string_view(call.op) : std::string_view(), hasTaintedInput);
  const std::optional<size_t> aliasedIndex = findAliasedOperand(call);
  const BufferPtr weight =
      aliasedIndex && *aliasedIndex < operands.size() ? findAliasedWeight(operands[*aliasedIndex]) : nullptr;
  const std::vector<PortTypes> ports = getOutputPortTypes(graph, node);
  const auto resolveOutputDtype = [&](size_t outputIndex, const DType& defaultDtype) -> DType {
    DType declaredDtype = outputIndex < ports.size() ? ports[outputIndex].getEffectiveDtype() : DType();
    if (!declaredDtype.isNumeric()) return defaultDtype;
    if (declaredDtype == DType::Float64) deviceState_.recordAssumption(makeMessage("Float64 is computed in float32."));
    if (isPromotedToFloat32_ && declaredDtype.isFloatingPoint()) return DType::Float32;
    return declaredDtype;
  };

  Tensors results = kernel
                        ->compute(KernelContext(deviceState_, graph, node, std::move(operands),
                                                resolveOutputDtype(0, DType::Float32)))
                        .tensors;
  RuntimeValue::Sequence outputs;
  for (size_t i = 0; i < results.size(); ++i) {
    const DType dtype = resolveOutputDtype(i, results[i].getDtype());
    Tensor result = i < ports.size() ? reshapeToDeclaredShape(std::move(results[i]), ports[i]) : results[i];
    results[i] = {};
    const bool skipsOverflowCheck =
        kernel->unit >= Kernel::Unit::Copy &&
        (dtype == result.getDtype() || (kernel->unit == Kernel::Unit::Copy && hasTaintedInput));
    outputs.push_back({deviceState_.makeOutputBuffer(
        skipsOverflowCheck
            ? roundToDtype(std::move(result), dtype)
            : deviceState_.roundAndCheckOverflow(std::move(result), dtype, getOverflowCause(kernel->unit)))});
  }
  if (weight && !outputs.empty() && outputs[0].toTensor().getElementCount() == weight->tensor.getElementCount())
    outputs[0].collectBuffers()[0]->aliasedWeight = weight;
  if (call.type ? call.type->isAnySequence() : outputs.size() > 1) {
    outputs.resize(std::max(outputs.size(), ports.size()), RuntimeValue::makeUnknown());
    return {std::move(outputs)};
  }
  return outputs.empty() ? RuntimeValue() : std::move(outputs[0]);
}

void KernelExecutor::applyOutputReplacements(const Graph& graph, NodeId node, RuntimeValue& value) {
  for (ExecutionObserver* observer : observers_) {
    if (!observer->canReplaceOutputs()) continue;
    // Each element of an unknown tuple needs its own buffer, because it is replaced separately.
    if (const TypePtr& type = graph[node].type; value.isUnknown() && type && type->isSequence()) {
      RuntimeValue::Sequence unknowns(type->elements.size());
      std::ranges::generate(unknowns, RuntimeValue::makeUnknown);
      value = {std::move(unknowns)};
    }
    for (size_t outputIndex = 0; const BufferPtr& buffer : value.collectBuffers()) {
      const auto replacement =
          observer->replaceOutput(node, outputIndex++, buffer->isUnknown ? nullptr : &buffer->tensor);
      if (!replacement) continue;
      if (buffer->isUnknown)
        deviceState_.recordAssumption(
            makeMessage("Outputs that the simulator cannot compute are read from the device's tensor dump."));
      *buffer = {.tensor = *replacement, .aliasedWeight = buffer->aliasedWeight, .isTainted = !isFinite(*replacement)};
    }
  }
}

}  // namespace passlens::sim
