// Defines the hooks through which tracing, comparison and debugging attach to an `Executor`.
#pragma once

#include "sim/runtime/kernel_execution.h"
#include "sim/runtime/runtime_value.h"

namespace passlens::sim {

/// Receives the events of a simulation, like MLIR's `PassInstrumentation`. For one node, the hooks are called in the
/// order in which they are declared. A node in a subgraph is reported once for each call of that subgraph. An
/// `Error` from any hook except `runAfterNode` is recorded as a failure of the node.
class ExecutionObserver {
 public:
  ExecutionObserver() = default;
  virtual ~ExecutionObserver() = default;
  ExecutionObserver(const ExecutionObserver&) = delete;
  ExecutionObserver(ExecutionObserver&&) = delete;
  ExecutionObserver& operator=(const ExecutionObserver&) = delete;
  ExecutionObserver& operator=(ExecutionObserver&&) = delete;

  /// Called before a kernel or FusionOp executes. Not called if it is unsupported or has an unknown operand.
  virtual void runBeforeKernel(NodeId /*node*/) {}
  /// Called once for each call of `runBeforeKernel`, even if the kernel fails.
  virtual void runAfterKernel(const KernelExecution& /*execution*/) {}

  /// Returns true if the executor must call `replaceOutput`. Override both or neither.
  [[nodiscard]] virtual bool canReplaceOutputs() const { return false; }
  /// Returns the tensor that the users of a kernel's output read instead of `computed`, or `std::nullopt` to keep it.
  /// `computed` is null if the output could not be computed.
  virtual std::optional<Tensor> replaceOutput(NodeId /*node*/, size_t /*outputIndex*/, const Tensor* /*computed*/) {
    return std::nullopt;
  }

  /// Called with the final value of every call node, including structural operators and nodes that failed.
  virtual void runAfterNode(NodeId /*node*/, const RuntimeValue& /*value*/) {}
};

}  // namespace passlens::sim
