#include "app/render/node_item.h"

#include <algorithm>
#include <cmath>

namespace passlens {
namespace {

constexpr double kMinItemWidth = 72;
constexpr double kMaxTitleWidth = 420;
constexpr double kMaxLineWidth = 210;
constexpr double kColumnGap = 12;
constexpr double kOutputLabelGap = 4;

std::string formatHiddenNeighborCounts(const Diagram::DiagramNode& diagramNode) {
  std::string text = diagramNode.hiddenProducerCount > 0 ? "↑" + std::to_string(diagramNode.hiddenProducerCount) : "";
  if (diagramNode.hiddenUserCount > 0)
    text += (text.empty() ? "↓" : " ↓") + std::to_string(diagramNode.hiddenUserCount);
  return text;
}

/// Appends the output labels to `item` and returns their total width. A single label has one line; multiple labels with
/// formats have two, so that they fit side by side.
double measureOutputLabels(const Diagram::DiagramNode& diagramNode, TextMeasurer& textMeasurer, NodeItem& item) {
  const bool isStacked =
      diagramNode.outputs.size() > 1 &&
      std::ranges::any_of(diagramNode.outputs, [](const auto& output) { return !output.after.format.empty(); });
  double left = 0;
  for (const Sides<OutputCaption>& output : diagramNode.outputs) {
    NodeItem::OutputLabel& outputLabel = item.outputLabels.emplace_back();
    double width = 0;
    for (const Side side : kSides) {
      const double typeWidth =
          (outputLabel.type[side] = textMeasurer.measureText(output[side].type, TextStyle::Small, kMaxLineWidth)).width;
      const double formatWidth = (outputLabel.format[side] = textMeasurer.measureText(
                                      output[side].format, TextStyle::SmallBold, kMaxLineWidth))
                                     .width;
      width =
          std::max(width, isStacked ? std::max(typeWidth, formatWidth)
                                    : typeWidth + (formatWidth > 0 ? formatWidth + NodeItem::kOutputLabelPadding : 0));
    }
    width = 2 * std::ceil((width / 2) + NodeItem::kOutputLabelPadding);
    outputLabel.rect =
        QRectF(left, item.boxHeight + 5, width, (NodeItem::kOutputLabelLineHeight * (isStacked ? 2 : 1)) + 3);
    left += width + kOutputLabelGap;
  }
  return std::max(0.0, left - kOutputLabelGap);
}

}  // namespace

EntryId NodeItem::findStubTargetAt(QPointF point) const {
  const double rowIndex = (point.y() - bounds.top() - headerHeight - 3) / kRowHeight;
  return rowIndex >= 0 && rowIndex < static_cast<double>(rows.size()) ? rows[static_cast<size_t>(rowIndex)].target
                                                                      : EntryId();
}

double NodeItem::getPortOffset(size_t outputIndex) const {
  return outputLabels.size() > 1 ? outputLabels[outputIndex].rect.center().x() - (bounds.width() / 2) : 0;
}

NodeItem measureNodeItem(const Diagram::DiagramNode& diagramNode, TextMeasurer& textMeasurer) {
  NodeItem item{.entry = diagramNode.entry,
                .group = diagramNode.group,
                .frame = diagramNode.frame,
                .status = diagramNode.status,
                .category = diagramNode.category,
                .isContext = diagramNode.isContext,
                .headerHeight = diagramNode.subtitle.empty() ? 26.0 : 39.0,
                .title = textMeasurer.measureText(diagramNode.title, TextStyle::Title, kMaxTitleWidth),
                .subtitle = textMeasurer.measureText(diagramNode.subtitle, TextStyle::Small, kMaxLineWidth),
                .hiddenNeighborLabel =
                    textMeasurer.measureText(formatHiddenNeighborCounts(diagramNode), TextStyle::Small, kMaxLineWidth)};
  double contentWidth = std::max(
      item.subtitle.width, item.title.width + (diagramNode.status == DiffStatus::Same ? 0 : NodeItem::kSignWidth) +
                               (item.hiddenNeighborLabel.width > 0 ? item.hiddenNeighborLabel.width + kColumnGap : 0));
  for (const DiagramRow& row : diagramNode.rows) {
    const NodeItem::Row& measuredRow = item.rows.emplace_back(
        NodeItem::Row{textMeasurer.measureText(row.label, TextStyle::Small, kMaxLineWidth),
                      textMeasurer.measureText(row.detail, TextStyle::Small, kMaxLineWidth), row.status, row.target});
    contentWidth =
        std::max(contentWidth, (row.status == DiffStatus::Same ? 0 : NodeItem::kSignWidth) + measuredRow.label.width +
                                   (row.detail.empty() ? 0 : kColumnGap + measuredRow.detail.width));
  }
  item.boxHeight =
      item.headerHeight + (item.rows.empty() ? 0 : (static_cast<double>(item.rows.size()) * NodeItem::kRowHeight) + 7);

  const double outputLabelsWidth = measureOutputLabels(diagramNode, textMeasurer, item);
  const double width =
      2 * std::ceil(std::max({kMinItemWidth, contentWidth + (2 * NodeItem::kPadding), outputLabelsWidth}) / 2);
  for (NodeItem::OutputLabel& outputLabel : item.outputLabels)
    outputLabel.rect.translate((width - outputLabelsWidth) / 2, 0);
  item.bounds =
      QRectF(0, 0, width, item.outputLabels.empty() ? item.boxHeight : item.outputLabels.front().rect.bottom());
  return item;
}

}  // namespace passlens
