#include "app/render/overview.h"

#include <cmath>

#include <QPainter>

#include "app/render/theme.h"

namespace passlens {
namespace {

constexpr size_t kMinNodeCount = 12'000;
constexpr double kMaxPixelCount = 8e6;
/// QPainter's coordinates are limited to 32,767.
constexpr double kMaxSideLength = 32'000;
constexpr double kMaxScale = 0.1;
constexpr double kMinLevelSideLength = 200;

QColor applyAlpha(QColor color, float alpha) {
  color.setAlphaF(alpha);
  return color;
}

QImage renderLevel(const Scene& scene, double scale) {
  QImage image((scene.bounds.size() * scale).toSize() + QSize(1, 1), QImage::Format_ARGB32_Premultiplied);
  image.fill(Qt::transparent);
  QPainter painter(&image);
  painter.setCompositionMode(QPainter::CompositionMode_Source);
  painter.setPen(QPen(applyAlpha(Theme::getLight().edge, 0.45F), 0));
  QPolygonF line;
  for (const auto& [diagramEdge, route] : scene.edges) {
    line.clear();
    for (const Point point : route) line << toQPointF(point) * scale;
    if (diagramEdge.status == DiffStatus::Same) painter.drawPolyline(line);
  }
  for (const NodeItem& item : scene.nodes) {
    const QRectF box(item.bounds.topLeft() * scale, (item.getBoxRect().size() * scale).expandedTo({1, 1}));
    if (item.status == DiffStatus::Same) painter.fillRect(box, applyAlpha(Theme::getColor(item.category), 0.55F));
  }
  return image;
}

}  // namespace

OverviewPtr Overview::create(const Scene& scene, const std::stop_token& stopToken) {
  if (scene.nodes.size() < kMinNodeCount) return nullptr;
  Overview overview;
  const double maxSideLength = std::max(scene.bounds.width(), scene.bounds.height());
  double scale = std::min({kMaxScale, kMaxSideLength / maxSideLength,
                           std::sqrt(kMaxPixelCount / scene.bounds.width() / scene.bounds.height())});
  while (overview.levels_.empty() || scale * maxSideLength > kMinLevelSideLength) {
    throwIfCanceled(stopToken);
    overview.levels_.emplace_back(scale, renderLevel(scene, scale));
    scale /= 2;
  }
  for (const LayoutNodeId id : scene.nodes.getIds()) {
    if (scene.nodes[id].status != DiffStatus::Same) overview.changedNodeIndices.push_back(id.value);
  }
  for (uint32_t index = 0; index < scene.edges.size(); ++index) {
    if (scene.edges[index].diagramEdge.status != DiffStatus::Same) overview.changedEdgeIndices.push_back(index);
  }
  return std::make_shared<const Overview>(std::move(overview));
}

bool Overview::paint(QPainter& painter, const QRectF& exposed, double zoom) const {
  if (zoom > 2 * levels_.front().first) return false;
  // Prefer scaling an image up, because scaling it down would drop its thin lines.
  const auto bestLevel = std::ranges::find_if(levels_, [zoom](const auto& level) { return level.first <= zoom; });
  const auto& [scale, image] = bestLevel == levels_.end() ? levels_.back() : *bestLevel;
  const QRect sourceRect = QRectF(exposed.topLeft() * scale, exposed.size() * scale).toAlignedRect() & image.rect();
  if (!sourceRect.isEmpty())
    painter.drawImage(QRectF(QPointF(sourceRect.topLeft()) / scale, QSizeF(sourceRect.size()) / scale), image,
                      sourceRect);
  return true;
}

}  // namespace passlens
