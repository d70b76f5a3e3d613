#include "app/render/scene_painter.h"

#include <QPainter>

#include "app/render/node_item_painter.h"
#include "app/render/overview.h"

namespace passlens {
namespace {

/// Below this zoom, nodes are drawn as plain rectangles and edges as thin lines.
constexpr double kLowDetailZoom = 0.22;
constexpr double kArrowheadLength = 7;
constexpr double kArrowheadHalfWidth = 3.6;

class ScenePainter {
 public:
  ScenePainter(QPainter& painter, const Scene& scene, const QRectF& exposed, const PaintOptions& options)
      : painter_(&painter), scene_(&scene), exposed_(exposed), options_(&options), theme_(options.theme) {}

  void paint() {
    const bool isLowDetail = options_->zoom < kLowDetailZoom;
    painter_->setRenderHint(QPainter::Antialiasing, !isLowDetail);
    for (const Scene::Frame& frame : scene_->frames) paintFrame(frame, isLowDetail);
    for (const Scene::Cluster& cluster : scene_->clusters) paintCluster(cluster);
    if (isLowDetail) {
      paintLowDetail();
      return;
    }
    paintEdges();
    for (const Scene::Cluster& cluster : scene_->clusters) paintClusterLabel(cluster);
    NodeItemPainter itemPainter(*painter_, *options_);
    for (const uint32_t index : scene_->nodeIndex.findIntersecting(exposed_)) {
      itemPainter.paintItem(scene_->nodes[LayoutNodeId(index)], LayoutNodeId(index) == options_->selected);
    }
  }

 private:
  void paintFrame(const Scene::Frame& frame, bool isLowDetail) {
    if (frame.title.string.isEmpty() || !frame.rect.adjusted(-1, -1, 1, 1).intersects(exposed_)) return;
    painter_->setPen(QPen(theme_->outline, 1));
    painter_->setBrush(Theme::blendColors(theme_->background, theme_->edge, 0.07));
    painter_->drawRoundedRect(frame.rect, 10, 10);
    if (!isLowDetail)
      drawText(*painter_, frame.rect.topLeft() + QPointF(14, 21), frame.title, TextStyle::SmallBold,
               theme_->secondaryText);
  }

  [[nodiscard]] bool isInView(const Scene::Cluster& cluster) const {
    return isVisibleOnSide(options_->side, cluster.diagramCluster.status) &&
           (cluster.outline.controlPointRect() | cluster.labelRect).adjusted(-1, -1, 1, 1).intersects(exposed_);
  }

  void paintCluster(const Scene::Cluster& cluster) {
    if (!isInView(cluster)) return;
    painter_->setPen(QPen(theme_->fusionCluster, 1.3,
                          cluster.diagramCluster.status == DiffStatus::Removed ? Qt::DashLine : Qt::SolidLine));
    painter_->setBrush(Theme::blendColors(theme_->background, theme_->fusionCluster, 0.1));
    painter_->drawPath(cluster.outline);
  }

  void paintClusterLabel(const Scene::Cluster& cluster) {
    if (!isInView(cluster)) return;
    painter_->setPen(Qt::NoPen);
    painter_->setBrush(theme_->fusionCluster);
    painter_->drawRoundedRect(cluster.labelRect, cluster.labelRect.height() / 2, cluster.labelRect.height() / 2);
    drawText(*painter_, cluster.labelRect.topLeft() + QPointF(7, 13), cluster.label, TextStyle::SmallBold,
             theme_->surface);
  }

  [[nodiscard]] bool isIncidentToSelection(const Scene::Edge& edge) const {
    return edge.diagramEdge.from == options_->selected || edge.diagramEdge.to == options_->selected;
  }

  /// Returns true if the changed edge `diagramEdge` belongs to a neighboring rewrite instead of the focused one.
  [[nodiscard]] bool isContextEdge(const Diagram::DiagramEdge& diagramEdge) const {
    const NodeItem& from = scene_->nodes[diagramEdge.from];
    const NodeItem& to = scene_->nodes[diagramEdge.to];
    return from.isContext && (to.isContext || (from.status == diagramEdge.status && to.status == DiffStatus::Rewired));
  }

  /// Paints the edges of the selected node last, so that they stay visible where edges are bundled.
  void paintEdges() {
    std::vector<uint32_t> visibleIndices = scene_->edgeIndex.findIntersecting(exposed_);
    std::ranges::stable_partition(visibleIndices,
                                  [this](uint32_t index) { return !isIncidentToSelection(scene_->edges[index]); });
    for (const uint32_t index : visibleIndices) {
      if (isVisibleOnSide(options_->side, scene_->edges[index].diagramEdge.status)) paintEdge(scene_->edges[index]);
    }
  }

  void paintEdge(const Scene::Edge& edge) {
    const DiffStatus status = edge.diagramEdge.status;
    const bool isSelected = isIncidentToSelection(edge);
    const bool isMuted = status == DiffStatus::Same || isContextEdge(edge.diagramEdge);
    QColor color = isSelected && status == DiffStatus::Same ? theme_->accent : theme_->getColor(status);
    if (isMuted && status != DiffStatus::Same) color = Theme::blendColors(theme_->background, color, 0.4);
    QPen pen(color, (isMuted ? 1.2 : 1.6) + (isSelected ? 0.4 : 0), Qt::SolidLine, Qt::FlatCap);
    if (edge.diagramEdge.isControl) {
      pen.setDashPattern({1.2, 2});
    } else if (status == DiffStatus::Removed) {
      pen.setDashPattern({3.5, 2.2});
    }
    const QPainterPath path = scene_->makeEdgePath(edge, kArrowheadLength);
    painter_->strokePath(path, pen);

    const QPointF tip = toQPointF(edge.route.back());
    const QLineF lastSegment(
        scene_->engine == LayoutEngine::Layered ? path.currentPosition() : toQPointF(edge.route[edge.route.size() - 2]),
        tip);
    const QPointF direction = (lastSegment.p2() - lastSegment.p1()) / std::max(lastSegment.length(), 1e-6);
    const QPointF normalOffset = QPointF(-direction.y(), direction.x()) * kArrowheadHalfWidth;
    const std::array arrowhead{tip, tip - (direction * kArrowheadLength) + normalOffset,
                               tip - (direction * kArrowheadLength) - normalOffset};
    painter_->setPen(Qt::NoPen);
    painter_->setBrush(pen.color());
    painter_->drawConvexPolygon(arrowhead.data(), static_cast<int>(arrowhead.size()));
  }

  void paintLowDetail() {
    const Overview* overview = options_->overview;
    if (overview == nullptr || !overview->paint(*painter_, exposed_, options_->zoom)) {
      paintLowDetailEdges(scene_->edgeIndex.findIntersecting(exposed_));
      paintLowDetailNodes(scene_->nodeIndex.findIntersecting(exposed_));
      return;
    }
    std::vector<uint32_t> highlightedIndices = overview->changedNodeIndices;
    const auto addHighlight = [&](EntryId entry) { highlightedIndices.push_back(scene_->nodeByEntry[entry].value); };
    if (options_->searchHits != nullptr) std::ranges::for_each(*options_->searchHits, addHighlight);
    if (options_->overlay != nullptr) std::ranges::for_each(options_->overlay->tints | std::views::keys, addHighlight);
    if (options_->selected) highlightedIndices.push_back(options_->selected.value);
    paintLowDetailEdges(overview->changedEdgeIndices);
    paintLowDetailNodes(highlightedIndices);
  }

  void paintLowDetailEdges(std::span<const uint32_t> edges) {
    std::array<QList<QLineF>, 5> lines;
    for (const uint32_t index : edges) {
      const auto& [diagramEdge, route] = scene_->edges[index];
      if (!isVisibleOnSide(options_->side, diagramEdge.status)) continue;
      for (size_t i = 1; i < route.size(); ++i)
        lines[static_cast<size_t>(diagramEdge.status)].emplace_back(toQPointF(route[i - 1]), toQPointF(route[i]));
    }
    for (size_t status = 0; status < lines.size(); ++status) {
      painter_->setPen(QPen(Theme::blendColors(theme_->background, theme_->statusColors[status], 0.45), 0));
      painter_->drawLines(lines[status]);
    }
  }

  /// Paints nodes as rectangles. Changed and highlighted nodes have a larger minimum size, so they stay visible at any
  /// zoom.
  void paintLowDetailNodes(std::span<const uint32_t> visibleIndices) {
    for (const bool isHighlightLayer : {false, true}) {
      for (const uint32_t index : visibleIndices) {
        const NodeItem& item = scene_->nodes[LayoutNodeId(index)];
        QColor color = item.status == DiffStatus::Same ? QColor() : theme_->getColor(item.status);
        if (const QColor tint = options_->findTint(item.entry); tint.isValid()) color = tint;
        if (options_->searchHits != nullptr && options_->searchHits->contains(item.entry)) color = theme_->searchHit;
        if (LayoutNodeId(index) == options_->selected) color = theme_->accent;
        if (color.isValid() != isHighlightLayer || !isVisibleOnSide(options_->side, item.status)) continue;
        const double minSideLength = (isHighlightLayer ? 2.5 : 1) / options_->zoom;
        painter_->fillRect(
            QRectF(item.bounds.topLeft(), item.getBoxRect().size().expandedTo({minSideLength, minSideLength})),
            isHighlightLayer ? color : theme_->blendWithSurface(Theme::getColor(item.category), 0.55));
      }
    }
  }

  QPainter* painter_;
  const Scene* scene_;
  QRectF exposed_;
  const PaintOptions* options_;
  const Theme* theme_;
};

}  // namespace

bool isVisibleOnSide(std::optional<Side> side, DiffStatus status) {
  return !side || status != (*side == Side::Before ? DiffStatus::Added : DiffStatus::Removed);
}

void paintScene(QPainter& painter, const Scene& scene, const QRectF& exposed, const PaintOptions& options) {
  painter.save();
  ScenePainter(painter, scene, exposed, options).paint();
  painter.restore();
}

}  // namespace passlens
