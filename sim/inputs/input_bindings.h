// Binds the inputs of a graph to the user's tensors, and to generated values where the user provides none.
#pragma once

#include "core/io/tensor/tensor_files.h"
#include "sim/executor/simulation.h"

namespace passlens::sim {

struct BoundInputs {
  InputBindings bindings;
  std::vector<NodeId> generatedNodes;
};

/// Binds each input of `graph` to its tensor in `provided`, its stored data or a value generated from `seed`, in that
/// order. Throws an `Error` that names the parameter and both types if a provided tensor has the wrong shape or dtype.
BoundInputs bindInputs(const Graph& graph, const std::map<std::string, NamedTensor>& provided, uint64_t seed);

/// Generates values for `leaf`, a parameter or an elided constant, in a range chosen from its name and shape. The
/// values depend only on `seed`, the name and the element count, so they are the same in every step of a run.
Tensor generateInput(const Graph& graph, NodeId leaf, uint64_t seed);

/// Returns the parameter in which a loss-scale cell stores its scale, or an invalid id if there is none.
NodeId findLossScaleParameter(const Graph& graph);

}  // namespace passlens::sim
