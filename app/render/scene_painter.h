// Paints a scene for the canvas, the minimap and every export.
#pragma once

#include <optional>

#include <absl/container/flat_hash_set.h>

#include "app/render/scene.h"
#include "app/render/theme.h"

class QPainter;

namespace passlens {

class Overview;

/// A label attached to a node item, such as the name of the pattern node that it is bound to.
struct Badge {
  MeasuredText label;
  QColor color;
  int priority = 0;
};

using BadgeMap = absl::flat_hash_map<EntryId, Badge>;

/// The tints and badges that a simulation adds to the node items.
struct Overlay {
  absl::flat_hash_map<EntryId, QColor> tints;
  BadgeMap badges;
};

struct PaintOptions {
  const Theme* theme = &Theme::getLight();
  std::optional<Side> side;  ///< The graph to draw; if unset, both graphs are merged.
  double zoom = 1;           ///< Selects the level of detail.
  LayoutNodeId selected;
  const absl::flat_hash_set<EntryId>* searchHits = nullptr;
  const BadgeMap* badges = nullptr;
  const Overlay* overlay = nullptr;
  const Overview* overview = nullptr;

  /// Returns the tint of `entry`, or an invalid color if it has none.
  [[nodiscard]] QColor findTint(EntryId entry) const {
    return overlay != nullptr && overlay->tints.contains(entry) ? overlay->tints.at(entry) : QColor();
  }
};

/// Returns true if an element with `status` exists on `side`. Always true if `side` is unset.
bool isVisibleOnSide(std::optional<Side> side, DiffStatus status);

/// Paints the elements that intersect `exposed`, which is in scene coordinates. Does not paint the background.
void paintScene(QPainter& painter, const Scene& scene, const QRectF& exposed, const PaintOptions& options);

}  // namespace passlens
