#include "sim/runtime/device_state.h"

#include <algorithm>
#include <utility>

namespace passlens::sim {

Tensor DeviceState::roundAndCheckOverflow(Tensor exact, const DType& dtype, Overflow::Cause cause) {
  Tensor result = roundToDtype(std::move(exact), dtype);
  if (isFinite(result)) return result;
  const NonFiniteSummary nonFinite = findNonFinite(result);
  if (std::exchange(currentOperator_.hasOverflowed, true)) {
    overflows_.back().elementCount += nonFinite.count;
  } else {
    overflows_.push_back({.traceIndex = completedKernelCount_,
                          .node = currentKernel_.node,
                          .fusedOperator = std::string(currentOperator_.fusedOperator),
                          .cause = nonFinite.isFirstNan ? Overflow::Cause::Invalid : cause,
                          .dtype = result.getDtype(),
                          .elementCount = nonFinite.count,
                          .firstPosition = unravelIndex(nonFinite.firstIndex, result.getShape()),
                          .isSource = !currentOperator_.hasTaintedInput});
  }
  floatStatusFlag_ |= spec_->flagsPropagatedOverflow || !currentOperator_.hasTaintedInput;
  return spec_->saturatesOnOverflow ? saturateTensor(result) : result;
}

void DeviceState::writeBuffer(Buffer& buffer, const Tensor& value) {
  buffer.tensor = roundAndCheckOverflow(value.reshape(buffer.tensor.getShape()), buffer.tensor.getDtype(),
                                        Overflow::Cause::Arithmetic);
  buffer.isTainted = currentOperator_.hasOverflowed;
  if (buffer.aliasedWeight) writeBuffer(*buffer.aliasedWeight, buffer.tensor);
}

void DeviceState::recordAssumption(Message assumption) {
  if (!std::ranges::contains(assumptions_, assumption.formatString, &Message::formatString))
    assumptions_.push_back(std::move(assumption));
}

bool DeviceState::readFloatStatus() {
  currentKernel_.flagAccess = KernelExecution::FlagAccess::Read;
  return floatStatusFlag_;
}

void DeviceState::clearFloatStatus() {
  currentKernel_.flagAccess = KernelExecution::FlagAccess::Clear;
  floatStatusFlag_ = false;
}

void DeviceState::beginKernel(NodeId node) { currentKernel_ = {.node = node}; }

void DeviceState::beginOperator(std::string_view fusedOperator, bool hasTaintedInput) {
  currentOperator_ = {.fusedOperator = fusedOperator, .hasTaintedInput = hasTaintedInput};
}

BufferPtr DeviceState::makeOutputBuffer(Tensor roundedTensor) {
  bool isTainted = !isFinite(roundedTensor);
  if (roundedTensor.isFloatingPoint()) {
    const float utilization =
        roundedTensor.getMaxAbs().value_or(0) / getFloatSemantics(roundedTensor.getDtype()).maxValue;
    // The comparison also maps NaN to 1.
    currentKernel_.rangeUtilization = std::max(currentKernel_.rangeUtilization, utilization < 1 ? utilization : 1);
    // A saturated value is indistinguishable from a valid one, so the taint propagates while values stay at the dtype's
    // maximum.
    isTainted |= currentOperator_.hasOverflowed || (utilization >= 1 && currentOperator_.hasTaintedInput);
  }
  return std::make_shared<Buffer>(Buffer{.tensor = std::move(roundedTensor), .isTainted = isTainted});
}

KernelExecution DeviceState::endKernel() {
  ++completedKernelCount_;
  currentKernel_.floatStatusFlag = floatStatusFlag_;
  return currentKernel_;
}

}  // namespace passlens::sim
