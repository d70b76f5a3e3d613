#include "app/gui/widgets/row_delegate.h"

#include <QAbstractItemView>
#include <QPainter>
#include <QTextLayout>

#include "app/gui/models/list_model.h"
#include "app/render/theme.h"

namespace passlens {
namespace {

constexpr int kSidePadding = 10;
constexpr int kRowPadding = 4;
constexpr int kGap = 7;

QFont makeDemiBoldFont(QFont font) {
  font.setWeight(QFont::DemiBold);
  return font;
}

QColor getRowTextColor(ListRow::Style style, const Theme& theme) {
  switch (style) {
    case ListRow::Style::Normal:
      return theme.text;
    case ListRow::Style::Dimmed:
    case ListRow::Style::Heading:
      return theme.secondaryText;
    case ListRow::Style::Warning:
      return theme.getColor(DiffStatus::Removed);
  }
  std::unreachable();
}

int computePrefixWidth(const ListRow& row, const QFontMetrics& metrics) {
  if (row.prefix.isEmpty()) return 0;
  return std::max(metrics.horizontalAdvance(row.prefix),
                  metrics.horizontalAdvance(row.prefix.endsWith("×") ? "000 ×" : "000")) +
         kGap;
}

}  // namespace

RowDelegate::RowDelegate(QAbstractItemView* view, int maxLineCount)
    : QStyledItemDelegate(view), view_(view), maxLineCount_(maxLineCount) {}

QStringList RowDelegate::wrapText(const QString& text, const QFont& font, int width) const {
  QStringList lines;
  QTextLayout layout(text, font);
  QTextOption textOption;
  textOption.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  layout.setTextOption(textOption);
  qsizetype offset = 0;
  for (layout.beginLayout(); lines.size() + 1 < maxLineCount_ && offset < text.size(); offset += lines.back().size()) {
    QTextLine line = layout.createLine();
    line.setLineWidth(width);
    lines << text.mid(offset, line.textLength());
  }
  layout.endLayout();
  if (offset < text.size())
    lines << QFontMetrics(font).elidedText(text.mid(offset), maxLineCount_ > 1 ? Qt::ElideRight : Qt::ElideMiddle,
                                           width);
  return lines;
}

QSize RowDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
  const auto row = index.data(ListRow::kRole).value<ListRow>();
  const int width = view_->viewport()->width() - (2 * kSidePadding) - computePrefixWidth(row, option.fontMetrics);
  const qsizetype lineCount =
      (maxLineCount_ > 1
           ? wrapText(row.text, row.style == ListRow::Style::Heading ? makeDemiBoldFont(option.font) : option.font,
                      width)
                 .size()
           : 1) +
      row.detail.split('\n', Qt::SkipEmptyParts).size();
  return {0, (static_cast<int>(lineCount) * option.fontMetrics.height()) + (2 * kRowPadding)};
}

void RowDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
  const auto row = index.data(ListRow::kRole).value<ListRow>();
  const Theme& theme = Theme::fromPalette(option.palette);
  const bool isSelected = option.state.testFlag(QStyle::State_Selected);
  const bool isHeading = row.style == ListRow::Style::Heading;
  painter->save();
  if (isSelected || option.state.testFlag(QStyle::State_MouseOver))
    painter->fillRect(option.rect, theme.blendWithSurface(theme.accent, isSelected ? 0.15 : 0.05));
  if (isSelected) painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), theme.accent);

  QRect lineRect = option.rect.adjusted(kSidePadding, kRowPadding, -kSidePadding, 0);
  lineRect.setHeight(option.fontMetrics.height());
  const auto drawLineText = [&](const QString& text, QColor color, Qt::Alignment alignment, const QRect& rect) {
    painter->setPen(color);
    painter->drawText(rect, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine, text);
  };
  const int prefixWidth = computePrefixWidth(row, option.fontMetrics);
  drawLineText(row.prefix, theme.secondaryText, Qt::AlignRight,
               QRect(lineRect.topLeft(), QSize(prefixWidth - kGap, lineRect.height())));
  lineRect.setLeft(lineRect.left() + prefixWidth);
  for (const auto& [status, text] : row.counts | std::views::reverse) {
    drawLineText(text, theme.getColor(status), Qt::AlignRight, lineRect);
    lineRect.setRight(lineRect.right() - option.fontMetrics.horizontalAdvance(text) - kGap);
  }

  const QString expandIndicator = option.state.testFlag(QStyle::State_Open) ? "▾ " : "▸ ";
  painter->setFont(isHeading ? makeDemiBoldFont(option.font) : option.font);
  for (const QString& text :
       wrapText(option.state.testFlag(QStyle::State_Children) ? expandIndicator + row.text : row.text, painter->font(),
                lineRect.width())) {
    drawLineText(text, getRowTextColor(row.style, theme), Qt::AlignLeft, lineRect);
    lineRect.translate(0, lineRect.height());
  }
  for (const QString& text : row.detail.split('\n')) {
    drawLineText(option.fontMetrics.elidedText(text, Qt::ElideMiddle, lineRect.width()), theme.secondaryText,
                 Qt::AlignLeft, lineRect);
    lineRect.translate(0, lineRect.height());
  }
  painter->restore();
}

}  // namespace passlens
