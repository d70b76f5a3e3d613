// Declares the configuration, the result and the entry point of a simulation.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <stop_token>

#include "core/diff/fused_body.h"
#include "core/support/diagnostic.h"
#include "sim/device/device.h"
#include "sim/device/device_spec.h"
#include "sim/executor/execution_observer.h"

namespace passlens::sim {

/// A graph that makes more calls than this is assumed to be in an infinite loop.
inline constexpr int64_t kDefaultCallLimit = 100'000;

/// Returns the parameters of the entry graph, followed by those of other kernel graphs that it reads, since kernel
/// graphs share device memory.
std::vector<NodeId> collectInputParameters(const Graph& graph);

/// The value of each input and of each constant that the dump elides.
using InputBindings = std::map<NodeId, Tensor>;

struct SimulationConfig {
  Device device = Device::Ascend910;
  uint64_t seed = 0;
  InputBindings bindings;
  FusedBodies fusedBodies;
  std::set<NodeId> float32Nodes;  ///< Nodes whose floating-point outputs stay in float32.
  NodeId stopAfterNode;           ///< If valid, stops after this node and returns its outputs.
  /// Notified in this order. Copies of the configuration share them.
  std::vector<std::shared_ptr<ExecutionObserver>> observers;
  int64_t callLimit = kDefaultCallLimit;
  size_t memoryBudgetBytes = 0;  ///< In bytes; 0 for the default. See `resolveMemoryBudget`.
  size_t maxRetainedBytes = 0;   ///< Node outputs are retained in execution order until they reach this size.
};

struct NodeFailure {
  NodeId node;
  Message reason;
};

struct SimulationResult {
  OptionalTensors outputs;                          ///< In host dtypes, with tuples flattened.
  std::map<NodeId, std::optional<Tensor>> weights;  ///< Values after the simulation.
  std::vector<KernelExecution> trace;
  std::vector<size_t> flagAccesses;  ///< Ascending indices in `trace` of the kernels that read or clear the flag.
  std::vector<Overflow> overflows;
  std::vector<NodeFailure> failures;                  ///< A failed node blocks only the nodes that depend on it.
  std::vector<Message> assumptions;                   ///< The approximations that the simulator made.
  std::map<NodeId, OptionalTensors> retainedOutputs;  ///< From each node's first execution.
  bool floatStatusFlag = false;

  /// Returns the first overflow whose inputs were not tainted, or null if there is none.
  [[nodiscard]] const Overflow* findFirstOverflowSource() const;
  /// Returns true if every output and weight was computed.
  [[nodiscard]] bool isComplete() const;
  /// Returns true if the float-status flag is read after `overflow` and before it is next cleared.
  [[nodiscard]] bool isDetectedByStatusRead(const Overflow& overflow) const;
};

/// Thrown before a simulation starts if its tensors would exceed the memory budget.
class MemoryBudgetError : public Error {
 public:
  MemoryBudgetError(size_t requiredBytes, size_t budgetBytes);
};

/// Returns `requestedBytes`, capped at the memory limit of the process; for 0, three quarters of that limit.
size_t resolveMemoryBudget(size_t requestedBytes);

/// Throws a `MemoryBudgetError` if the peak size of the tensors of `graph`, plus `retainedBytes` that the caller keeps
/// allocated during the simulation, exceeds `resolveMemoryBudget(requestedBytes)`.
void checkMemoryBudget(const Graph& graph, size_t requestedBytes, size_t retainedBytes = 0);

/// Simulates `graph` with `config`. Throws an `Error` if the estimated memory exceeds the budget, which is checked
/// before execution, or if the call limit is exceeded.
SimulationResult simulateGraph(const Graph& graph, const SimulationConfig& config,
                               const std::stop_token& stopToken = {});

}  // namespace passlens::sim
