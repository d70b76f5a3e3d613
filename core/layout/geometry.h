// The input and output types of the layout engines: sizes in, coordinates out. Units are pixels, and y increases
// downward.
#pragma once

#include <vector>

#include <absl/container/inlined_vector.h>

#include "core/support/index.h"

namespace passlens {

using LayoutNodeId = Index<struct LayoutNodeTag>;

struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  bool operator==(const Point&) const = default;
};

struct Size {
  double width = 0;
  double height = 0;
};

struct LayoutEdge {
  LayoutNodeId from;
  LayoutNodeId to;        ///< Must differ from `from`.
  double portOffset = 0;  ///< The x offset from the bottom center of `from` at which the edge starts.
  int bundle = 0;         ///< Edges from one port may share a trunk if they have the same `bundle`.
  int weight = 1;         ///< An edge with a higher weight is kept shorter and straighter.
};

/// Any directed graph; it may have cycles.
struct LayoutGraph {
  IndexedVector<LayoutNodeId, Size> nodeSizes;
  std::vector<LayoutEdge> edges;
};

/// A polyline from the border of an edge's source node to the border of its target node.
using Route = absl::InlinedVector<Point, 6>;

struct Layout {
  IndexedVector<LayoutNodeId, Point> positions;  ///< The top-left corner of each node. Nodes do not overlap.
  std::vector<Route> routes;                     ///< One route per edge, in edge order.
  Size size;                                     ///< The size of the bounding box, which starts at the origin.
};

}  // namespace passlens
