#include "app/render/camera.h"

#include <algorithm>
#include <cmath>

namespace passlens {
namespace {

constexpr double kMinReadableZoom = 0.6;
constexpr double kFallbackFramingZoom = 0.8;
constexpr double kMaxFramingZoom = 1.25;

}  // namespace

QTransform Camera::getTransform() const {
  const auto computeOffset = [this](double length, double center) {
    return std::round((length / 2) - (center * zoom_));
  };
  return {zoom_,
          0,
          0,
          zoom_,
          computeOffset(viewportSize_.width(), center_.x()),
          computeOffset(viewportSize_.height(), center_.y())};
}

double Camera::computeZoomToFit(QRectF area) const {
  return std::min(viewportSize_.width() / std::max(area.width(), 1.0),
                  viewportSize_.height() / std::max(area.height(), 1.0));
}

void Camera::anchorScenePoint(QPointF scenePoint, QPointF viewportPoint) {
  const QPointF requestedCenter = scenePoint + ((QRectF(QPointF(), viewportSize_).center() - viewportPoint) / zoom_);
  // Limit the overscroll so that part of the scene stays visible.
  const QSizeF overscroll = viewportSize_ * (0.4 / zoom_);
  center_ = {std::clamp(requestedCenter.x(), sceneBounds_.left() - overscroll.width(),
                        sceneBounds_.right() + overscroll.width()),
             std::clamp(requestedCenter.y(), sceneBounds_.top() - overscroll.height(),
                        sceneBounds_.bottom() + overscroll.height())};
}

void Camera::zoomTo(double zoom, QPointF pivot) {
  const QPointF scenePivot = center_ + ((pivot - QRectF(QPointF(), viewportSize_).center()) / zoom_);
  zoom_ = std::clamp(zoom, std::min(0.8 * computeZoomToFit(sceneBounds_), 0.4), kMaxZoom);
  anchorScenePoint(scenePivot, pivot);
}

void Camera::frameArea(QRectF area, QPointF focusPoint) {
  zoom_ = computeZoomToFit(area) < kMinReadableZoom ? kFallbackFramingZoom
                                                    : std::min(computeZoomToFit(area), kMaxFramingZoom);
  const auto computeAxisCenter = [this](double length, double from, double to, double requestedCenter) {
    const double halfExtent = length / zoom_ / 2;
    return to - from <= 2 * halfExtent ? (from + to) / 2
                                       : std::clamp(requestedCenter, from + halfExtent, to - halfExtent);
  };
  center_ = {computeAxisCenter(viewportSize_.width(), area.left(), area.right(), focusPoint.x()),
             computeAxisCenter(viewportSize_.height(), area.top(), area.bottom(), focusPoint.y())};
}

}  // namespace passlens
