#include "app/gui/panels/steps_panel.h"

#include <algorithm>

#include <QResizeEvent>

#include "app/gui/widgets/row_delegate.h"

namespace passlens {

StepsPanel::StepsPanel(const RunSession& runs, StepSession& steps)
    : runs_(&runs), steps_(&steps), model_(runs), filter_(model_) {
  setObjectName("stepsPanel");
  setModel(&filter_);
  setItemDelegate(new RowDelegate(this, 1));
  setFrameShape(QFrame::NoFrame);
  setHeaderHidden(true);
  setIndentation(0);
  setUniformRowHeights(true);
  setExpandsOnDoubleClick(false);
  setMouseTracking(true);

  connect(this, &QTreeView::clicked, this,
          [this](const QModelIndex& index) { setExpanded(index, !isExpanded(index)); });
  connect(&filter_, &StepsFilterModel::modelReset, this, &QTreeView::expandAll);
  connect(&filter_, &StepsFilterModel::rowsInserted, this, [this](const QModelIndex& parent, int first, int last) {
    for (int row = first; !parent.isValid() && row <= last; ++row) expand(filter_.index(row, 0));
  });
  connect(&steps, &StepSession::stepRequested, this, &StepsPanel::selectCurrentStep, Qt::QueuedConnection);
  connect(&runs, &RunSession::summarizingFinished, this, [this] { scrollTo(currentIndex(), PositionAtCenter); });
  connect(&steps, &StepSession::viewStateChanged, this, [this](bool isNewStep) {
    if (!isNewStep || !steps_->getStep()) return;
    std::vector adjacentSteps{getStepAtOffset(1), getStepAtOffset(-1)};
    std::erase(adjacentSteps, steps_->getStep());
    steps_->prefetchSteps(*runs_->getRun(), adjacentSteps);
  });
}

void StepsPanel::setChangedOnly(bool isChangedOnly) {
  filter_.setChangedOnly(isChangedOnly);
  scrollTo(currentIndex(), PositionAtCenter);
}

StepId StepsPanel::getStepAtOffset(ptrdiff_t rowOffset) const {
  const std::vector<StepId> visibleSteps = filter_.getVisibleSteps();
  if (visibleSteps.empty()) return steps_->getStep();
  const auto current = std::ranges::find(visibleSteps, steps_->getStep());
  const ptrdiff_t currentRow = current == visibleSteps.end() ? -1 : current - visibleSteps.begin();
  return visibleSteps[static_cast<size_t>(
      std::clamp(currentRow + rowOffset, ptrdiff_t{0}, std::ssize(visibleSteps) - 1))];
}

void StepsPanel::moveByRows(ptrdiff_t rowOffset) {
  filter_.setCurrentStep(steps_->getStep());
  if (const StepId step = getStepAtOffset(rowOffset); step != steps_->getStep())
    steps_->showStep({*runs_->getRun(), step});
}

void StepsPanel::selectCurrentStep() {
  filter_.setCurrentStep(steps_->getStep());
  if (steps_->getStep()) setCurrentIndex(filter_.mapFromSource(model_.getStepIndex(steps_->getStep())));
}

void StepsPanel::resizeEvent(QResizeEvent* event) {
  QTreeView::resizeEvent(event);
  if (event->size().height() < event->oldSize().height()) scrollTo(currentIndex());
}

void StepsPanel::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
  QTreeView::selectionChanged(selected, deselected);
  const StepId step = selected.empty() ? StepId() : model_.getStepAt(filter_.mapToSource(selected.indexes().value(0)));
  if (step && step != steps_->getStep()) steps_->showStep({*runs_->getRun(), step});
}

}  // namespace passlens
