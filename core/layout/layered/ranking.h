// Step 1 of the layered layout: ranks.
#pragma once

#include "core/layout/geometry.h"

namespace passlens::layered {

using Rank = Index<struct RankTag>;

/// Returns the rank of each node. The two ends of an edge have different ranks, and only a back edge runs upward.
IndexedVector<LayoutNodeId, Rank> assignRanks(const LayoutGraph& graph);

}  // namespace passlens::layered
