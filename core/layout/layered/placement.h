// Step 4 of the layered layout: x coordinates.
#pragma once

#include "core/layout/layered/ordering.h"

namespace passlens::layered {

/// Returns the center x of each lane, with the left edge of the leftmost lane at 0. Linked lanes are stacked into
/// straight columns, longest chains first, and each column then moves as close to its neighbors as `order` allows.
IndexedVector<LaneId, double> placeLanes(const Lanes& lanes, const LaneOrder& order);

/// Returns the maximum x offset from the center of a node of `width` at which an edge may end.
double getMaxAttachOffset(double width);

}  // namespace passlens::layered
