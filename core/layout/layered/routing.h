// Step 5 of the layered layout: y coordinates, and the points of each edge.
#pragma once

#include "core/layout/layered/lanes.h"

namespace passlens::layered {

/// Returns the final layout for the lane `centers`. An edge is vertical within ranks and slanted only in gaps, so it
/// crosses no node.
Layout routeEdges(const LayoutGraph& graph, const Lanes& lanes, const IndexedVector<LaneId, double>& centers);

}  // namespace passlens::layered
