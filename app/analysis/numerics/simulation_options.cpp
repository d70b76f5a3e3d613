#include "app/analysis/numerics/simulation_options.h"

namespace passlens {

std::set<NodeId> SimulationOptions::findFloat32Nodes(const Graph& graph) const {
  std::set<NodeId> nodes;
  for (const NodeId id : graph.getNodes().getIds()) {
    if (float32NodeIds.contains(graph[id].id)) nodes.insert(id);
  }
  return nodes;
}

}  // namespace passlens
