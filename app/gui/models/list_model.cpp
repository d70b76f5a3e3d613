#include "app/gui/models/list_model.h"

namespace passlens {

QVariant ListRow::getData(int role) const {
  switch (role) {
    case Qt::DisplayRole:
      return text;
    case Qt::ToolTipRole:  // Qt detects rich text in a tooltip heuristically, so always return escaped rich text.
      return "<qt>" +
             (toolTip.isEmpty() ? (text + '\n' + detail).trimmed() : toolTip).toHtmlEscaped().replace('\n', "<br>") +
             "</qt>";
    case kRole:
      return QVariant::fromValue(*this);
    default:
      return {};
  }
}

void ListModel::setRows(size_t count, std::function<ListRow(size_t)> makeRow) {
  beginResetModel();
  rowCount_ = static_cast<int>(count);
  makeRow_ = std::move(makeRow);
  endResetModel();
}

QVariant ListModel::data(const QModelIndex& index, int role) const {
  return index.isValid() ? makeRow_(static_cast<size_t>(index.row())).getData(role) : QVariant();
}

}  // namespace passlens
