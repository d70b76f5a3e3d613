#include "app/gui/sessions/device_session.h"

#include "app/platform/directories.h"

namespace passlens {

DeviceSession::DeviceSession(JobRegistry& jobs, SimulationSession& simulation)
    : simulation_(&simulation), job_(jobs, JobPriority::Analysis) {
  connect(&simulation, &SimulationSession::changed, this, [this] {
    if (std::exchange(graph_, simulation_->getGraph()) != graph_) reloadDump();
  });
  job_.setErrorHandler([this](const Diagnostic& diagnostic) {
    attachError_ = diagnostic;
    Q_EMIT changed();
  });
}

void DeviceSession::attachDump(const std::filesystem::path& dumpPath) {
  dumpPath_ = dumpPath;
  reloadDump();
}

void DeviceSession::reloadDump() {
  job_.cancel();
  tensorDump_ = nullptr;
  comparison_.reset();
  attachError_ = {};
  Q_EMIT changed();
  if (dumpPath_.empty() || !graph_) return;
  const auto loadDump = [graph = graph_, dumpPath = dumpPath_](const Job::Context& context) {
    return std::make_shared<const TensorDump>(graph, dumpPath, context.getStopToken());
  };
  job_.start(makeMessage("Reading the tensor dump"), loadDump, [this](TensorDumpPtr tensorDump) {
    tensorDump_ = std::move(tensorDump);
    Q_EMIT changed();
  });
}

void DeviceSession::compareWithSimulator(const StepRef& stepRef) {
  if (!tensorDump_) return;
  const auto computeComparison = [stepRef, options = simulation_->getOptions(),
                                  tensorDump = tensorDump_](const Job::Context& context) {
    return compareWithDevice(stepRef, options, *tensorDump, getCacheDirectory(), context.getStopToken());
  };
  job_.start(makeMessage("Simulating"), computeComparison, [this](DeviceComparison comparison) {
    comparison_ = std::move(comparison);
    Q_EMIT changed();
    if (const NodeComparison* firstMismatch = comparison_->findFirstMismatch())
      simulation_->showNode(firstMismatch->node);
  });
}

void DeviceSession::useDumpAsInputs() {
  if (!tensorDump_) return;
  SimulationOptions options = simulation_->getOptions();
  options.inputs.push_back(tensorDump_->getIteration().directory);
  simulation_->setOptions(std::move(options));
}

}  // namespace passlens
