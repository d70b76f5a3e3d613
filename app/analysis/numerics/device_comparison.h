// Compares a device's tensor dump with the simulator, node by node.
//
// Each kernel is simulated on the device's own inputs where they were dumped, so errors do not propagate downstream.
#pragma once

#include "app/analysis/numerics/prepared_simulation.h"
#include "sim/metrics/statistics.h"

namespace passlens {

struct NodeComparison {
  NodeId node;
  size_t outputIndex = 0;
  /// The device's output against the simulator's. `std::nullopt` if NaNs or infinities are at different positions.
  std::optional<sim::AccuracyMetrics> metrics;

  [[nodiscard]] bool isWithinThresholds() const { return metrics && metrics->isWithinTolerance(); }
};

struct DeviceComparison {
  std::vector<NodeComparison> nodeComparisons;  ///< In simulation order.
  /// Dumped outputs that were not compared, such as those that depend on a generated input.
  size_t skippedOutputCount = 0;
  std::vector<Diagnostic> diagnostics;

  /// Returns the first comparison that fails the thresholds, or null if all pass.
  [[nodiscard]] const NodeComparison* findFirstMismatch() const;
};

DeviceComparison compareWithDevice(const StepRef& stepRef, SimulationOptions simulationOptions,
                                   const TensorDump& tensorDump, const std::filesystem::path& scratchDirectory,
                                   const std::stop_token& stop = {});

}  // namespace passlens
