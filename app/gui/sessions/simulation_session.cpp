#include "app/gui/sessions/simulation_session.h"

#include <algorithm>

#include "app/platform/directories.h"
#include "core/support/memory_limit.h"
#include "sim/tensor/memory_pool.h"

namespace passlens {

SimulationSession::SimulationSession(JobRegistry& jobs, StepSession& steps)
    : steps_(&steps), job_(jobs, JobPriority::Analysis) {
  job_.setErrorHandler([this](const Diagnostic& diagnostic) { Q_EMIT failed(diagnostic); });
  connect(&steps, &StepSession::viewStateChanged, this, &SimulationSession::handleViewStateChange);
}

void SimulationSession::handleViewStateChange() {
  const ViewState* viewState = steps_->getViewState();
  const GraphPtr currentGraph =
      viewState != nullptr && !viewState->isSingleMatch ? viewState->step.getDiff().getGraphPtr(Side::After) : nullptr;
  if (currentGraph != graph_) {
    job_.cancel();
    graph_ = currentGraph;
    completed_ = nullptr;
    executedKernelCount_ = 0;
    options_ = options_.getGraphIndependentOptions();
    sim::releasePooledMemory();
  }
  Q_EMIT changed();
}

NodeId SimulationSession::getSelectedNode() const {
  return graph_ && steps_->getSelection() ? steps_->getViewState()->step.getDiff()[steps_->getSelection()].node.after
                                          : NodeId();
}

EntryId SimulationSession::findEntry(NodeId node) const {
  return graph_ ? steps_->getViewState()->step.getDiff().findEntry(Side::After, node) : EntryId();
}

void SimulationSession::setOptions(SimulationOptions options) {
  options_ = std::move(options);
  const bool wasRun = completed_ || job_.isRunning();
  completed_ = nullptr;
  executedKernelCount_ = 0;
  Q_EMIT changed();
  if (wasRun) runSimulation(false);
}

void SimulationSession::runAfterSimulation(const std::function<void()>& callback) {
  if (!graph_) return;
  if (completed_) {
    callback();
    return;
  }
  const auto simulateStep = [stepRef = steps_->getViewState()->step.stepRefs.after, options = options_,
                             cacheDirectory = getCacheDirectory()](const Job::Context& context) {
    PreparedSimulation prepared(stepRef, options, cacheDirectory);
    prepared.config.maxRetainedBytes = getMemoryLimit() / 8;
    sim::SimulationResult result = prepared.run(context.getStopToken());
    return std::make_shared<const CompletedSimulation>(CompletedSimulation{std::move(prepared), std::move(result)});
  };
  job_.start(makeMessage("Simulating"), simulateStep, [this, callback](CompletedSimulationPtr completed) {
    completed_ = std::move(completed);
    callback();
  });
}

void SimulationSession::runSimulation(bool breaksOnOverflow) {
  runAfterSimulation([this, breaksOnOverflow] {
    const sim::SimulationResult& result = completed_->result;
    const size_t startIndex = executedKernelCount_ < result.trace.size() ? executedKernelCount_ : 0;
    const auto nextOverflow = std::ranges::find_if(result.overflows, [startIndex](const sim::Overflow& overflow) {
      return overflow.isSource && overflow.traceIndex >= startIndex;
    });
    if (breaksOnOverflow && nextOverflow != result.overflows.end()) {
      moveToExecution(nextOverflow->traceIndex);
    } else {
      executedKernelCount_ = result.trace.size();
      Q_EMIT changed();
    }
  });
}

void SimulationSession::runToNode(NodeId node) {
  runAfterSimulation([this, node] {
    const auto& trace = completed_->result.trace;
    const auto found = std::ranges::find(trace, node, &sim::KernelExecution::node);
    executedKernelCount_ = std::min(trace.size(), static_cast<size_t>(found - trace.begin()) + 1);
    Q_EMIT changed();
  });
}

void SimulationSession::stepByKernels(int kernelOffset) {
  runAfterSimulation([this, kernelOffset] {
    moveToExecution(
        static_cast<size_t>(std::max<ptrdiff_t>(0, static_cast<ptrdiff_t>(executedKernelCount_) + kernelOffset - 1)));
  });
}

void SimulationSession::moveToExecution(size_t executionIndex) {
  if (!completed_) return;
  executedKernelCount_ = std::min(executionIndex + 1, completed_->result.trace.size());
  Q_EMIT changed();
  if (executedKernelCount_ > 0) showNode(completed_->result.trace[executedKernelCount_ - 1].node);
}

void SimulationSession::showNode(NodeId node) {
  if (const EntryId entry = findEntry(node)) steps_->navigateToEntry(entry);
}

void SimulationSession::findLossScale() {
  runAfterSimulation([this] {
    runSimulation(false);
    job_.start(
        makeMessage("Trying loss scales"),
        [completed = completed_](const Job::Context& context) {
          return completed->prepared.findMaxSafeLossScale(context.getStopToken());
        },
        [this](std::optional<float> scale) { Q_EMIT lossScaleFound(scale); });
  });
}

}  // namespace passlens
