#include "core/layout/layered/routing.h"

#include <algorithm>
#include <cmath>

#include "core/layout/layered/placement.h"

namespace passlens::layered {
namespace {

constexpr double kMinGapHeight = 30;
/// A gap's height grows with the horizontal extent of its links, so that they do not overlap at a shallow angle.
constexpr double kGapHeightPerLinkWidth = 0.07;
constexpr double kMaxGapHeight = 84;
constexpr double kArrowSpacing = 13;

struct RankExtent {
  double top = 0;
  double bottom = 0;
};

IndexedVector<Rank, RankExtent> computeRankExtents(const LayoutGraph& graph, const Lanes& lanes,
                                                   const IndexedVector<LaneId, double>& centers) {
  IndexedVector<Rank, RankExtent> extents(lanes.rankCount);
  double y = 0;
  for (const Rank rank : extents.getIds()) {
    double height = 0;
    for (const LaneId lane : lanes.lanesByTopRank[rank]) {
      if (!lanes.lanes[lane].isTrunk()) height = std::max(height, graph.nodeSizes[LayoutNodeId(lane.value)].height);
    }
    double maxLinkWidth = 0;
    for (const LinkId id : lanes.linksByGap[rank]) {
      const Link& link = lanes.links[id];
      maxLinkWidth = std::max(maxLinkWidth, std::abs(centers[link.upper] + link.portOffset - centers[link.lower]));
    }
    extents[rank] = {y, y + height};
    y += height + std::round(std::min(kMinGapHeight + (maxLinkWidth * kGapHeightPerLinkWidth), kMaxGapHeight));
  }
  return extents;
}

/// Separates the endpoints of `routes`, which end at one node, preserving their order and moving them as little as
/// possible.
void spreadEndpoints(std::span<Route*> routes, double center, double width) {
  std::ranges::stable_sort(routes, {}, [](const Route* route) { return route->back().x; });
  const double maxOffset = getMaxAttachOffset(width);
  const double spacing = std::min(kArrowSpacing, 2 * maxOffset / static_cast<double>(routes.size()));
  // An edge from beyond the node's width ends near the center; an edge from directly above stays vertical.
  const double clampedOffset = std::min(maxOffset, (spacing * static_cast<double>(routes.size())) + (maxOffset / 3));
  double minX = center - maxOffset;
  for (Route* routeEdges : routes) {
    double& x = routeEdges->back().x;
    if (std::abs(x - center) > maxOffset) x = center + std::copysign(clampedOffset, x - center);
    x = std::max(x, minX);
    minX = x + spacing;
  }
  double maxX = center + maxOffset;
  for (Route* routeEdges : routes | std::views::reverse) {
    routeEdges->back().x = std::min(routeEdges->back().x, maxX);
    maxX = routeEdges->back().x - spacing;
  }
}

}  // namespace

Layout routeEdges(const LayoutGraph& graph, const Lanes& lanes, const IndexedVector<LaneId, double>& centers) {
  const IndexedVector<Rank, RankExtent> extents = computeRankExtents(graph, lanes, centers);
  const auto getRank = [&](LayoutNodeId node) { return lanes.lanes[Lanes::getNodeLane(node)].top; };
  Layout layout{.routes = std::vector<Route>(graph.edges.size()),
                .size = {0, extents[Rank(extents.size() - 1)].bottom}};
  for (const LayoutNodeId node : graph.nodeSizes.getIds()) {
    layout.positions.add(
        {centers[Lanes::getNodeLane(node)] - (graph.nodeSizes[node].width / 2), extents[getRank(node)].top});
  }
  for (const LaneId lane : centers.getIds()) {
    layout.size.width = std::max(layout.size.width, centers[lane] + (lanes.lanes[lane].width / 2));
  }

  for (size_t index = 0; index < graph.edges.size(); ++index) {
    const LayoutEdge edge = lanes.orientDownward(graph.edges[index]);
    Route& routeEdges = layout.routes[index];
    const auto appendPoint = [&routeEdges](Point point) {
      if (routeEdges.empty() || routeEdges.back() != point) routeEdges.push_back(point);
    };
    double x = centers[Lanes::getNodeLane(edge.from)] + edge.portOffset;
    appendPoint({x, layout.positions[edge.from].y + graph.nodeSizes[edge.from].height});
    appendPoint({x, extents[getRank(edge.from)].bottom});
    if (const LaneId trunk = lanes.edgeTrunks[index]) {
      x = centers[trunk];
      appendPoint({x, extents[lanes.lanes[trunk].top].top});
      appendPoint({x, extents[Rank(getRank(edge.to).value - 1)].bottom});
    }
    appendPoint({x, layout.positions[edge.to].y});
  }

  const IndexedLists<LayoutNodeId, Route*> incomingRoutes(graph.nodeSizes.size(), [&](const auto& add) {
    for (size_t i = 0; i < graph.edges.size(); ++i) add(lanes.orientDownward(graph.edges[i]).to, &layout.routes[i]);
  });
  std::vector<Route*> routes;
  for (const LayoutNodeId node : graph.nodeSizes.getIds()) {
    routes.assign(incomingRoutes[node].begin(), incomingRoutes[node].end());
    if (!routes.empty()) spreadEndpoints(routes, centers[Lanes::getNodeLane(node)], graph.nodeSizes[node].width);
  }
  for (size_t i = 0; i < graph.edges.size(); ++i) {
    if (getRank(graph.edges[i].from) > getRank(graph.edges[i].to)) std::ranges::reverse(layout.routes[i]);
  }
  return layout;
}

}  // namespace passlens::layered
