// Recovers the computation of a FusionOp from the graph before buffer fusion, because a dump prints no body for it.
#pragma once

#include <map>

#include "core/diff/fusion.h"
#include "core/ops/fusion_boundary.h"

namespace passlens {

/// All node ids refer to `graph`.
struct FusedBody : FusionBoundary {
  GraphPtr graph;
  std::vector<NodeId> members;
};

using FusedBodies = std::map<NodeId, FusedBody>;

/// Returns the body of each fusion in `fusions`, keyed by the FusionOp's id in the after graph. Omits a FusionOp whose
/// operands or results do not match those of its members.
FusedBodies computeFusedBodies(const Diff& diff, std::span<const Fusion> fusions);

/// Returns a copy of `graph` in which each FusionOp of `bodies` has a new subgraph with its members as its callee, like
/// a graph kernel. The ids of `graph` stay valid in the copy.
Graph attachFusedBodies(const Graph& graph, const FusedBodies& bodies);

}  // namespace passlens
