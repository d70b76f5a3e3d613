#include "app/analysis/numerics/device_comparison.h"

#include "core/ops/ports.h"
#include "sim/device/device.h"

namespace passlens {
namespace {

/// Returns, for each node, whether a generated input reaches its operands on a path without a dumped output.
IndexedVector<NodeId, bool> findGeneratedInputDependents(const PreparedSimulation& preparedSimulation,
                                                         const TensorDump& tensorDump) {
  const Graph& graph = *preparedSimulation.graph;
  IndexedVector<NodeId, bool> dependsOnGenerated(graph.size(), false);
  for (const NodeId leaf : preparedSimulation.generatedInputs) dependsOnGenerated[leaf] = true;
  for (const NodeId id : graph.getCalls()) {
    for (const Operand& input : graph[id].getInputs()) {
      if (!input.node || graph[input.node].isMonad()) continue;
      const OutputRef producer = findProducer(graph, input.node);
      const device_dump::Entry* dumped =
          isKernel(graph[producer.node]) ? tensorDump.findEntry(producer.node, producer.getOutputIndex()) : nullptr;
      if (dependsOnGenerated[producer.node] && (dumped == nullptr || dumped->file.empty()))
        dependsOnGenerated[id] = true;
    }
  }
  return dependsOnGenerated;
}

/// Returns false if the dump is unreliable for output `outputIndex` of `node`. The device dumps operands after the
/// launch, so those of an in-place update are already overwritten. A kernel also need not write unused outputs or
/// BatchNorm's reserve output.
bool isComparable(const Graph& graph, NodeId node, size_t outputIndex) {
  if (getOpCategory(graph[node]) == OpCategory::Optimizer || (graph[node].op == "BatchNorm" && outputIndex == 2))
    return false;
  return !graph[node].type || !graph[node].type->isSequence() ||
         std::ranges::any_of(graph.getUsers(node), [&](Use use) {
           return !isControlUse(graph[use.user], use.operandIndex) &&
                  findTupleItemIndex(graph, graph[use.user]).value_or(outputIndex) == outputIndex;
         });
}

/// Compares each computed output with the dumped one, and continues the simulation with the dumped one.
class DumpComparisonObserver : public sim::ExecutionObserver {
 public:
  DumpComparisonObserver(const PreparedSimulation& preparedSimulation, const TensorDump& tensorDump)
      : graph_(preparedSimulation.graph),
        tensorDump_(&tensorDump),
        dependsOnGenerated_(findGeneratedInputDependents(preparedSimulation, tensorDump)) {}

  [[nodiscard]] bool canReplaceOutputs() const override { return true; }
  std::optional<sim::Tensor> replaceOutput(NodeId node, size_t outputIndex, const sim::Tensor* computed) override {
    // Only the first execution of a node is compared.
    if (!visitedOutputs_.emplace(node, outputIndex).second) return std::nullopt;
    try {
      std::optional<sim::Tensor> dumped = tensorDump_->readOutputTensor(node, outputIndex);
      if (!dumped) return std::nullopt;
      if (computed == nullptr || dependsOnGenerated_[node] ||
          computed->getElementCount() != dumped->getElementCount() || !isComparable(*graph_, node, outputIndex)) {
        ++comparison_.skippedOutputCount;
      } else {
        comparison_.nodeComparisons.push_back({node, outputIndex, sim::computeAccuracyMetrics(*dumped, *computed)});
      }
      if (computed == nullptr) return dumped;
      return sim::roundToDtype(*dumped, computed->getDtype());
    } catch (const Error& error) {
      comparison_.diagnostics.push_back(error.getDiagnostic());
      return std::nullopt;
    }
  }

  DeviceComparison takeComparison() { return std::move(comparison_); }

 private:
  GraphPtr graph_;
  const TensorDump* tensorDump_;
  IndexedVector<NodeId, bool> dependsOnGenerated_;
  std::set<std::pair<NodeId, size_t>> visitedOutputs_;
  DeviceComparison comparison_;
};

}  // namespace

const NodeComparison* DeviceComparison::findFirstMismatch() const {
  const auto found = std::ranges::find_if_not(nodeComparisons, &NodeComparison::isWithinThresholds);
  return found == nodeComparisons.end() ? nullptr : &*found;
}

DeviceComparison compareWithDevice(const StepRef& stepRef, SimulationOptions simulationOptions,
                                   const TensorDump& tensorDump, const std::filesystem::path& scratchDirectory,
                                   const std::stop_token& stop) {
  simulationOptions.inputs.push_back(tensorDump.getIteration().directory);
  PreparedSimulation preparedSimulation(stepRef, simulationOptions, scratchDirectory);
  const auto observer = std::make_shared<DumpComparisonObserver>(preparedSimulation, tensorDump);
  preparedSimulation.config.observers = {observer};
  std::ignore = preparedSimulation.run(stop);
  return observer->takeComparison();
}

}  // namespace passlens
