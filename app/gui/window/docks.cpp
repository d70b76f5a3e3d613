#include "app/gui/window/docks.h"

#include <QAbstractScrollArea>

#include "app/text/formatting.h"

namespace passlens {
namespace {

Qt::DockWidgetArea getQtDockArea(Docks::DockArea area) {
  switch (area) {
    case Docks::DockArea::Left:
    case Docks::DockArea::LeftTabs:
      return Qt::LeftDockWidgetArea;
    case Docks::DockArea::Right:
      return Qt::RightDockWidgetArea;
    case Docks::DockArea::BottomTabs:
      return Qt::BottomDockWidgetArea;
  }
  std::unreachable();
}

}  // namespace

Docks::Docks(QMainWindow& window, QMenu& menu) : window_(&window), menu_(&menu) {
  window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
  window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

void Docks::addPanel(const char* dockId, const Message& title, QWidget* panel, DockArea area, const char* shortcut) {
  auto* dock = new QDockWidget(formatMessage(title));
  dock->setObjectName(dockId);
  dock->setWidget(panel);
  dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);

  for (QWidget* widget : panel->findChildren<QWidget*>() + QList{panel}) {
    const bool isPrimaryWidget = widget == panel || qobject_cast<QAbstractScrollArea*>(widget) != nullptr;
    if (isPrimaryWidget && widget->accessibleName().isEmpty()) widget->setAccessibleName(dock->windowTitle());
  }
  window_->addDockWidget(getQtDockArea(area), dock);
  if (area == DockArea::LeftTabs) dock->setTitleBarWidget(new QWidget);
  if (area == DockArea::LeftTabs || area == DockArea::BottomTabs) {
    if (const auto [first, isFirst] = firstTabByArea_.try_emplace(area, dock); !isFirst)
      window_->tabifyDockWidget(first->second, dock);
  }
  // The dock's `toggleViewAction` would close a panel that is only behind another tab.
  QAction* action = menu_->addAction(dock->windowTitle());
  action->setShortcut(QKeySequence(shortcut));
  action->setCheckable(true);
  QObject::connect(dock, &QDockWidget::visibilityChanged, action, &QAction::setChecked);
  QObject::connect(action, &QAction::triggered, dock, [this, panel] { togglePanel(panel); });
  dock->hide();
}

void Docks::togglePanel(const QWidget* panel) const {
  if (isInFront(panel)) {
    getDockWidget(panel)->hide();
  } else {
    raisePanel(panel);
  }
}

void Docks::raisePanel(const QWidget* panel) const {
  QDockWidget* dock = getDockWidget(panel);
  const bool opensBottomArea = window_->dockWidgetArea(dock) == Qt::BottomDockWidgetArea && dock->isHidden() &&
                               std::ranges::all_of(window_->tabifiedDockWidgets(dock), &QWidget::isHidden);
  dock->show();
  dock->raise();
  if (opensBottomArea) window_->resizeDocks({dock}, {window_->height() * 31 / 100}, Qt::Vertical);
}

}  // namespace passlens
