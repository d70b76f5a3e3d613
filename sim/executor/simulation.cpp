#include "sim/executor/simulation.h"

#include <algorithm>

#include "core/support/memory_limit.h"
#include "sim/executor/executor.h"

namespace passlens::sim {

std::vector<NodeId> collectInputParameters(const Graph& graph) {
  std::vector<NodeId> inputs = graph[graph.getEntry()].parameters;
  for (const NodeId id : graph.getNodes().getIds()) {
    const auto isInEntry = [&](Use use) { return graph[use.user].owner == graph.getEntry(); };
    if (graph[id].isParameter() && graph[id].owner != graph.getEntry() &&
        std::ranges::any_of(graph.getUsers(id), isInEntry))
      inputs.push_back(id);
  }
  return inputs;
}

const Overflow* SimulationResult::findFirstOverflowSource() const {
  const auto found = std::ranges::find_if(overflows, &Overflow::isSource);
  return found == overflows.end() ? nullptr : &*found;
}

bool SimulationResult::isComplete() const {
  return std::ranges::all_of(outputs, [](const auto& output) { return output.has_value(); }) &&
         std::ranges::all_of(weights, [](const auto& weight) { return weight.second.has_value(); });
}

bool SimulationResult::isDetectedByStatusRead(const Overflow& overflow) const {
  const auto nextAccess = std::ranges::lower_bound(flagAccesses, overflow.traceIndex);
  return nextAccess != flagAccesses.end() && trace[*nextAccess].flagAccess == KernelExecution::FlagAccess::Read;
}

MemoryBudgetError::MemoryBudgetError(size_t requiredBytes, size_t budgetBytes)
    : Error(makeMessage("the graph needs %1 MiB, which exceeds the memory budget of %2 MiB", (requiredBytes >> 20U) + 1,
                        budgetBytes >> 20U)) {}

size_t resolveMemoryBudget(size_t requestedBytes) {
  return requestedBytes > 0 ? std::min(requestedBytes, getMemoryLimit()) : getMemoryLimit() / 4 * 3;
}

void checkMemoryBudget(const Graph& graph, size_t requestedBytes, size_t retainedBytes) {
  const size_t budgetBytes = resolveMemoryBudget(requestedBytes);
  const size_t requiredBytes = ExecutionPlan(graph).estimatePeakBytes(graph) + retainedBytes;
  if (requiredBytes > budgetBytes) throw MemoryBudgetError(requiredBytes, budgetBytes);
}

SimulationResult simulateGraph(const Graph& graph, const SimulationConfig& config, const std::stop_token& stopToken) {
  Executor executor(graph, config);
  while (!executor.isFinished()) executor.step(stopToken);
  return std::move(executor).takeResult();
}

}  // namespace passlens::sim
