#include "app/gui/views/graph_view.h"

#include "app/gui/views/pattern_view.h"

namespace passlens {

GraphView::GraphView(StepSession& steps) {
  setObjectName("graphView");
  connect(&steps, &StepSession::viewStateChanged, this, [this, &steps] { showViewState(steps.getViewState()); });
  connect(&steps, &StepSession::selectionChanged, this, [this, &steps] { setSelection(steps.getSelection()); });
  connect(&steps, &StepSession::revealRequested, this, &Canvas::ensureEntryVisible);
  connect(this, &Canvas::entrySelected, &steps, &StepSession::selectEntry);
  connect(this, &Canvas::entryActivated, &steps, &StepSession::expandEntry);
  connect(this, &Canvas::stubClicked, &steps, &StepSession::navigateToEntry);
}

void GraphView::showViewState(const ViewState* viewState) {
  if (viewState == nullptr) {
    setScene(nullptr, nullptr, false);
    return;
  }
  const std::optional<QPointF> previousPosition = findSelectionPosition();
  setScene(viewState->scene, viewState->overview, viewState->settings.isSideBySide && !viewState->step.isSingleGraph());
  setSelection(viewState->selection);
  setBadges(makeBindingBadges(viewState->bindings));
  if (viewState->keepsSelectionPosition && previousPosition && findSelectionPosition()) {
    anchorSelectionAt(*previousPosition);
  } else {
    frameEntries(viewState->framedEntries);
  }
}

}  // namespace passlens
