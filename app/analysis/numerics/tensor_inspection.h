// Collects the data that the Tensor panel shows for one output of a node.
#pragma once

#include "app/analysis/numerics/prepared_simulation.h"
#include "sim/device/device_layout.h"
#include "sim/metrics/statistics.h"

namespace passlens {

struct TensorInspection {
  NodeId node;
  size_t outputCount = 0;  ///< The number of outputs of `node`.
  size_t outputIndex = 0;
  sim::Tensor tensor;
  sim::Statistics statistics;
  bool isGenerated = false;

  Format format;  ///< The device format; empty if the tensor is in host order.
  /// `std::nullopt` in host order, or if the dump's device shape is inconsistent with `format`.
  std::optional<sim::DeviceLayout> layout;
  sim::Integers hostIndices;
};

/// Inspects output `outputIndex` of `node`, and recomputes it if `simulationResult` did not retain it. Throws an
/// `Error` with the reason if there is no such tensor.
TensorInspection inspectTensor(const PreparedSimulation& preparedSimulation,
                               const sim::SimulationResult& simulationResult, NodeId node, size_t outputIndex,
                               const std::stop_token& stop = {});

/// Inspects the tensor in `tensorDump`. Throws an `Error` if its elements were not dumped.
TensorInspection inspectTensor(const TensorDump& tensorDump, NodeId node, size_t outputIndex);

}  // namespace passlens
