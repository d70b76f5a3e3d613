#include "app/analysis/numerics/step_results.h"

#include <algorithm>
#include <cmath>

#include "core/ops/ports.h"
#include "core/rewrite/node_pattern.h"
#include "sim/tensor/random.h"
#include "sim/tensor/tensor_math.h"

namespace passlens {
namespace {

constexpr float kPerturbation = 1.0F / (1U << 16U);
/// A result counts as changed if its error exceeds the perturbation's effect by this factor.
constexpr double kNoiseFactor = 8;
/// Lower bounds on the tolerance, relative to the norm of the result.
constexpr double kMinFloat32Tolerance = 1e-4;
constexpr double kMinFloat16Tolerance = 2e-3;
constexpr size_t kMaxRetainedBytes = size_t{1} << 30U;

void setArithmeticMode(PreparedSimulation& preparedSimulation, ArithmeticMode arithmetic) {
  if (arithmetic == ArithmeticMode::Device) return;
  preparedSimulation.config.device = sim::Device::Host;
  preparedSimulation.config.float32Nodes = {preparedSimulation.graph->getCalls().begin(),
                                            preparedSimulation.graph->getCalls().end()};
  for (uint64_t key = 0; auto& [id, tensor] : preparedSimulation.config.bindings) {
    if (!tensor.isFloatingPoint()) continue;
    tensor = sim::roundToDtype(tensor, DType::Float32);
    if (arithmetic == ArithmeticMode::Perturbed)
      tensor = tensor * sim::generateUniform(++key, tensor.getShape(), 1 - kPerturbation, 1 + kPerturbation);
  }
}

/// Returns the relative Euclidean distance of `actual` from `reference`, capped at 1, or infinity if they are not
/// comparable.
double computeNormalizedDistance(const sim::Tensor& actual, const sim::Tensor& reference) {
  const auto metrics = actual.getElementCount() == reference.getElementCount()
                           ? sim::computeAccuracyMetrics(actual, reference)
                           : std::nullopt;
  if (!metrics) return INFINITY;
  return metrics->euclideanDistance == 0 ? 0
                                         : metrics->euclideanDistance / std::max(sim::computeStatistics(reference).norm,
                                                                                 metrics->euclideanDistance);
}

bool has16BitFloatType(const Node& node) {
  return node.type && node.type->dtype.isFloatingPoint() && node.type->dtype.getByteSize() == 2;
}

}  // namespace

size_t StepResults::computeByteCount() const {
  size_t byteCount = 0;
  for (const auto& [name, tensor] : tensorsByName) byteCount += tensor.getByteCount();
  return byteCount;
}

StepResults computeStepResults(PreparedSimulation preparedSimulation, ArithmeticMode arithmetic,
                               const std::stop_token& stop) {
  setArithmeticMode(preparedSimulation, arithmetic);
  const sim::SimulationResult simulationResult = preparedSimulation.run(stop);
  const Graph& graph = *preparedSimulation.graph;
  if (!simulationResult.isComplete()) {
    throw Error(simulationResult.failures.empty()
                    ? makeMessage("an output could not be computed")
                    : makeMessage("%1 cannot run: %2", getDisplayName(graph[simulationResult.failures.front().node]),
                                  simulationResult.failures.front().reason));
  }
  StepResults computed{.hasOverflow = simulationResult.findFirstOverflowSource() != nullptr,
                       .has16BitFloats = std::ranges::any_of(graph.getNodes(), has16BitFloatType)};
  for (size_t index = 0; const auto& output : simulationResult.outputs)
    computed.tensorsByName["output " + std::to_string(index++)] = output.value_or(sim::Tensor());
  for (const auto& [id, weight] : simulationResult.weights) {
    if (weight && !graph[id].name.empty())
      computed.tensorsByName[graph[id].name] = *weight - preparedSimulation.config.bindings.at(id);
  }
  return computed;
}

double computeMaxDistance(const StepResults& actual, const StepResults& reference) {
  double maxDistance = 0;
  for (const auto& [name, tensor] : reference.tensorsByName) {
    if (actual.tensorsByName.contains(name))
      maxDistance =
          std::max(maxDistance, std::min(1.0, computeNormalizedDistance(actual.tensorsByName.at(name), tensor)));
  }
  return maxDistance;
}

Tolerances::Tolerances(const StepResults& reference, const StepResults& perturbed) : reference_(&reference) {
  for (const auto& [name, tensor] : reference.tensorsByName)
    tolerances_[name] = std::max(reference.has16BitFloats ? kMinFloat16Tolerance : kMinFloat32Tolerance,
                                 kNoiseFactor * computeNormalizedDistance(perturbed.tensorsByName.at(name), tensor));
}

std::optional<Deviation> Tolerances::findWorstDeviation(const StepResults& actual) const {
  std::optional<Deviation> worst;
  double maxRatio = 1;
  for (const auto& [name, reference] : reference_->tensorsByName) {
    const auto found = actual.tensorsByName.find(name);
    // A backend may remove a weight that is never updated.
    if (found == actual.tensorsByName.end() && !name.starts_with("output ") &&
        sim::computeStatistics(reference).norm == 0)
      continue;
    const sim::Tensor result = found == actual.tensorsByName.end() ? sim::Tensor(DType::Float32, {0}) : found->second;
    const double ratio = computeNormalizedDistance(result, reference) / tolerances_.at(name);
    if (!(ratio > maxRatio)) continue;
    maxRatio = ratio;
    worst = {name,
             {reference.getShape(), result.getShape()},
             result.getElementCount() == reference.getElementCount() ? sim::computeAccuracyMetrics(result, reference)
                                                                     : std::nullopt};
  }
  return worst;
}

NodeId findFirstDifferingNode(const Diff& diff, Sides<PreparedSimulation> preparedSimulations,
                              const std::stop_token& stop) {
  Sides<sim::SimulationResult> simulationResults;
  for (const Side side : kSides) {
    setArithmeticMode(preparedSimulations[side], ArithmeticMode::Exact);
    preparedSimulations[side].config.maxRetainedBytes =
        std::min(kMaxRetainedBytes, sim::resolveMemoryBudget(preparedSimulations[side].config.memoryBudgetBytes) / 8);
    simulationResults[side] = preparedSimulations[side].run(stop);
  }
  const Graph& graph = diff.getGraph(Side::After);
  const auto differs = [&](NodeId id) {
    const NodeId mappedNode = diff.getMapping().getMappedNode(Side::After, id);
    if (!simulationResults.after.retainedOutputs.contains(id) ||
        !simulationResults.before.retainedOutputs.contains(mappedNode))
      return false;
    return !std::ranges::equal(simulationResults.after.retainedOutputs[id] | std::views::take(1),
                               simulationResults.before.retainedOutputs[mappedNode] | std::views::take(1),
                               [](const auto& a, const auto& b) {
                                 return !a || !b || computeNormalizedDistance(*a, *b) <= kMinFloat16Tolerance;
                               });
  };
  const auto getStatus = [&](NodeId id) {
    return diff.findEntry(Side::After, id) ? diff[diff.findEntry(Side::After, id)].status : DiffStatus::Same;
  };
  auto first = std::ranges::find_if(graph.getCalls(), differs);
  // The retained outputs may end before the miscompiled node, so fall back to the first changed kernel.
  if (first == graph.getCalls().end())
    first = std::ranges::find_if(graph.getCalls(),
                                 [&](NodeId id) { return isKernel(graph[id]) && getStatus(id) != DiffStatus::Same; });
  if (first == graph.getCalls().end()) return {};
  for (const Operand& input : isKernel(graph[*first]) ? std::span<const Operand>() : graph[*first].getInputs()) {
    const NodeId producer = input.node ? findProducer(graph, input.node).node : NodeId();
    if (producer && isKernel(graph[producer]) && getStatus(producer) != DiffStatus::Same) return producer;
  }
  return *first;
}

}  // namespace passlens
