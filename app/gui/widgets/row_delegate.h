// Paints a `ListRow`.
#pragma once

#include <QStyledItemDelegate>

class QAbstractItemView;

namespace passlens {

class RowDelegate : public QStyledItemDelegate {
 public:
  /// Long text wraps onto at most `maxLineCount` lines and is then elided.
  RowDelegate(QAbstractItemView* view, int maxLineCount);

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

 private:
  [[nodiscard]] QStringList wrapText(const QString& text, const QFont& font, int width) const;

  const QAbstractItemView* view_;
  int maxLineCount_;
};

}  // namespace passlens
