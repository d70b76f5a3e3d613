// Creates a dock widget and a menu action for each panel.
#pragma once

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>

#include "app/gui/window/dock_ids.h"
#include "core/support/message.h"

namespace passlens {

class Docks {
 public:
  enum class DockArea : uint8_t {
    Left,
    LeftTabs,  ///< Below `Left`.
    Right,
    BottomTabs,
  };

  Docks(QMainWindow& window, QMenu& menu);

  /// Adds `panel` to `area`, initially hidden, with a menu action that has `shortcut`. `dockId` is a constant of
  /// `dock_id`.
  void addPanel(const char* dockId, const Message& title, QWidget* panel, DockArea area, const char* shortcut);

  static QDockWidget* getDockWidget(const QWidget* panel) { return qobject_cast<QDockWidget*>(panel->parentWidget()); }
  /// Returns true if `panel` is visible and its tab is current. Qt keeps the other tabs visible but moves them outside
  /// the window.
  static bool isInFront(const QWidget* panel) {
    return panel->isVisible() && getDockWidget(panel)->geometry().right() >= 0;
  }
  /// Shows `panel` and makes its tab current.
  void raisePanel(const QWidget* panel) const;
  /// Hides `panel` if it is in front; otherwise raises it.
  void togglePanel(const QWidget* panel) const;

 private:
  QMainWindow* window_;
  QMenu* menu_;
  std::map<DockArea, QDockWidget*> firstTabByArea_;
};

}  // namespace passlens
