#include "app/gui/panels/inspector.h"

#include <QScrollBar>

#include "app/gui/views/history_page.h"
#include "app/gui/views/node_page.h"
#include "app/gui/views/step_page.h"

namespace passlens {

Inspector::Inspector(StepSession& steps, const HistorySession& histories) : steps_(&steps), histories_(&histories) {
  setObjectName("inspector");
  setFrameShape(QFrame::NoFrame);
  setOpenLinks(false);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  document()->setDocumentMargin(12);
  connect(&histories, &HistorySession::changed, this, &Inspector::refreshPage);
  connect(this, &QTextBrowser::anchorClicked, this, &Inspector::handleLinkClick);
}

void Inspector::refreshPage(bool isNewNode) {
  const ViewState* viewState = steps_->getViewState();
  const Theme& theme = Theme::fromPalette(palette());
  const int scrollPosition = isNewNode ? 0 : verticalScrollBar()->value();
  if (viewState == nullptr) {
    clear();
  } else if (const EntryId selection = steps_->getSelection()) {
    setHtml(formatNodePage(viewState->step, selection, histories_->getHistory(), theme));
  } else {
    setHtml(formatStepPage(viewState->step, theme));
  }
  verticalScrollBar()->setValue(scrollPosition);
}

void Inspector::handleLinkClick(const QUrl& link) {
  const size_t linkIndex = link.path().toUInt();
  const Run& run = steps_->getViewState()->step.stepRefs.after.run;
  if (link.scheme() == kEntryScheme) {
    steps_->navigateToEntry(EntryId(linkIndex));
  } else if (link.scheme() == kEventScheme) {
    const HistoryEvent& event = getHistoryEvent(histories_->getHistory(), linkIndex);
    NavigationTarget target{.stepRef = {run, event.step}};
    target.node[event.kind == HistoryEvent::Kind::Removed ? Side::Before : Side::After] = event.snapshot.id;
    steps_->navigateTo(target);
  } else {
    steps_->selectEntry(steps_->getSelection());
    steps_->showStep({run, StepId(linkIndex)});
  }
}

}  // namespace passlens
