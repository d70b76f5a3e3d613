// Holds the state of the simulated device: the float-status flag, and the overflows and assumptions recorded so far.
#pragma once

#include "sim/device/device.h"
#include "sim/device/device_spec.h"
#include "sim/runtime/kernel_execution.h"
#include "sim/runtime/runtime_value.h"

namespace passlens::sim {

/// A kernel consists of one operator, or of several if it is a FusionOp. Each operator records at most one `Overflow`.
class DeviceState {
 public:
  /// `spec` must outlive this object.
  DeviceState(const DeviceSpec& spec, uint64_t seed) : spec_(&spec), seed_(seed) {}

  // Called by kernels.

  [[nodiscard]] const DeviceSpec& getSpec() const { return *spec_; }
  [[nodiscard]] uint64_t getSeed() const { return seed_; }
  /// Rounds `exact` to `dtype` and returns it. If any element is then not finite, records an overflow with `cause` and,
  /// on a saturating device, saturates the result.
  Tensor roundAndCheckOverflow(Tensor exact, const DType& dtype, Overflow::Cause cause);
  /// Assigns `value`, rounded and checked for overflow, to `buffer` and to the weight that `buffer` aliases.
  void writeBuffer(Buffer& buffer, const Tensor& value);
  /// Records `assumption` unless one with the same format string is already recorded.
  void recordAssumption(Message assumption);
  /// Returns the float-status flag, and records that the current kernel reads it.
  bool readFloatStatus();
  /// Clears the float-status flag, and records that the current kernel clears it.
  void clearFloatStatus();

  // Called by the executor.

  /// Starts the record of the kernel `node`.
  void beginKernel(NodeId node);
  /// Starts an operator of the current kernel. `fusedOperator` is its name inside a FusionOp, and is otherwise empty.
  void beginOperator(std::string_view fusedOperator, bool hasTaintedInput);
  /// Returns a buffer for `roundedTensor`, an output of the current operator, and records its range utilization.
  BufferPtr makeOutputBuffer(Tensor roundedTensor);
  /// Ends the current kernel and returns its record.
  KernelExecution endKernel();

  [[nodiscard]] bool isFloatStatusSet() const { return floatStatusFlag_; }
  [[nodiscard]] const std::vector<Overflow>& getOverflows() const { return overflows_; }
  [[nodiscard]] const std::vector<Message>& getAssumptions() const { return assumptions_; }

 private:
  struct OperatorState {
    std::string_view fusedOperator;
    bool hasTaintedInput = false;
    bool hasOverflowed = false;
  };

  const DeviceSpec* spec_;
  uint64_t seed_;
  bool floatStatusFlag_ = false;
  std::vector<Overflow> overflows_;
  std::vector<Message> assumptions_;
  size_t completedKernelCount_ = 0;
  KernelExecution currentKernel_;
  OperatorState currentOperator_;
};

}  // namespace passlens::sim
