// A list view of `ListRow`s that shows a placeholder message while it is empty.
#pragma once

#include <QListView>

#include "app/gui/models/list_model.h"
#include "core/support/diagnostic.h"

namespace passlens {

class ListPanel : public QListView {
  Q_OBJECT

 public:
  explicit ListPanel(int maxLineCount);

  ListModel& getListModel() { return listModel_; }
  void setPlaceholderMessage(const Message& placeholder);
  /// Displays `diagnostic` instead of the placeholder message until `clearError` is called.
  void showError(const Diagnostic& diagnostic);
  void clearError();
  /// Returns the text that is displayed while the list is empty.
  [[nodiscard]] const QString& getPlaceholderText() const {
    return errorText_.isEmpty() ? placeholderText_ : errorText_;
  }
  /// Makes `row` current without emitting `rowActivated`. A negative `row` clears the current row.
  void setCurrentRowSilently(int row);

 Q_SIGNALS:
  /// Emitted when the user selects `row` with the mouse or the keyboard.
  void rowActivated(size_t row);

 protected:
  void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
  void focusInEvent(QFocusEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  ListModel listModel_;
  QString placeholderText_;
  QString errorText_;
  bool isActivationSuppressed_ = false;
};

}  // namespace passlens
