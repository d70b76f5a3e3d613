#include "core/layout/layered/layered.h"

#include <algorithm>
#include <array>
#include <limits>

#include "core/layout/layered/ordering.h"
#include "core/layout/layered/placement.h"
#include "core/layout/layered/ranking.h"
#include "core/layout/layered/routing.h"

namespace passlens {
namespace {

/// A high trunk weight moves nodes in between the trunks, which reduces crossings but separates the trunks along their
/// entire length. No single weight suits every network, so each is tried unless the graph has more than
/// `kMaxLaneCountForTrials` lanes.
constexpr std::array kTrunkWeights{0.25, 0.03, 1.0};
constexpr size_t kMaxLaneCountForTrials = 20'000;

}  // namespace

Layout computeLayeredLayout(const LayoutGraph& graph, const std::stop_token& stop) {
  using namespace layered;
  const Lanes lanes = makeLanes(graph, assignRanks(graph));
  IndexedVector<LaneId, double> bestCenters;
  double minCost = std::numeric_limits<double>::infinity();
  for (const double trunkWeight : kTrunkWeights) {
    const LaneOrder order = orderLanes(lanes, trunkWeight, stop);
    IndexedVector<LaneId, double> centers = placeLanes(lanes, order);
    if (const double cost = static_cast<double>(order.crossingCount + 1) * std::ranges::max(centers); cost < minCost) {
      minCost = cost;
      bestCenters = std::move(centers);
    }
    if (order.crossingCount == 0 || lanes.lanes.size() > kMaxLaneCountForTrials) break;
  }
  return routeEdges(graph, lanes, bestCenters);
}

}  // namespace passlens
