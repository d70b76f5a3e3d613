// A searchable list of all menu actions with their shortcuts. Without a filter it serves as the shortcut reference.
#pragma once

#include <QDialog>

class QLineEdit;
class QMenu;
class QMenuBar;

namespace passlens {

class ListPanel;

class CommandPalette : public QDialog {
  Q_OBJECT

 public:
  explicit CommandPalette(QMenuBar& menuBar);

 protected:
  void showEvent(QShowEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void applyFilter();
  void collectMatchingActions(const QList<QAction*>& actions, const QString& menuPath);
  void triggerCurrentAction();

  const QMenuBar* menuBar_;
  QLineEdit* filterEdit_;
  ListPanel* list_;
  std::vector<std::pair<QString, QAction*>> matchingActions_;
};

}  // namespace passlens
