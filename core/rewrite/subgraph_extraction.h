// Extracts a set of kernels from a graph as a standalone executable graph.
#pragma once

#include <span>

#include "core/diff/fused_body.h"

namespace passlens {

/// Returns a graph of `kernels`, which must belong to one subgraph of `graph`. External operands become parameters, and
/// the results that no kernel in the set uses are returned. A FusionOp in `bodies` is replaced by its members, because
/// a file cannot otherwise represent them.
Graph extractSubgraph(const Graph& graph, std::span<const NodeId> kernels, const FusedBodies& bodies);

}  // namespace passlens
