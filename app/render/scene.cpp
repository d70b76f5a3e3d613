#include "app/render/scene.h"

#include <algorithm>

#include "app/text/formatting.h"
#include "app/text/language.h"

namespace passlens {
namespace {

constexpr double kMargin = 24;
constexpr double kFramePadding = 20;
constexpr double kFrameTitleHeight = 22;
constexpr double kFrameGap = 36;
constexpr double kMaxFrameTitleWidth = 460;
constexpr double kClusterPadding = 9;
constexpr double kClusterRadius = 12;
constexpr double kClusterLabelHeight = 18;
/// The layout weight of an edge inside a fusion group, which keeps the group's members adjacent.
constexpr int kClusterEdgeWeight = 8;

class SceneBuilder {
 public:
  SceneBuilder(Diagram diagram, LayoutEngine engine)
      : diagram_(std::move(diagram)), topMargins_(diagram_.nodes.size()) {
    scene_.engine = engine;
  }

  Scene build(const std::stop_token& stopToken) && {
    scene_.nodes.reserve(diagram_.nodes.size());
    for (const Diagram::DiagramNode& diagramNode : diagram_.nodes)
      scene_.nodes.add(measureNodeItem(diagramNode, textMeasurer_));
    for (const Diagram::DiagramEdge& diagramEdge : diagram_.edges)
      scene_.edges.emplace_back().diagramEdge = diagramEdge;
    layOutFrames(stopToken);
    buildSpatialIndexes();
    for (const Diagram::FusionCluster& cluster : diagram_.fusionClusters) addCluster(cluster);
    scene_.nodeByEntry = std::move(diagram_.nodeIds);
    return std::move(scene_);
  }

 private:
  /// The layout graph of one frame, with the scene indices of its nodes and edges.
  struct FrameLayout {
    LayoutGraph graph;
    IndexedVector<LayoutNodeId, LayoutNodeId> nodeIds;
    std::vector<size_t> edges;
    Layout layout;
  };

  IndexedVector<FrameId, FrameLayout> partitionByFrame() {
    IndexedVector<LayoutNodeId, const Diagram::FusionCluster*> clusterByNode(scene_.nodes.size());
    for (const Diagram::FusionCluster& cluster : diagram_.fusionClusters) {
      for (const LayoutNodeId member : cluster.members) clusterByNode[member] = &cluster;
      topMargins_[cluster.members.front()] = kClusterLabelHeight;
    }
    IndexedVector<FrameId, FrameLayout> frameLayouts(diagram_.frameTitles.size());
    IndexedVector<LayoutNodeId, LayoutNodeId> localIds(scene_.nodes.size());
    for (const LayoutNodeId id : scene_.nodes.getIds()) {
      FrameLayout& frameLayout = frameLayouts[diagram_.nodes[id].frame];
      localIds[id] = frameLayout.graph.nodeSizes.add(
          {scene_.nodes[id].bounds.width(), scene_.nodes[id].bounds.height() + topMargins_[id]});
      frameLayout.nodeIds.add(id);
    }
    for (size_t edgeIndex = 0; const Diagram::DiagramEdge& diagramEdge : diagram_.edges) {
      FrameLayout& frameLayout = frameLayouts[diagram_.nodes[diagramEdge.from].frame];
      const bool isInCluster = clusterByNode[diagramEdge.from] != nullptr &&
                               clusterByNode[diagramEdge.from] == clusterByNode[diagramEdge.to];
      frameLayout.graph.edges.push_back(
          {.from = localIds[diagramEdge.from],
           .to = localIds[diagramEdge.to],
           .portOffset = scene_.nodes[diagramEdge.from].getPortOffset(diagramEdge.outputIndex),
           .bundle = (2 * static_cast<int>(diagramEdge.status)) + (diagramEdge.isControl ? 1 : 0),
           .weight = isInCluster ? kClusterEdgeWeight : 1});
      frameLayout.edges.push_back(edgeIndex++);
    }
    return frameLayouts;
  }

  void layOutFrames(const std::stop_token& stopToken) {
    IndexedVector<FrameId, FrameLayout> frameLayouts = partitionByFrame();
    std::vector<Size> sizes;
    for (const FrameId id : frameLayouts.getIds()) {
      const Size innerSize =
          (frameLayouts[id].layout = computeLayout(frameLayouts[id].graph, scene_.engine, stopToken)).size;
      const MeasuredText title =
          textMeasurer_.measureText(diagram_.frameTitles[id], TextStyle::SmallBold, kMaxFrameTitleWidth);
      sizes.push_back(title.string.isEmpty() ? innerSize
                                             : Size{std::max(innerSize.width, title.width) + (2 * kFramePadding),
                                                    innerSize.height + (2 * kFramePadding) + kFrameTitleHeight});
      scene_.frames.add({.title = title});
    }
    const Layout packing = packRectangles(sizes, kFrameGap);
    scene_.bounds = QRectF(0, 0, packing.size.width + (2 * kMargin), packing.size.height + (2 * kMargin));
    for (const FrameId id : frameLayouts.getIds()) {
      const Point corner = packing.positions[LayoutNodeId(id.value)] + Point{kMargin, kMargin};
      const Size outerSize = sizes[id.value];
      const Size innerSize = frameLayouts[id].layout.size;
      scene_.frames[id].rect = QRectF(toQPointF(corner), QSizeF(outerSize.width, outerSize.height));
      const double top = scene_.frames[id].title.string.isEmpty() ? 0 : kFramePadding + kFrameTitleHeight;
      applyFrameLayout(frameLayouts[id], corner + Point{std::round((outerSize.width - innerSize.width) / 2), top});
    }
  }

  void applyFrameLayout(FrameLayout& frameLayout, Point origin) {
    for (const LayoutNodeId localIndex : frameLayout.nodeIds.getIds()) {
      const LayoutNodeId id = frameLayout.nodeIds[localIndex];
      scene_.nodes[id].bounds.moveTopLeft(
          toQPointF(frameLayout.layout.positions[localIndex] + origin + Point{0, topMargins_[id]}));
    }
    for (size_t localIndex = 0; localIndex < frameLayout.edges.size(); ++localIndex) {
      Scene::Edge& edge = scene_.edges[frameLayout.edges[localIndex]];
      edge.route = std::move(frameLayout.layout.routes[localIndex]);
      for (Point& point : edge.route) point = point + origin;
      const QRectF target = scene_.nodes[edge.diagramEdge.to].bounds;
      if (edge.route.back().y < target.top() - 1) {  // The route ends at the margin reserved for a cluster's label.
        edge.route.push_back({std::clamp(edge.route.back().x, target.left(), target.right()), target.top()});
      }
    }
  }

  void buildSpatialIndexes() {
    constexpr double kPaintMargin = 8;  // Covers outlines, arrowheads and the selection ring.
    std::vector<QRectF> bounds;
    for (const NodeItem& item : scene_.nodes)
      bounds.push_back(item.bounds.adjusted(-kPaintMargin, -kPaintMargin, kPaintMargin, kPaintMargin));
    scene_.nodeIndex = SpatialIndex(bounds);
    bounds.clear();
    for (const Scene::Edge& edge : scene_.edges) {
      const auto [left, right] = std::ranges::minmax(edge.route, {}, &Point::x);
      const auto [top, bottom] = std::ranges::minmax(edge.route, {}, &Point::y);
      bounds.emplace_back(QPointF(left.x - kPaintMargin, top.y - kPaintMargin),
                          QPointF(right.x + kPaintMargin, bottom.y + kPaintMargin));
    }
    scene_.edgeIndex = SpatialIndex(bounds);
  }

  [[nodiscard]] QRectF getPaddedBounds(LayoutNodeId id) const {
    return scene_.nodes[id].bounds.adjusted(-kClusterPadding, -kClusterPadding - (topMargins_[id] / 2), kClusterPadding,
                                            kClusterPadding);
  }

  /// Returns a rounded rectangle around `members`. If that would overlap another node, returns the union of the
  /// members' bounds and their connecting edges.
  [[nodiscard]] QPainterPath computeClusterOutline(const std::vector<LayoutNodeId>& members) const {
    const auto isMember = [&](LayoutNodeId id) { return std::ranges::contains(members, id); };
    QRectF bounds;
    for (const LayoutNodeId member : members) bounds |= getPaddedBounds(member);
    QPainterPath outline;
    if (std::ranges::all_of(scene_.nodeIndex.findIntersecting(bounds),
                            [&](uint32_t itemIndex) { return isMember(LayoutNodeId(itemIndex)); })) {
      outline.addRoundedRect(bounds, kClusterRadius, kClusterRadius);
      return outline;
    }
    // A union flattens the curves of a path, so compute it at a larger scale to keep the corners round.
    constexpr double kUpscaleFactor = 8;
    const QTransform upscale = QTransform::fromScale(kUpscaleFactor, kUpscaleFactor);
    QPainterPathStroker stroker;
    stroker.setWidth(2 * kClusterPadding * kUpscaleFactor);
    for (const LayoutNodeId member : members) {
      QPainterPath memberOutline;
      memberOutline.addRoundedRect(getPaddedBounds(member), kClusterRadius, kClusterRadius);
      outline |= upscale.map(memberOutline);
      for (const uint32_t edgeIndex : scene_.edgeIndex.findIntersecting(getPaddedBounds(member))) {
        const Scene::Edge& edge = scene_.edges[edgeIndex];
        if (edge.diagramEdge.to == member && isMember(edge.diagramEdge.from))
          outline |= stroker.createStroke(upscale.map(scene_.makeEdgePath(edge)));
      }
    }
    return upscale.inverted().map(outline);
  }

  void addCluster(const Diagram::FusionCluster& diagramCluster) {
    const MeasuredText label = textMeasurer_.measureText(
        formatMessage(makeMessage("fusion %1", diagramCluster.fusionId)), TextStyle::SmallBold, kMaxFrameTitleWidth);
    const QPointF corner =
        getPaddedBounds(diagramCluster.members.front()).topLeft() + QPointF(kClusterPadding, -kClusterLabelHeight / 2);
    scene_.clusters.push_back({diagramCluster, computeClusterOutline(diagramCluster.members),
                               QRectF(corner, QSizeF(label.width + 14, kClusterLabelHeight)), label});
  }

  Diagram diagram_;
  IndexedVector<LayoutNodeId, double> topMargins_;  ///< The margin above each item for the label of its cluster.
  TextMeasurer textMeasurer_;
  Scene scene_;
};

}  // namespace

LayoutNodeId Scene::findNodeAt(QPointF point) const {
  for (const uint32_t itemIndex : nodeIndex.findIntersecting(QRectF(point, QSizeF(1, 1)))) {
    if (nodes[LayoutNodeId(itemIndex)].bounds.contains(point)) return LayoutNodeId(itemIndex);
  }
  return {};
}

QPainterPath Scene::makeEdgePath(const Edge& edge, double arrowheadLength) const {
  const bool isSmoothed = engine == LayoutEngine::Layered;
  QPainterPath path(toQPointF(edge.route.front()));
  for (size_t i = 1; i < edge.route.size(); ++i) {
    const QPointF from = path.currentPosition();
    QPointF to = toQPointF(edge.route[i]);
    if (i + 1 == edge.route.size() && isSmoothed) to.ry() -= std::copysign(arrowheadLength, to.y() - from.y());
    if (isSmoothed && from.x() != to.x()) {
      const double middle = (from.y() + to.y()) / 2;
      path.cubicTo({from.x(), middle + ((to.y() - middle) / 2)}, {to.x(), middle - ((to.y() - middle) / 2)}, to);
    } else {
      path.lineTo(to);
    }
  }
  return path;
}

ScenePtr makeScene(Diagram diagram, LayoutEngine engine, const std::stop_token& stopToken) {
  return std::make_shared<const Scene>(SceneBuilder(std::move(diagram), engine).build(stopToken));
}

ScenePtr makeScene(const Comparison& comparison, const DiagramOptions& options, LayoutEngine engine,
                   const std::stop_token& stopToken) {
  return makeScene(makeDiagram(comparison, options, translateText), engine, stopToken);
}

}  // namespace passlens
