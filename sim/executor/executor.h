// Interprets a graph one kernel at a time. Handles calls, closures, tuples and monads, and delegates kernels to
// `KernelExecutor`.
#pragma once

#include "sim/executor/execution_plan.h"
#include "sim/executor/kernel_executor.h"
#include "sim/executor/recorders.h"
#include "sim/executor/simulation.h"

namespace passlens::sim {

/// A resumable simulation. The call stack is explicit, so a loop, which is a recursive graph, may run for any number of
/// iterations, and the kernels inside a subgraph or a graph kernel are separate steps.
class Executor {
 public:
  /// Prepares to execute `graph` with `config`, which must both outlive this object. Throws a `MemoryBudgetError` if
  /// the estimated memory exceeds the budget.
  Executor(const Graph& graph, const SimulationConfig& config);
  Executor(const Graph& graph, const SimulationConfig&& config) = delete;
  ~Executor();
  Executor(const Executor&) = delete;
  Executor(Executor&&) = delete;
  Executor& operator=(const Executor&) = delete;
  Executor& operator=(Executor&&) = delete;

  /// Executes up to and including the next kernel or FusionOp and returns it, even if it failed. Returns an invalid id
  /// if the simulation finishes first. Throws an `Error` if the call limit is exceeded. Throws `Canceled` if
  /// `stopToken` is requested, after which the simulation can be resumed.
  NodeId step(const std::stop_token& stopToken = {});
  [[nodiscard]] bool isFinished() const { return stack_.empty(); }
  [[nodiscard]] const DeviceState& getDeviceState() const { return kernelExecutor_.getDeviceState(); }

  /// Returns the result of the simulation, which must be finished. Throws an `Error` if
  /// `SimulationConfig::stopAfterNode` was never executed.
  [[nodiscard]] SimulationResult takeResult() &&;

 private:
  struct StackEntry {
    std::shared_ptr<Frame> frame;
    size_t instructionIndex = 0;
  };

  std::vector<RuntimeValue> bindEntryArguments();
  /// Returns the value of the constant or input `id`.
  RuntimeValue evaluateLeaf(NodeId id);
  RuntimeValue getNodeValue(NodeId id);
  /// Returns the operand values of `instruction`, and releases the slots that no later instruction reads.
  std::vector<RuntimeValue> takeOperandValues(const ExecutionPlan::Instruction& instruction);
  void pushFrame(const Closure& closure, const std::vector<RuntimeValue>& arguments);

  [[nodiscard]] const ExecutionPlan::Instruction& getCurrentInstruction() const;
  /// Executes the current instruction. Returns its node if that is a kernel or FusionOp, otherwise an invalid id.
  NodeId executeInstruction();
  RuntimeValue executeKernel(NodeId node, std::vector<RuntimeValue> operands);
  /// Runs the subgraph of a FusionOp to its end. Its members form one kernel, so they are not separate steps.
  RuntimeValue runFusedBody(const Closure& body, const std::vector<RuntimeValue>& arguments);
  /// Applies the callee of the `call` or `Partial` node `call`. Returns `std::nullopt` if it pushed a frame, whose
  /// return completes the instruction.
  std::optional<RuntimeValue> applyCallee(const Node& call, std::vector<RuntimeValue> operands);
  /// Stores `value` as the value of the current instruction and advances, popping every frame that returns it.
  void completeInstruction(const RuntimeValue& value);

  std::optional<Graph> graphWithBodies_;  ///< The given graph with a subgraph for each FusionOp, if it has any.
  const Graph* graph_;
  const SimulationConfig* config_;
  ExecutionPlan plan_;
  SimulationResult result_;
  TraceRecorder traceRecorder_;
  OutputRecorder outputRecorder_;
  std::vector<ExecutionObserver*> observers_;  ///< The two recorders, then `SimulationConfig::observers`.
  KernelExecutor kernelExecutor_;

  std::vector<StackEntry> stack_;
  std::vector<std::weak_ptr<Frame>> capturedFrames_;
  std::map<NodeId, RuntimeValue> inputs_;
  std::map<NodeId, BufferPtr> weights_;
  /// Before release 1.2, no dependency orders the reads of a weight before its update, and a dump may list them after
  /// it.
  std::map<NodeId, RuntimeValue> initialWeights_;
  int64_t callCount_ = 0;
  bool hasReachedStopNode_ = false;
};

}  // namespace passlens::sim
