#include "app/gui/views/minimap.h"

#include <QMouseEvent>
#include <QPainter>

#include "app/text/formatting.h"

namespace passlens {
namespace {

constexpr int kBorderWidth = 5;
/// A very tall scene is stretched to this width, so that it is wider than a line.
constexpr int kMinSideLength = 56;
constexpr double kThumbnailZoom = 0.2;

}  // namespace

Minimap::Minimap(QWidget* parent) : QWidget(parent) {
  setAccessibleName(formatMessage(makeMessage("Minimap")));
  setCursor(Qt::PointingHandCursor);
}

void Minimap::setScene(ScenePtr scene, const PaintOptions& options, QSize maxSize) {
  scene_ = std::move(scene);
  options_ = options;
  thumbnail_ = {};
  const QSizeF maxThumbnailSize = scene_->bounds.size() * kThumbnailZoom;
  resize(scene_->bounds.size()
             .scaled(maxThumbnailSize.boundedTo(maxSize), Qt::KeepAspectRatio)
             .toSize()
             .expandedTo({kMinSideLength, kMinSideLength}));
  update();
}

void Minimap::setVisibleArea(QRectF area) {
  visibleArea_ = area;
  update();
}

QTransform Minimap::getSceneTransform() const {
  return {(width() - (2.0 * kBorderWidth)) / scene_->bounds.width(),
          0,
          0,
          (height() - (2.0 * kBorderWidth)) / scene_->bounds.height(),
          kBorderWidth,
          kBorderWidth};
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = *options_.theme;
  if (thumbnail_.isNull()) {
    thumbnail_ = QPixmap(size() * devicePixelRatioF());
    thumbnail_.setDevicePixelRatio(devicePixelRatioF());
    thumbnail_.fill(theme.surface);
    QPainter painter(&thumbnail_);
    painter.setTransform(getSceneTransform());
    options_.zoom = std::min(kThumbnailZoom, getSceneTransform().m22());
    paintScene(painter, *scene_, scene_->bounds, options_);
  }
  QPainter painter(this);
  painter.drawPixmap(0, 0, thumbnail_);
  painter.setPen(theme.outline);
  painter.drawRect(rect().adjusted(0, 0, -1, -1));
  QColor tint = theme.accent;
  tint.setAlphaF(0.12F);
  painter.setPen(theme.accent);
  painter.setBrush(tint);
  painter.drawRect(getSceneTransform().mapRect(visibleArea_).toAlignedRect() & rect().adjusted(1, 1, -2, -2));
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
  Q_EMIT positionSelected(getSceneTransform().inverted().map(event->position()));
}

}  // namespace passlens
