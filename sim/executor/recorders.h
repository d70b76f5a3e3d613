// Defines the observers that fill in the trace and the retained outputs of a `SimulationResult`.
#pragma once

#include "sim/executor/simulation.h"

namespace passlens::sim {

/// Appends each kernel execution to `SimulationResult::trace` and indexes it in `SimulationResult::flagAccesses`.
class TraceRecorder final : public ExecutionObserver {
 public:
  explicit TraceRecorder(SimulationResult& result) : result_(&result) {}

  void runAfterKernel(const KernelExecution& execution) override;

 private:
  SimulationResult* result_;
};

/// Stores the first value of each node in `SimulationResult::retainedOutputs` until the kernel outputs among them reach
/// `maxRetainedBytes`.
class OutputRecorder final : public ExecutionObserver {
 public:
  OutputRecorder(const Graph& graph, size_t maxRetainedBytes, SimulationResult& result)
      : graph_(&graph), maxRetainedBytes_(maxRetainedBytes), result_(&result) {}

  void runAfterNode(NodeId node, const RuntimeValue& value) override;

 private:
  const Graph* graph_;
  size_t maxRetainedBytes_;
  SimulationResult* result_;
  size_t retainedBytes_ = 0;
};

}  // namespace passlens::sim
