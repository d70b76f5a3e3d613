#include "app/gui/widgets/list_panel.h"

#include <QPainter>
#include <QScopedValueRollback>

#include "app/gui/widgets/row_delegate.h"
#include "app/render/theme.h"
#include "app/text/formatting.h"

namespace passlens {

ListPanel::ListPanel(int maxLineCount) {
  setModel(&listModel_);
  setItemDelegate(new RowDelegate(this, maxLineCount));
  setFrameShape(QFrame::NoFrame);
  setUniformItemSizes(maxLineCount == 1);
  setResizeMode(QListView::Adjust);
  setWordWrap(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  setMouseTracking(true);
  connect(this, &QListView::activated, this,
          [this](const QModelIndex& index) { Q_EMIT rowActivated(static_cast<size_t>(index.row())); });
}

void ListPanel::setPlaceholderMessage(const Message& placeholder) {
  placeholderText_ = formatMessage(placeholder);
  viewport()->update();
}

void ListPanel::showError(const Diagnostic& diagnostic) {
  errorText_ = formatDiagnostic(diagnostic);
  viewport()->update();
}

void ListPanel::clearError() {
  if (!std::exchange(errorText_, {}).isEmpty()) viewport()->update();
}

void ListPanel::setCurrentRowSilently(int row) {
  const QScopedValueRollback suppressActivation(isActivationSuppressed_, true);
  setCurrentIndex(listModel_.index(row));
}

void ListPanel::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
  QListView::currentChanged(current, previous);
  if (current.isValid() && !isActivationSuppressed_) Q_EMIT rowActivated(static_cast<size_t>(current.row()));
}

// Qt makes the first row current when a list receives the focus, which must not count as an activation.
void ListPanel::focusInEvent(QFocusEvent* event) {
  const QScopedValueRollback suppressActivation(isActivationSuppressed_, true);
  QListView::focusInEvent(event);
}

void ListPanel::paintEvent(QPaintEvent* event) {
  QListView::paintEvent(event);
  if (listModel_.rowCount() > 0) return;
  QPainter painter(viewport());
  painter.setPen(Theme::fromPalette(palette()).secondaryText);
  painter.drawText(viewport()->rect().marginsRemoved(QMargins() + 14), Qt::AlignTop | Qt::TextWordWrap,
                   getPlaceholderText());
}

}  // namespace passlens
