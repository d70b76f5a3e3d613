#include "core/layout/layered/lanes.h"

#include <algorithm>
#include <tuple>

namespace passlens::layered {
namespace {

/// Returns true if an edge of `span` ranks is too long to share a trunk of `trunkSpan` ranks. This separates a residual
/// connection from the edge that carries the same tensor to the backward pass, so that each can use its own side of the
/// chain.
bool needsSeparateTrunk(uint32_t span, uint32_t trunkSpan) { return span > (2 * trunkSpan) + 8; }

}  // namespace

LayoutEdge Lanes::orientDownward(LayoutEdge edge) const {
  if (lanes[getNodeLane(edge.from)].top < lanes[getNodeLane(edge.to)].top) return edge;
  return {.from = edge.to, .to = edge.from, .bundle = -1, .weight = edge.weight};
}

Lanes makeLanes(const LayoutGraph& graph, const IndexedVector<LayoutNodeId, Rank>& ranks) {
  Lanes result{.edgeTrunks = std::vector<LaneId>(graph.edges.size())};
  for (const LayoutNodeId node : graph.nodeSizes.getIds()) {
    result.lanes.add({ranks[node], ranks[node], std::max(graph.nodeSizes[node].width, 1.0)});
    result.rankCount = std::max<size_t>(result.rankCount, ranks[node].value + 1);
  }

  std::vector<std::pair<LayoutEdge, size_t>> longEdges;
  for (size_t index = 0; index < graph.edges.size(); ++index) {
    const LayoutEdge edge = result.orientDownward(graph.edges[index]);
    if (ranks[edge.to].value > ranks[edge.from].value + 1) {
      longEdges.emplace_back(edge, index);
    } else {
      result.links.add(
          {Lanes::getNodeLane(edge.from), Lanes::getNodeLane(edge.to), ranks[edge.from], edge.portOffset, edge.weight});
    }
  }

  const auto getSourceKey = [](const LayoutEdge& edge) { return std::tuple(edge.from, edge.portOffset, edge.bundle); };
  std::ranges::stable_sort(longEdges, {},
                           [&](const auto& e) { return std::pair(getSourceKey(e.first), ranks[e.first.to]); });
  const LayoutEdge* previous = nullptr;
  LaneId trunk;
  for (const auto& [edge, index] : longEdges) {
    const Rank start = ranks[edge.from];
    const Rank last(ranks[edge.to].value - 1);
    if (previous == nullptr || getSourceKey(*previous) != getSourceKey(edge) ||
        needsSeparateTrunk(last.value - start.value, result.lanes[trunk].bottom.value - start.value)) {
      trunk = result.lanes.add({.top = Rank(start.value + 1)});
      result.links.add({Lanes::getNodeLane(edge.from), trunk, start, edge.portOffset});
    }
    result.lanes[trunk].bottom = last;
    result.links.add({trunk, Lanes::getNodeLane(edge.to), last});
    result.edgeTrunks[index] = trunk;
    previous = &edge;
  }

  const auto groupLanesBy = [&](Rank Lane::* end) {
    return IndexedLists<Rank, LaneId>(result.rankCount, [&](const auto& add) {
      for (const LaneId lane : result.lanes.getIds()) add(result.lanes[lane].*end, lane);
    });
  };
  result.lanesByTopRank = groupLanesBy(&Lane::top);
  result.lanesByBottomRank = groupLanesBy(&Lane::bottom);
  result.linksByGap = IndexedLists<Rank, LinkId>(result.rankCount, [&](const auto& add) {
    for (const LinkId link : result.links.getIds()) add(result.links[link].gap, link);
  });
  return result;
}

}  // namespace passlens::layered
