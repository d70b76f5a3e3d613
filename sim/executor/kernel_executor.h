// Executes one kernel or FusionOp on the simulated device, and rounds its outputs to the types that the dump declares.
#pragma once

#include <span>

#include <absl/functional/function_ref.h>

#include "sim/executor/simulation.h"
#include "sim/runtime/device_state.h"

namespace passlens::sim {

class KernelExecutor {
 public:
  /// Computes the value of a FusionOp from its operands, by calling `runFusedMember` for each member.
  using BodyRunner = absl::FunctionRef<RuntimeValue(const std::vector<RuntimeValue>&)>;

  /// `config` and `observers` must outlive this object.
  KernelExecutor(const SimulationConfig& config, std::span<ExecutionObserver* const> observers)
      : config_(&config), observers_(observers), deviceState_(getDeviceSpec(config.device), config.seed) {}

  /// Executes the kernel or FusionOp `node` on `operands`, and lets the observers replace its outputs. On failure,
  /// records the reason and returns an unknown value.
  RuntimeValue executeNode(const Graph& graph, NodeId node, std::vector<RuntimeValue> operands,
                           std::optional<BodyRunner> runBody = {});
  /// Runs `member` of the FusionOp that is executing. Throws an `Error` on failure.
  RuntimeValue runFusedMember(const Graph& graph, NodeId member, std::vector<RuntimeValue> operands) {
    return runOperator(graph, member, std::move(operands), /*isFusedMember=*/true);
  }
  /// Records that `node` failed for `reason`, unless it has failed before, and returns an unknown value.
  RuntimeValue recordFailure(NodeId node, Message reason);

  [[nodiscard]] const DeviceState& getDeviceState() const { return deviceState_; }
  [[nodiscard]] const std::vector<NodeFailure>& getFailures() const { return failures_; }

 private:
  /// Returns the value of `node`, or `std::nullopt` if it is unsupported, has an unknown operand or fails.
  std::optional<RuntimeValue> tryRunKernel(const Graph& graph, NodeId node, const std::vector<RuntimeValue>& operands,
                                           std::optional<BodyRunner> runBody);
  /// Runs `node`, which is the current kernel or, if `isFusedMember` is set, one of its members.
  RuntimeValue runOperator(const Graph& graph, NodeId node, std::vector<RuntimeValue> operands, bool isFusedMember);
  void applyOutputReplacements(const Graph& graph, NodeId node, RuntimeValue& value);

  const SimulationConfig* config_;
  std::span<ExecutionObserver* const> observers_;
  DeviceState deviceState_;
  std::vector<NodeFailure> failures_;
  std::set<NodeId> failedNodes_;
  bool isPromotedToFloat32_ = false;  ///< Whether the current kernel is in `SimulationConfig::float32Nodes`.
};

}  // namespace passlens::sim
