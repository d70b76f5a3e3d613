// The simulation of the current step, and the user's position in its execution order.
#pragma once

#include "app/analysis/numerics/prepared_simulation.h"
#include "app/gui/sessions/step_session.h"

namespace passlens {

struct CompletedSimulation {
  PreparedSimulation prepared;
  sim::SimulationResult result;
};

using CompletedSimulationPtr = std::shared_ptr<const CompletedSimulation>;

class SimulationSession : public QObject {
  Q_OBJECT

 public:
  SimulationSession(JobRegistry& jobs, StepSession& steps);

  /// Returns null until the current step has been simulated.
  [[nodiscard]] const CompletedSimulationPtr& getCompletedSimulation() const { return completed_; }
  /// Returns the number of kernels in the trace that are shown as executed.
  [[nodiscard]] size_t getExecutedKernelCount() const { return executedKernelCount_; }
  [[nodiscard]] const SimulationOptions& getOptions() const { return options_; }
  /// These two return the current step's graph and its selected node, or null and an invalid id while a single match is
  /// shown.
  [[nodiscard]] const GraphPtr& getGraph() const { return graph_; }
  [[nodiscard]] NodeId getSelectedNode() const;
  [[nodiscard]] EntryId findEntry(NodeId node) const;
  Job& getJob() { return job_; }

  /// Sets `options`, and simulates again if the step has been simulated. The device, the seed and the input files
  /// persist across steps.
  void setOptions(SimulationOptions options);
  /// Runs to the end or, if `breaksOnOverflow` is true, to the next kernel that is the source of an overflow.
  void runSimulation(bool breaksOnOverflow);
  void runToNode(NodeId node);
  void stepByKernels(int kernelOffset);
  /// Makes the kernel at `executionIndex` the last executed kernel and selects its node.
  void moveToExecution(size_t executionIndex);
  void showNode(NodeId node);
  void findLossScale();

 Q_SIGNALS:
  void changed();
  void lossScaleFound(std::optional<float> scale);
  void failed(const passlens::Diagnostic& diagnostic);

 private:
  void handleViewStateChange();
  /// Calls `callback` immediately if the step has been simulated; otherwise simulates it first.
  void runAfterSimulation(const std::function<void()>& callback);

  StepSession* steps_;
  GraphPtr graph_;
  SimulationOptions options_;
  CompletedSimulationPtr completed_;
  size_t executedKernelCount_ = 0;
  Job job_;
};

}  // namespace passlens
