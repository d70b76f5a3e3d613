// Step 3 of the layered layout: the order of the lanes.
#pragma once

#include <stop_token>

#include "core/layout/layered/lanes.h"

namespace passlens::layered {

struct LinkPosition {
  uint32_t upper = 0;  ///< The position of each end within its rank.
  uint32_t lower = 0;
  /// Twice the number of trunks crossed, plus one if the link leaves a trunk. Negative if the link runs to the left.
  int32_t drift = 0;
};

struct LaneOrder {
  /// Pairs of left and right lanes. They determine the complete order.
  std::vector<std::pair<LaneId, LaneId>> adjacentPairs;
  IndexedVector<LinkId, LinkPosition> links;
  /// The position of each lane in the last rank in which the sweep visited it.
  IndexedVector<LaneId, uint32_t> lastPosition;
  size_t crossingCount = 0;
};

/// Returns the order with the fewest crossings among several down and up sweeps. Each sweep moves a lane to the
/// barycenter of its neighbors. A link to a trunk has the weight `trunkWeight`, relative to a link between nodes.
LaneOrder orderLanes(const Lanes& lanes, double trunkWeight, const std::stop_token& stop);

}  // namespace passlens::layered
