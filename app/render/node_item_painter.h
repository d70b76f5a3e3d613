// Paints node items. A changed node differs from its context in fill, outline and sign, so color is never the only cue.
#pragma once

#include "app/render/scene_painter.h"

namespace passlens {

/// Draws `text` with its baseline starting at `origin`.
void drawText(QPainter& painter, QPointF origin, const MeasuredText& text, TextStyle style, QColor color);

struct NodeItemColors {
  QColor header;
  QColor outline;
  QColor title;
  QColor subtitle;
};

/// Returns the colors of a node item. `isContext` selects muted colors, for a change that belongs to another rewrite.
NodeItemColors computeNodeItemColors(const Theme& theme, DiffStatus status, OpCategory category,
                                     bool isContext = false);

class NodeItemPainter {
 public:
  NodeItemPainter(QPainter& painter, const PaintOptions& options)
      : painter_(&painter), options_(&options), theme_(options.theme) {}

  void paintItem(const NodeItem& item, bool isSelected);

 private:
  void paintHighlightRing(const NodeItem& item, QColor color, double width);
  void paintBox(const NodeItem& item, const NodeItemColors& colors);
  void paintHeaderText(const NodeItem& item, const NodeItemColors& colors);
  void paintRows(const NodeItem& item);
  void paintBadge(const NodeItem& item, const Badge& badge);
  void paintOutputLabel(const NodeItem& item, const NodeItem::OutputLabel& outputLabel);

  QPainter* painter_;
  const PaintOptions* options_;
  const Theme* theme_;
};

}  // namespace passlens
