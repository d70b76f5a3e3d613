// The geometry and text of one drawn node: a box with a header and rows, and below it a type label for each output.
#pragma once

#include <QRectF>

#include "app/render/text_measurer.h"
#include "core/diagram/diagram.h"

namespace passlens {

struct NodeItem {
  static constexpr double kPadding = 10;
  static constexpr double kCornerRadius = 6;
  static constexpr double kRowHeight = 16;
  static constexpr double kSignWidth = 15;
  static constexpr double kOutputLabelPadding = 6;
  static constexpr double kOutputLabelLineHeight = 14;

  struct Row {
    MeasuredText label;
    MeasuredText detail;
    DiffStatus status = DiffStatus::Same;
    EntryId target;  ///< The other end of the edge if the row is a stub; otherwise invalid.
  };

  struct OutputLabel {
    QRectF rect;  ///< Relative to the top left corner of the item.
    Sides<MeasuredText> type;
    Sides<MeasuredText> format;
  };

  EntryId entry;
  NodeGroupId group;
  FrameId frame;
  DiffStatus status = DiffStatus::Same;
  OpCategory category = OpCategory::Arithmetic;
  bool isContext = false;

  QRectF bounds;  ///< Encloses the box and its output labels.
  double headerHeight = 0;
  double boxHeight = 0;

  MeasuredText title;
  MeasuredText subtitle;
  MeasuredText hiddenNeighborLabel;  ///< The counts of the neighbors that the view omits.
  std::vector<Row> rows;
  absl::InlinedVector<OutputLabel, 1> outputLabels;

  [[nodiscard]] QRectF getBoxRect() const { return {bounds.topLeft(), QSizeF(bounds.width(), boxHeight)}; }
  /// Returns the other end of the stub at the scene coordinate `point`, or an invalid id if there is no stub.
  [[nodiscard]] EntryId findStubTargetAt(QPointF point) const;
  /// Returns the x offset, from the item's center, at which edges leave the output `outputIndex`.
  [[nodiscard]] double getPortOffset(size_t outputIndex) const;
};

/// Returns the item for `diagramNode`, positioned at the origin.
NodeItem measureNodeItem(const Diagram::DiagramNode& diagramNode, TextMeasurer& textMeasurer);

}  // namespace passlens
