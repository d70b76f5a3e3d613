#include "app/analysis/numerics/prepared_simulation.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "app/analysis/name_recovery.h"
#include "core/diff/matcher/matcher.h"
#include "core/io/graph/external_data.h"
#include "core/io/tensor/npy.h"
#include "core/ops/operators.h"
#include "sim/inputs/input_bindings.h"
#include "sim/tensor/strided_view.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;

size_t countFusionOps(const Graph& graph) {
  return static_cast<size_t>(std::ranges::count_if(graph.getCalls(), [&](NodeId id) { return isFusion(graph[id]); }));
}

/// Tracks the FusionOps of `stepRef` back through the baselines until the step that created each one is found.
FusedBodies traceFusedBodies(const StepRef& stepRef) {
  FusedBodies bodies;
  GraphPtr graph = stepRef.run.loadGraph(stepRef.step);
  std::map<NodeId, NodeId> trackedNodes;  // Maps each FusionOp of `stepRef` to its node in `graph`.
  for (const NodeId id : graph->getCalls()) {
    if (isFusion((*graph)[id])) trackedNodes[id] = id;
  }
  for (StepId step, laterStep = stepRef.step; !trackedNodes.empty() && (step = stepRef.run.findBaseline(laterStep));
       laterStep = step) {
    const GraphPtr before = stepRef.run.loadGraph(step);
    if (before == graph) continue;
    const Diff diff = diffSteps({stepRef.run, step}, {stepRef.run, laterStep});
    FusedBodies createdBodies = countFusionOps(*before) < countFusionOps(*graph)
                                    ? computeFusedBodies(diff, recoverFusions(diff))
                                    : FusedBodies();
    for (auto& [originalNode, currentNode] : trackedNodes) {
      if (createdBodies.contains(currentNode)) bodies[originalNode] = std::move(createdBodies[currentNode]);
      currentNode = diff[diff.findEntry(Side::After, currentNode)].node.before;
    }
    std::erase_if(trackedNodes, [](const auto& entry) { return !entry.second; });
    graph = before;
  }
  return bodies;
}

std::map<std::string, NamedTensor> readDumpedInputs(const TensorDump& tensorDump) {
  std::map<std::string, NamedTensor> values;
  for (const NodeId id : sim::collectInputParameters(tensorDump.getGraph())) {
    const Node& input = tensorDump.getGraph()[id];
    if (const auto value =
            input.type && input.type->dtype.isNumeric() ? tensorDump.readOutputTensor(id, 0) : std::nullopt)
      values[input.name] = {sim::encodeStoredTensor(sim::roundToDtype(*value, input.type->dtype)),
                            tensorDump.findEntry(id, 0)->file.string()};
  }
  return values;
}

/// Loads parameter values by name. `paths` take precedence over the weights that `apply` wrote next to the graph.
std::map<std::string, NamedTensor> loadInputValues(const StepRef& stepRef, const Graph& graph,
                                                   std::vector<fs::path> paths, const fs::path& scratchDirectory,
                                                   std::vector<TensorDumpPtr>& tensorDumps) {
  std::set<std::string> names;
  for (const NodeId id : sim::collectInputParameters(graph)) names.insert(graph[id].name);
  const fs::path weightsDirectory = fs::path(stepRef.getDisplayPath()).parent_path() / kWeightsDirectoryName;
  if (fs::is_directory(weightsDirectory)) paths.insert(paths.begin(), weightsDirectory);
  std::map<std::string, NamedTensor> values;
  for (const fs::path& path : paths | std::views::reverse) {
    if (isTensorDumpDirectory(path)) {
      values.merge(readDumpedInputs(
          *tensorDumps.emplace_back(std::make_shared<const TensorDump>(stepRef.run.loadGraph(stepRef.step), path))));
    } else {
      values.merge(readTensors(path, [&](const std::string& name) { return names.contains(name); }, scratchDirectory));
    }
  }
  const fs::path graphDirectory = stepRef.run.getFilePath(stepRef.step).parent_path();
  for (const NodeId id : sim::collectInputParameters(graph)) {
    if (auto stored = values.contains(graph[id].name) ? std::nullopt : readExternalData(graph[id], graphDirectory))
      values[graph[id].name] = {std::move(*stored), stepRef.getDisplayPath()};
  }
  return values;
}

/// Supplies the dumped tensor for each output that the simulator cannot compute.
class DumpFallbackObserver : public sim::ExecutionObserver {
 public:
  explicit DumpFallbackObserver(TensorDumpPtr tensorDump) : tensorDump_(std::move(tensorDump)) {}

  [[nodiscard]] bool canReplaceOutputs() const override { return true; }
  std::optional<sim::Tensor> replaceOutput(NodeId node, size_t outputIndex, const sim::Tensor* computed) override {
    return computed == nullptr ? tensorDump_->readOutputTensor(node, outputIndex) : std::nullopt;
  }

 private:
  TensorDumpPtr tensorDump_;
};

void fillWithValue(sim::Tensor& tensor, float value) {
  tensor = sim::roundToDtype(sim::broadcastTensor(value, tensor.getShape()), tensor.getDtype());
}

}  // namespace

FusedBodies recoverStepFusedBodies(const StepRef& stepRef) {
  return countFusionOps(*stepRef.run.loadGraph(stepRef.step)) > 0 ? traceFusedBodies(openEnclosingRun(stepRef))
                                                                  : FusedBodies();
}

PreparedSimulation::PreparedSimulation(const StepRef& stepRef, const SimulationOptions& options,
                                       const fs::path& scratchDirectory, size_t retainedBytes)
    : graph(stepRef.run.loadGraph(stepRef.step)) {
  if (graph->isTruncated()) throw Error(stepRef.getDisplayPath(), makeMessage("cannot simulate a truncated file"));
  sim::checkMemoryBudget(*graph, options.memoryBudget, retainedBytes);
  std::vector<TensorDumpPtr> tensorDumps;
  sim::BoundInputs inputs = sim::bindInputs(
      *graph, loadInputValues(stepRef, *graph, options.inputs, scratchDirectory, tensorDumps), options.seed);
  for (const auto& [name, value] : options.fillValues) {
    const auto binding =
        std::ranges::find_if(inputs.bindings, [&](const auto& entry) { return (*graph)[entry.first].name == name; });
    if (binding == inputs.bindings.end())
      throw Error(stepRef.getDisplayPath(), makeMessage("the graph has no parameter named %1", name));
    fillWithValue(binding->second, value);
    std::erase(inputs.generatedNodes, binding->first);
  }
  // A tensor dump also contains the constants that the graph file elides.
  for (const TensorDumpPtr& tensorDump : tensorDumps) {
    std::erase_if(inputs.generatedNodes, [&](NodeId id) {
      const auto value = (*graph)[id].isConstant() ? tensorDump->readOutputTensor(id, 0) : std::nullopt;
      if (value) inputs.bindings[id] = sim::roundToDtype(*value, inputs.bindings[id].getDtype());
      return value.has_value();
    });
  }
  generatedInputs = std::move(inputs.generatedNodes);
  config = {.device = options.device,
            .seed = options.seed,
            .bindings = std::move(inputs.bindings),
            .fusedBodies = recoverStepFusedBodies(stepRef),
            .float32Nodes = options.findFloat32Nodes(*graph),
            .memoryBudgetBytes = options.memoryBudget};
  if (!tensorDumps.empty()) config.observers.push_back(std::make_shared<DumpFallbackObserver>(tensorDumps.front()));
}

sim::OptionalTensors PreparedSimulation::computeNodeOutputs(NodeId node, const std::stop_token& stop) const {
  if (const auto binding = config.bindings.find(node); binding != config.bindings.end()) return {binding->second};
  sim::SimulationConfig partialConfig = config;
  partialConfig.stopAfterNode = node;
  partialConfig.maxRetainedBytes = 0;
  return simulateGraph(*graph, partialConfig, stop).outputs;
}

std::optional<float> PreparedSimulation::findMaxSafeLossScale(const std::stop_token& stop) const {
  constexpr int kMaxExponent = 24;
  const NodeId lossScaleNode = sim::findLossScaleParameter(*graph);
  if (!config.bindings.contains(lossScaleNode))
    throw Error(makeMessage("the graph has no parameter named scale_sense or loss_scale"));
  sim::SimulationConfig trialConfig = config;
  trialConfig.maxRetainedBytes = 0;
  const auto exponents = std::views::iota(0, kMaxExponent + 1);
  const int firstOverflowExponent = *std::ranges::partition_point(exponents, [&](int exponent) {
    fillWithValue(trialConfig.bindings.at(lossScaleNode), std::ldexp(1.0F, exponent));
    return simulateGraph(*graph, trialConfig, stop).findFirstOverflowSource() == nullptr;
  });
  return firstOverflowExponent == 0 ? std::nullopt : std::optional(std::ldexp(1.0F, firstOverflowExponent - 1));
}

std::string getLeafDisplayName(const Graph& graph, NodeId leaf) {
  if (!graph[leaf].isConstant() || graph.getUsers(leaf).empty()) return std::string(graph[leaf].getShortName());
  const Use use = graph.getUsers(leaf).front();
  return std::string(graph[use.user].getShortName()) + ":" + std::to_string(use.operandIndex + 1);
}

}  // namespace passlens
