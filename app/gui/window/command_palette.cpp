#include "app/gui/window/command_palette.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QRegularExpression>
#include <QVBoxLayout>

#include "app/gui/widgets/list_panel.h"
#include "app/text/formatting.h"

namespace passlens {

CommandPalette::CommandPalette(QMenuBar& menuBar)
    : QDialog(menuBar.window()), menuBar_(&menuBar), filterEdit_(new QLineEdit), list_(new ListPanel(1)) {
  setWindowTitle(formatMessage(makeMessage("Commands and shortcuts")));
  resize(640, 520);
  filterEdit_->setObjectName("commandWords");
  filterEdit_->setPlaceholderText(formatMessage(makeMessage("Type part of a command's name")));
  filterEdit_->setAccessibleName(filterEdit_->placeholderText());
  list_->setAccessibleName(windowTitle());
  list_->setFocusPolicy(Qt::NoFocus);
  list_->setPlaceholderMessage(makeMessage("No command matches all of these words."));
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(filterEdit_);
  layout->addWidget(list_);
  connect(filterEdit_, &QLineEdit::textChanged, this, &CommandPalette::applyFilter);
  connect(filterEdit_, &QLineEdit::returnPressed, this, &CommandPalette::triggerCurrentAction);
  connect(list_, &QListView::clicked, this, &CommandPalette::triggerCurrentAction);
}

void CommandPalette::showEvent(QShowEvent* event) {
  filterEdit_->clear();
  applyFilter();
  QDialog::showEvent(event);
}

void CommandPalette::keyPressEvent(QKeyEvent* event) {
  const bool isNavigationKey =
      std::ranges::count(std::array{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown}, event->key()) > 0;
  if (!isNavigationKey) {
    QDialog::keyPressEvent(event);
    return;
  }
  QCoreApplication::sendEvent(list_, event);
}

void CommandPalette::collectMatchingActions(const QList<QAction*>& actions, const QString& menuPath) {
  // Chinese titles end with their mnemonic in parentheses.
  static const QRegularExpression kMnemonic(R"(\(&.\)|&(?!&))");
  for (QAction* action : actions) {
    const QString title = menuPath + action->text().remove(kMnemonic);
    const auto isInTitle = [&](const QString& word) { return title.contains(word, Qt::CaseInsensitive); };
    if (const QMenu* menu = QMenu::menuInAction(action)) {
      collectMatchingActions(menu->actions(), title + " ▸ ");
    } else if (!action->isSeparator() && std::ranges::all_of(filterEdit_->text().split(' '), isInTitle)) {
      matchingActions_.emplace_back(title, action);
    }
  }
}

void CommandPalette::applyFilter() {
  list_->getListModel().clear();
  matchingActions_.clear();
  collectMatchingActions(menuBar_->actions(), {});
  std::vector<ListRow> rows;
  for (const auto& [title, action] : matchingActions_) {
    QStringList shortcutTexts;
    for (const QKeySequence& shortcut : action->shortcuts())
      shortcutTexts << shortcut.toString(QKeySequence::NativeText);
    rows.push_back({.text = title,
                    .counts = {{DiffStatus::Same, shortcutTexts.join("   ")}},
                    .style = action->isEnabled() ? ListRow::Style::Normal : ListRow::Style::Dimmed});
  }
  list_->getListModel().setRows(rows.size(), [rows](size_t row) { return rows[row]; });
  list_->setCurrentRowSilently(0);
}

void CommandPalette::triggerCurrentAction() {
  if (!list_->currentIndex().isValid()) return;
  QAction* action = matchingActions_[static_cast<size_t>(list_->currentIndex().row())].second;
  accept();
  QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection);
}

}  // namespace passlens
