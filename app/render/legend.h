// The legend of a diagram: one item for each kind of symbol that the diagram contains.
#pragma once

#include "app/render/scene_painter.h"

namespace passlens {

class Legend {
 public:
  static constexpr double kHeight = 18;

  Legend() = default;
  /// `hasHeatMap` is true if a simulation has tinted the kernels by their range utilization.
  explicit Legend(const Scene& scene, bool hasHeatMap = false);

  [[nodiscard]] double getWidth() const { return width_; }
  /// Paints the items in one row from `topLeft`. Omits items that do not fit in `availableWidth`.
  void paint(QPainter& painter, QPointF topLeft, double availableWidth, const Theme& theme) const;
  /// Returns the legend as plain text, for export formats that cannot paint it.
  [[nodiscard]] QString formatAsText() const;

 private:
  enum class SymbolKind : uint8_t { Node, HeatMap, FusionCluster, ControlEdge, HiddenNeighbors, CollapsedGroup };

  struct Item {
    SymbolKind symbolKind;
    DiffStatus status;
    OpCategory category;
    MeasuredText label;
    double left;
  };

  static void paintSymbol(QPainter& painter, const Item& item, const QRectF& rect, const Theme& theme);

  std::vector<Item> items_;
  double width_ = 0;
};

}  // namespace passlens
