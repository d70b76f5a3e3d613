// The transform from scene coordinates to viewport coordinates.
#pragma once

#include <QRectF>
#include <QTransform>

namespace passlens {

class Camera {
 public:
  static constexpr double kMaxZoom = 4;

  void setViewportSize(QSizeF size) { viewportSize_ = size; }
  void setSceneBounds(QRectF bounds) { sceneBounds_ = bounds; }

  [[nodiscard]] double getZoom() const { return zoom_; }
  /// Returns the transform from scene coordinates to viewport coordinates.
  [[nodiscard]] QTransform getTransform() const;
  [[nodiscard]] QRectF getVisibleRect() const {
    return getTransform().inverted().mapRect(QRectF(QPointF(), viewportSize_));
  }
  [[nodiscard]] double computeZoomToFit(QRectF area) const;

  /// Pans so that `scenePoint` maps to `viewportPoint`, within the overscroll limit.
  void anchorScenePoint(QPointF scenePoint, QPointF viewportPoint);
  void centerOn(QPointF scenePoint) { anchorScenePoint(scenePoint, QRectF(QPointF(), viewportSize_).center()); }
  void panBy(QPointF viewportDelta) { centerOn(center_ - (viewportDelta / zoom_)); }
  /// Sets the zoom to `zoom`, clamped to the allowed range, and keeps the viewport point `pivot` fixed.
  void zoomTo(double zoom, QPointF pivot);

  /// Fits `area` into the viewport if the resulting zoom is readable. Otherwise shows the part of `area` around
  /// `focusPoint`.
  void frameArea(QRectF area, QPointF focusPoint);

 private:
  QSizeF viewportSize_{1, 1};
  QRectF sceneBounds_;
  QPointF center_;
  double zoom_ = 1;
};

}  // namespace passlens
