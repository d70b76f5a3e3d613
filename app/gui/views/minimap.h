// A thumbnail of the entire scene that outlines the visible area. Clicking or dragging moves the camera.
#pragma once

#include <QPixmap>
#include <QWidget>

#include "app/render/scene_painter.h"

namespace passlens {

class Minimap : public QWidget {
  Q_OBJECT

 public:
  explicit Minimap(QWidget* parent);

  /// Sets the scene and resizes the widget to its aspect ratio, bounded by `maxSize`.
  void setScene(ScenePtr scene, const PaintOptions& options, QSize maxSize);
  void setVisibleArea(QRectF area);

 Q_SIGNALS:
  void positionSelected(QPointF scenePoint);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] QTransform getSceneTransform() const;

  ScenePtr scene_;
  PaintOptions options_;
  QPixmap thumbnail_;  ///< Painted on first use.
  QRectF visibleArea_;
};

}  // namespace passlens
