#include "app/render/node_item_painter.h"

#include <QPainter>

#include "app/text/formatting.h"
#include "core/ir/format.h"

namespace passlens {
namespace {

/// Below this zoom only titles are readable.
constexpr double kMinDetailZoom = 0.45;

}  // namespace

void drawText(QPainter& painter, QPointF origin, const MeasuredText& text, TextStyle style, QColor color) {
  thread_local const std::array kFonts{makeFont(TextStyle::Title), makeFont(TextStyle::Small),
                                       makeFont(TextStyle::SmallBold), makeFont(TextStyle::Body),
                                       makeFont(TextStyle::Heading)};
  if (text.string.isEmpty()) return;
  painter.setFont(kFonts[static_cast<size_t>(style)]);
  painter.setPen(color);
  painter.drawText(origin, text.string);
}

NodeItemColors computeNodeItemColors(const Theme& theme, DiffStatus status, OpCategory category, bool isContext) {
  if (status == DiffStatus::Same)
    return {theme.blendWithSurface(Theme::getColor(category), 0.17),
            theme.blendWithSurface(Theme::getColor(category), 0.55), theme.text, theme.secondaryText};
  const QColor color = theme.getColor(status);
  if (isContext)
    return {theme.blendWithSurface(color, 0.1), theme.blendWithSurface(color, 0.55), color, theme.secondaryText};
  // Rewired and changed nodes get less emphasis than added and removed nodes.
  if (status == DiffStatus::Rewired || status == DiffStatus::Changed)
    return {theme.blendWithSurface(color, 0.16), color, color, theme.secondaryText};
  return {color, color, theme.surface, theme.blendWithSurface(color, 0.12)};
}

void NodeItemPainter::paintItem(const NodeItem& item, bool isSelected) {
  if (!isVisibleOnSide(options_->side, item.status)) {
    // Draw a placeholder, so that the node is easy to locate in the other pane.
    painter_->setPen(QPen(theme_->outline, 1, Qt::DotLine));
    painter_->setBrush(Qt::NoBrush);
    painter_->drawRoundedRect(item.getBoxRect(), NodeItem::kCornerRadius, NodeItem::kCornerRadius);
    return;
  }
  if (options_->searchHits != nullptr && options_->searchHits->contains(item.entry))
    paintHighlightRing(item, theme_->searchHit, 8);
  if (isSelected) paintHighlightRing(item, theme_->accent, 2);
  for (const NodeItem::OutputLabel& outputLabel : item.outputLabels) paintOutputLabel(item, outputLabel);
  NodeItemColors colors = computeNodeItemColors(*theme_, item.status, item.category, item.isContext);
  if (const QColor tint = options_->findTint(item.entry); tint.isValid()) {
    colors = computeNodeItemColors(*theme_, DiffStatus::Same, item.category, false);
    colors.header = theme_->blendWithSurface(tint, 0.4);
    colors.outline = tint;
  }
  paintBox(item, colors);
  paintHeaderText(item, colors);
  if (options_->zoom >= kMinDetailZoom) paintRows(item);
  for (const BadgeMap* badges :
       {options_->overlay != nullptr ? &options_->overlay->badges : nullptr, options_->badges}) {
    if (badges == nullptr || !badges->contains(item.entry)) continue;
    paintBadge(item, badges->at(item.entry));
    break;
  }
}

void NodeItemPainter::paintBadge(const NodeItem& item, const Badge& badge) {
  constexpr double kHeight = 17;
  const QRectF rect(item.bounds.right() - badge.label.width - 6, item.bounds.top() - kHeight + 5,
                    badge.label.width + 14, kHeight);
  painter_->setPen(QPen(theme_->surface, 1.2));
  painter_->setBrush(badge.color);
  painter_->drawRoundedRect(rect, 4, 4);
  drawText(*painter_, rect.topLeft() + QPointF(7, 12.5), badge.label, TextStyle::SmallBold, Qt::white);
}

void NodeItemPainter::paintHighlightRing(const NodeItem& item, QColor color, double width) {
  constexpr double kRingOffset = 3.5;
  painter_->setPen(QPen(color, width));
  painter_->setBrush(Qt::NoBrush);
  painter_->drawRoundedRect(item.getBoxRect().adjusted(-kRingOffset, -kRingOffset, kRingOffset, kRingOffset),
                            NodeItem::kCornerRadius + kRingOffset, NodeItem::kCornerRadius + kRingOffset);
}

void NodeItemPainter::paintBox(const NodeItem& item, const NodeItemColors& colors) {
  const QRectF box = item.getBoxRect();
  const double radius =
      item.category == OpCategory::Input && item.rows.empty() ? box.height() / 2 : NodeItem::kCornerRadius;
  if (item.group) {  // A collapsed group is drawn as a stack of boxes.
    painter_->setPen(QPen(colors.outline, 1));
    painter_->setBrush(theme_->surface);
    for (const double offset : {6, 3}) painter_->drawRoundedRect(box.translated(offset, offset), radius, radius);
  }
  painter_->setPen(Qt::NoPen);
  painter_->setBrush(colors.header);
  painter_->drawRoundedRect(box, radius, radius);
  if (!item.rows.empty()) {
    const QRectF body = box.adjusted(0, item.headerHeight, 0, 0);
    painter_->setBrush(theme_->surface);
    painter_->drawRoundedRect(body, radius, radius);
    painter_->drawRect(QRectF(body.topLeft(), QSizeF(body.width(), radius)));
  }
  const bool isDashed = item.status == DiffStatus::Removed && item.isContext;
  painter_->setPen(QPen(colors.outline, item.status == DiffStatus::Same || item.isContext ? 1 : 1.5,
                        isDashed ? Qt::DashLine : Qt::SolidLine));
  painter_->setBrush(Qt::NoBrush);
  painter_->drawRoundedRect(box, radius, radius);
}

void NodeItemPainter::paintHeaderText(const NodeItem& item, const NodeItemColors& colors) {
  const bool isDetailed = options_->zoom >= kMinDetailZoom;
  QPointF origin =
      item.bounds.topLeft() + QPointF(NodeItem::kPadding, isDetailed ? 17.5 : (item.headerHeight / 2) + 4.5);
  if (isDetailed) {
    drawText(*painter_, origin + QPointF(0, 14.5), item.subtitle, TextStyle::Small, colors.subtitle);
    drawText(*painter_, {item.bounds.right() - NodeItem::kPadding - item.hiddenNeighborLabel.width, origin.y()},
             item.hiddenNeighborLabel, TextStyle::Small, colors.subtitle);
  }
  if (item.status != DiffStatus::Same) {
    drawText(*painter_, origin, {getStatusSymbol(item.status)}, TextStyle::Title, colors.title);
    origin.rx() += NodeItem::kSignWidth;
  }
  drawText(*painter_, origin, item.title, TextStyle::Title, colors.title);
}

void NodeItemPainter::paintRows(const NodeItem& item) {
  double baseline = item.bounds.top() + item.headerHeight + NodeItem::kRowHeight - 1;
  for (const NodeItem::Row& row : item.rows) {
    if (!isVisibleOnSide(options_->side, row.status)) continue;
    const bool isChanged = row.status != DiffStatus::Same;
    const QColor defaultColor = row.target ? theme_->accent : theme_->text;
    const QColor color = isChanged ? theme_->getColor(row.status) : defaultColor;
    const QPointF origin(item.bounds.left() + NodeItem::kPadding, baseline);
    drawText(*painter_, origin, {getStatusSymbol(row.status)}, TextStyle::SmallBold, color);
    drawText(*painter_, origin + QPointF(isChanged ? NodeItem::kSignWidth : 0, 0), row.label, TextStyle::Small, color);
    drawText(*painter_, {item.bounds.right() - NodeItem::kPadding - row.detail.width, baseline}, row.detail,
             TextStyle::Small, isChanged ? color : theme_->secondaryText);
    baseline += NodeItem::kRowHeight;
  }
}

void NodeItemPainter::paintOutputLabel(const NodeItem& item, const NodeItem::OutputLabel& outputLabel) {
  const QRectF rect = outputLabel.rect.translated(item.bounds.topLeft());
  const QColor lineColor = theme_->getColor(
      item.status == DiffStatus::Added || item.status == DiffStatus::Removed ? item.status : DiffStatus::Same);
  painter_->setPen(QPen(lineColor, 1.2));
  painter_->drawLine(QPointF(rect.center().x(), item.getBoxRect().bottom()), QPointF(rect.center().x(), rect.top()));
  painter_->setPen(QPen(theme_->outline, 0.8));
  painter_->setBrush(theme_->surface);
  painter_->drawRoundedRect(rect, 8, 8);
  if (options_->zoom < kMinDetailZoom) return;

  static const QString kDefaultFormatName = sanitizeText(Format(Format::Default).getName());
  const MeasuredText& type = outputLabel.type[options_->side.value_or(Side::After)];
  const MeasuredText& format = outputLabel.format[options_->side.value_or(Side::After)];
  const bool isStacked = rect.height() > 2 * NodeItem::kOutputLabelLineHeight;
  const double width =
      isStacked || format.width == 0 ? type.width : type.width + NodeItem::kOutputLabelPadding + format.width;
  const QPointF origin(rect.center().x() - (width / 2), rect.top() + 12.5);
  drawText(*painter_, origin, type, TextStyle::Small, theme_->secondaryText);
  drawText(*painter_,
           isStacked
               ? QPointF(rect.center().x() - (format.width / 2), origin.y() + NodeItem::kOutputLabelLineHeight - 0.5)
               : origin + QPointF(width - format.width, 0),
           format, TextStyle::SmallBold, format.string == kDefaultFormatName ? theme_->edge : theme_->deviceFormat);
}

}  // namespace passlens
