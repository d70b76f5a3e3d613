// Step 2 of the layered layout: the graph as lanes and links. `layered.h` defines the terms.
#pragma once

#include "core/layout/layered/ranking.h"

namespace passlens::layered {

using LaneId = Index<struct LaneTag>;
using LinkId = Index<struct LinkTag>;

struct Lane {
  Rank top;
  Rank bottom;
  double width = 0;  ///< 0 for a trunk.

  [[nodiscard]] bool isTrunk() const { return width == 0; }
};

struct Link {
  LaneId upper;
  LaneId lower;
  Rank gap;               ///< The rank above the link. A trunk may continue below this link.
  double portOffset = 0;  ///< The x offset from the center of `upper`.
  int weight = 1;
};

struct Lanes {
  IndexedVector<LaneId, Lane> lanes;  ///< The lanes of the nodes come first, in node order.
  IndexedVector<LinkId, Link> links;
  std::vector<LaneId> edgeTrunks;  ///< An invalid id for an edge between adjacent ranks.

  size_t rankCount = 0;
  IndexedLists<Rank, LaneId> lanesByTopRank;
  IndexedLists<Rank, LaneId> lanesByBottomRank;
  IndexedLists<Rank, LinkId> linksByGap;

  static LaneId getNodeLane(LayoutNodeId node) { return LaneId(node.value); }

  [[nodiscard]] bool connectsNodes(const Link& link) const {
    return !lanes[link.upper].isTrunk() && !lanes[link.lower].isTrunk();
  }

  /// Returns `edge` directed from the lower rank to the higher rank. A back edge is reversed.
  [[nodiscard]] LayoutEdge orientDownward(LayoutEdge edge) const;
};

Lanes makeLanes(const LayoutGraph& graph, const IndexedVector<LayoutNodeId, Rank>& ranks);

}  // namespace passlens::layered
