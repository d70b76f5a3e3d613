// The colors of diagrams and panels.
#pragma once

#include <QColor>

#include "core/diff/diff.h"
#include "core/ops/operators.h"

class QPalette;

namespace passlens {

struct Theme {
  QColor background;
  QColor surface;  ///< The fill of a node's body.
  QColor text;
  QColor secondaryText;
  QColor outline;
  QColor edge;
  QColor accent;     ///< The selection.
  QColor searchHit;  ///< A search hit.
  QColor fusionCluster;
  QColor deviceFormat;  ///< A device format other than the default.
  std::array<QColor, 5> statusColors;

  static const Theme& getLight();
  static const Theme& getDark();
  static const Theme& fromPalette(const QPalette& palette);
  /// Returns the theme that matches the palette of the application.
  static const Theme& getCurrent();

  [[nodiscard]] QColor getColor(DiffStatus status) const { return statusColors[static_cast<size_t>(status)]; }
  /// Returns the saturated color of `category`. Node items blend it with `surface`, so that only changes stand out.
  static QColor getColor(OpCategory category);
  /// Returns the color of the pattern binding at `index`. White text is readable on each color.
  static QColor getBindingColor(size_t index);
  /// Returns `color` composited over `surface` with `opacity`.
  [[nodiscard]] QColor blendWithSurface(QColor color, double opacity) const {
    return blendColors(surface, color, opacity);
  }
  static QColor blendColors(QColor base, QColor color, double opacity);
};

}  // namespace passlens
