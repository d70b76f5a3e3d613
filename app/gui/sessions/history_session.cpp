#include "app/gui/sessions/history_session.h"

namespace passlens {
namespace {

constexpr int kDebounceMs = 80;

}  // namespace

HistorySession::HistorySession(JobRegistry& jobs, StepSession& steps) : steps_(&steps), traceJob_(jobs) {
  debounceTimer_.setSingleShot(true);
  debounceTimer_.setInterval(kDebounceMs);
  connect(&debounceTimer_, &QTimer::timeout, this, &HistorySession::startTraceJob);
  connect(&steps, &StepSession::selectionChanged, this, &HistorySession::handleSelectionChange);
}

void HistorySession::handleSelectionChange() {
  debounceTimer_.stop();
  traceJob_.cancel();
  history_ = {};
  if (const EntryId selection = steps_->getSelection()) {
    const ComparedStep& step = steps_->getViewState()->step;
    const StepRef& stepRef = step.stepRefs[step.getDiff()[selection].getLatestSide()];
    history_ = {.source = step.getDiff().getNode(selection).source, .sourceStep = stepRef.step};
    // The graphs of a single match are not steps, and the steps of another run cannot be navigated to.
    if (!steps_->getViewState()->isSingleMatch && stepRef.run.getDirectory() == step.stepRefs.after.run.getDirectory())
      debounceTimer_.start();
  }
  Q_EMIT changed(true);
}

void HistorySession::startTraceJob() {
  const ComparedStep& step = steps_->getViewState()->step;
  const DiffEntry entry = step.getDiff()[steps_->getSelection()];
  traceJob_.start(
      {},
      [provenanceTracker = provenanceTracker_, stepRef = step.stepRefs[entry.getLatestSide()],
       node = entry.node[entry.getLatestSide()]](const Job::Context& context) {
        return provenanceTracker->computeHistory(stepRef, node, context.getStopToken());
      },
      [this](NodeHistory history) {
        history_ = std::move(history);
        Q_EMIT changed(false);
      });
}

}  // namespace passlens
