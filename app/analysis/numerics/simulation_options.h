// The simulator's options, as the window, the commands and the project file share them.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/ir/graph.h"
#include "sim/device/device_spec.h"

namespace passlens {

struct SimulationOptions {
  sim::Device device = sim::Device::Ascend910;
  uint64_t seed = 0;
  std::vector<std::filesystem::path> inputs;  ///< If several paths define the same name, the last takes precedence.
  std::set<std::string> float32NodeIds;       ///< The `Node::id` of each node whose outputs stay in float32.
  std::map<std::string, float> fillValues;    ///< Maps a parameter name to the value assigned to all its elements.
  size_t memoryBudget = 0;  ///< In bytes; 0 for the default of `sim::resolveMemoryBudget`. A project does not save it.

  /// Returns a copy without `float32NodeIds` and `fillValues`, which apply to one graph only.
  [[nodiscard]] SimulationOptions getGraphIndependentOptions() const {
    return {.device = device, .seed = seed, .inputs = inputs, .memoryBudget = memoryBudget};
  }
  /// Returns the nodes of `graph` that `float32NodeIds` contains.
  [[nodiscard]] std::set<NodeId> findFloat32Nodes(const Graph& graph) const;

  bool operator==(const SimulationOptions&) const = default;
};

}  // namespace passlens
