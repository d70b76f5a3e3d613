#include "app/gui/window/view_menu.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

#include "app/gui/views/canvas.h"

namespace passlens {
namespace {

constexpr double kZoomStep = 1.25;

ViewSettings makeViewSettings(const Actions& actions) {
  ViewSettings settings{.showsEntireGraph = !actions.showChanges->isChecked(),
                        .isSideBySide = actions.sideBySideView->isChecked(),
                        .showsAllNodes = actions.showAllNodes->isChecked(),
                        .engine = actions.dotLayout->isChecked() ? LayoutEngine::Dot : LayoutEngine::Layered,
                        .collapsesGroups = actions.collapseGroups->isChecked(),
                        .stubsLongEdges = actions.stubLongEdges->isChecked()};
  if (actions.showForwardOnly->isChecked()) settings.phase = TrainingPhase::Forward;
  if (actions.showBackwardOnly->isChecked()) settings.phase = TrainingPhase::Backward;
  if (actions.showOptimizerOnly->isChecked()) settings.phase = TrainingPhase::Optimizer;
  return settings;
}

}  // namespace

void connectViewMenu(const Actions& actions, StepSession& steps, Canvas& canvas) {
  const auto connectAction = [&](QAction* action, auto handler) {
    QObject::connect(action, &QAction::triggered, &canvas, handler);
  };
  for (QAction* action : actions.viewMenu->actions()) {
    if (action->isCheckable()) connectAction(action, [&] { steps.setSettings(makeViewSettings(actions)); });
  }
  connectAction(actions.moreContext, [&] { steps.expandContext(1); });
  connectAction(actions.lessContext, [&] { steps.expandContext(-1); });
  connectAction(actions.resetGroupStates, [&] { steps.resetGroupStates(); });
  connectAction(actions.zoomIn, [&] { canvas.zoomBy(kZoomStep); });
  connectAction(actions.zoomOut, [&] { canvas.zoomBy(1 / kZoomStep); });
  connectAction(actions.actualSize, [&] { canvas.zoomToActualSize(); });
  connectAction(actions.zoomToFit, [&] { canvas.zoomToFit(); });
}

void connectNodeMenu(const Actions& actions, StepSession& steps, Canvas& canvas) {
  const auto connectSelectionAction = [&](QAction* action, auto handler) {
    QObject::connect(action, &QAction::triggered, &canvas, [&steps, handler] {
      if (steps.getSelection()) handler(steps.getSelection());
    });
  };
  connectSelectionAction(actions.showNeighbors, [&](EntryId entry) { steps.expandEntry(entry); });
  connectSelectionAction(actions.collapseGroup, [&](EntryId entry) { steps.collapseEnclosingGroup(entry); });
  connectSelectionAction(actions.focusOnNode, [&](EntryId entry) {
    actions.showChanges->trigger();
    steps.showFocusTarget(NodeSelection{{entry}});
  });
  connectSelectionAction(actions.copyName, [&](EntryId entry) {
    const Node& node = steps.getViewState()->step.getDiff().getNode(entry);
    QGuiApplication::clipboard()->setText(QString::fromStdString(node.name.empty() ? node.id : node.name));
  });
  QObject::connect(&canvas, &Canvas::contextMenuRequested, &canvas, [&](QPoint position) {
    const QList nodeActions{actions.showNeighbors, actions.focusOnNode,  actions.collapseGroup,
                            actions.copyName,      actions.showSource,   actions.whyNotMenu->menuAction(),
                            actions.runToNode,     actions.toggleFloat32};
    QMenu::exec((steps.getSelection() ? nodeActions : QList<QAction*>()) +
                    QList{actions.zoomToFit, actions.copyImage, actions.exportImage},
                position, nullptr, &canvas);
  });
}

}  // namespace passlens
