// A diagram with sizes and coordinates: the flat display list from which the screen and every export are painted.
#pragma once

#include <memory>
#include <stop_token>

#include <QPainterPath>

#include "app/render/node_item.h"
#include "app/render/spatial_index.h"
#include "core/layout/layout.h"

namespace passlens {

struct Scene {
  struct Edge {
    Diagram::DiagramEdge diagramEdge;
    Route route;
  };

  struct Cluster {
    Diagram::FusionCluster diagramCluster;
    QPainterPath outline;
    QRectF labelRect;
    MeasuredText label;
  };

  struct Frame {
    QRectF rect;
    MeasuredText title;  ///< A frame with an empty title is not drawn.
  };

  QRectF bounds;
  IndexedVector<LayoutNodeId, NodeItem> nodes;
  std::vector<Edge> edges;
  std::vector<Cluster> clusters;
  IndexedVector<FrameId, Frame> frames;
  IndexedVector<EntryId, LayoutNodeId> nodeByEntry;  ///< Invalid for an entry that is not drawn.
  LayoutEngine engine = LayoutEngine::Layered;

  SpatialIndex nodeIndex;
  SpatialIndex edgeIndex;

  /// Returns true if `entry` is drawn as its own item, not as part of a collapsed group.
  [[nodiscard]] bool hasOwnItem(EntryId entry) const { return nodeByEntry[entry] && !nodes[nodeByEntry[entry]].group; }
  [[nodiscard]] LayoutNodeId findNodeAt(QPointF point) const;
  /// Returns the path of `edge`. A layered route has its corners smoothed and ends `arrowheadLength` before its target.
  [[nodiscard]] QPainterPath makeEdgePath(const Edge& edge, double arrowheadLength = 0) const;
};

using ScenePtr = std::shared_ptr<const Scene>;

/// Measures and lays out a diagram. Both overloads may run on any thread.
ScenePtr makeScene(Diagram diagram, LayoutEngine engine, const std::stop_token& stopToken = {});
ScenePtr makeScene(const Comparison& comparison, const DiagramOptions& options, LayoutEngine engine,
                   const std::stop_token& stopToken = {});

inline QPointF toQPointF(Point point) { return {point.x, point.y}; }

}  // namespace passlens
