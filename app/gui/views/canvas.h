// The widget that displays a scene, merged or in two synchronized panes, and handles panning, zooming and selection.
#pragma once

#include <QWidget>

#include "app/render/camera.h"
#include "app/render/highlights.h"
#include "app/render/legend.h"
#include "app/render/overview.h"

namespace passlens {

class Minimap;

class Canvas : public QWidget {
  Q_OBJECT

 public:
  explicit Canvas(QWidget* parent = nullptr);

  /// Replaces the scene without moving the camera; call `frameEntries` or `anchorSelectionAt` to move it. A null
  /// `scene` clears the canvas.
  void setScene(ScenePtr scene, OverviewPtr overview, bool isSideBySide);
  void setSelection(EntryId entry);
  void setBadges(BadgeMap badges) { badges_ = std::move(badges); }
  void setOverlay(Overlay overlay);
  void setSearchHits(absl::flat_hash_set<EntryId> entries);

  /// Moves the camera to show `entries` and as much of the scene as is readable. If `entries` is empty, shows the start
  /// of the scene.
  void frameEntries(std::vector<EntryId> entries);
  /// Scrolls to `entry` if it is outside the viewport.
  void ensureEntryVisible(EntryId entry);
  /// Returns the position of the header of `entry` in the first pane, or `std::nullopt` if the scene does not contain
  /// it.
  [[nodiscard]] std::optional<QPointF> findEntryPosition(EntryId entry) const;
  [[nodiscard]] std::optional<QPointF> findSelectionPosition() const { return findEntryPosition(selection_); }
  void anchorSelectionAt(QPointF position);

  void zoomBy(double factor);
  void zoomToActualSize() { zoomBy(1 / camera_.getZoom()); }
  void zoomToFit();
  [[nodiscard]] const Camera& getCamera() const { return camera_; }

 Q_SIGNALS:
  /// `entry` is invalid for a click on the background.
  void entrySelected(passlens::EntryId entry);
  /// Emitted for a double click on a node or a single click on a collapsed group.
  void entryActivated(passlens::EntryId entry);
  void stubClicked(passlens::EntryId target);
  void contextMenuRequested(QPoint globalPosition);
  void zoomChanged(double zoom);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  struct Pane {
    QRect rect;
    std::optional<Side> side;
  };

  [[nodiscard]] std::vector<Pane> getPanes() const;
  [[nodiscard]] Pane getPaneAt(QPointF position) const;
  [[nodiscard]] QPointF mapToScene(QPointF position) const;
  [[nodiscard]] EntryId findEntryAt(QPointF position) const;
  [[nodiscard]] const NodeItem* findNodeItem(EntryId entry) const;
  [[nodiscard]] PaintOptions makePaintOptions() const;

  void zoomAt(double factor, QPointF position);
  void panBy(QPointF delta);
  void applyFraming();
  void updateHighlights();
  void updateMinimap();
  void handleCameraChange();

  ScenePtr scene_;
  OverviewPtr overview_;
  Legend legend_;
  bool isSideBySide_ = false;
  EntryId selection_;
  Highlights highlights_;
  Highlights itemHighlights_;
  BadgeMap badges_;

  Camera camera_;
  std::optional<std::vector<EntryId>>
      framedEntries_;  ///< Framed again on each resize, until the user moves the camera.
  Minimap* minimap_;
  QPointF dragPosition_;
  bool isDragging_ = false;
  bool hasClickNavigated_ = false;  ///< The last click changed the view, so a following double click is ignored.
};

}  // namespace passlens
