// The row format that the side panels share: a prefix, a text, a dimmed detail line and signed counts.
#pragma once

#include <QAbstractListModel>

#include "core/diff/diff.h"

namespace passlens {

struct ListRow {
  enum class Style : uint8_t { Normal, Dimmed, Heading, Warning };

  QString prefix;
  QString text;
  QString detail;
  std::vector<std::pair<DiffStatus, QString>> counts;
  Style style = Style::Normal;
  QString toolTip;  ///< Plain text.

  /// The item data role that returns the entire `ListRow`.
  static constexpr int kRole = Qt::UserRole;
  [[nodiscard]] QVariant getData(int role) const;
};

/// Creates rows on demand, so that setting a list of any length takes constant time.
class ListModel : public QAbstractListModel {
  Q_OBJECT

 public:
  void setRows(size_t count, std::function<ListRow(size_t)> makeRow);
  void clear() { setRows(0, {}); }

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : rowCount_; }
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

 private:
  int rowCount_ = 0;
  std::function<ListRow(size_t)> makeRow_;
};

}  // namespace passlens
