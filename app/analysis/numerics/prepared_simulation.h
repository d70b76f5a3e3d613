// Prepares a step for the simulator, and runs the analyses that need several simulations.
#pragma once

#include "app/analysis/compared_step.h"
#include "app/analysis/numerics/simulation_options.h"
#include "app/analysis/numerics/tensor_dump.h"
#include "sim/executor/simulation.h"

namespace passlens {

struct PreparedSimulation {
  GraphPtr graph;
  sim::SimulationConfig config;
  std::vector<NodeId> generatedInputs;

  /// Throws an `Error` for inputs that cannot be read or do not match their parameters. Throws a
  /// `sim::MemoryBudgetError`, before any input is allocated, if the graph and `retainedBytes` together exceed
  /// `options.memoryBudget`.
  PreparedSimulation(const StepRef& stepRef, const SimulationOptions& options,
                     const std::filesystem::path& scratchDirectory, size_t retainedBytes = 0);

  [[nodiscard]] sim::SimulationResult run(const std::stop_token& stop = {}) const {
    return simulateGraph(*graph, config, stop);
  }
  /// Simulates up to `node` and returns its outputs.
  [[nodiscard]] sim::OptionalTensors computeNodeOutputs(NodeId node, const std::stop_token& stop = {}) const;
  /// Returns the largest power of two from 1 to 2^24 at which nothing overflows, or `std::nullopt` if 1 overflows.
  /// Throws an `Error` if the graph has no loss scale parameter.
  [[nodiscard]] std::optional<float> findMaxSafeLossScale(const std::stop_token& stop = {}) const;
};

/// Recovers the bodies of the FusionOps in `stepRef` from the steps that created them.
FusedBodies recoverStepFusedBodies(const StepRef& stepRef);

/// Returns the name of a parameter, or `user:operand number` for a constant.
std::string getLeafDisplayName(const Graph& graph, NodeId leaf);

}  // namespace passlens
