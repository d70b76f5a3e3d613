#include "app/gui/sessions/comparison_session.h"

#include "app/platform/directories.h"

namespace passlens {

ComparisonSession::ComparisonSession(JobRegistry& jobs, const RunSession& runs)
    : runs_(&runs), compareJob_(jobs, JobPriority::Analysis) {
  connect(&runs, &RunSession::aboutToOpen, this, &ComparisonSession::clearComparison);
  connect(&runs, &RunSession::opened, this, [this] {
    if (const std::filesystem::path& savedPath = runs_->getOpenedProject().comparisonPath; !savedPath.empty())
      compareWithRun(savedPath, CompletionAction::KeepCurrentStep);
  });
}

void ComparisonSession::compareWithRun(const std::filesystem::path& otherRunPath, CompletionAction completionAction) {
  otherRunPath_ = otherRunPath;
  const auto computeComparison = [otherRunPath, run = *runs_->getRun()](const Job::Context& context) {
    return compareRuns(
        {Run::open({otherRunPath}, {.cacheDirectory = getCacheDirectory(), .stop = context.getStopToken()}), run}, {},
        context.getStopToken());
  };
  compareJob_.start(makeMessage("Comparing the runs"), computeComparison,
                    [this, completionAction](RunComparison comparison) {
                      comparison_ = std::move(comparison);
                      Q_EMIT compared(completionAction);
                    });
}

void ComparisonSession::clearComparison() {
  compareJob_.cancel();
  otherRunPath_.clear();
  comparison_.reset();
  Q_EMIT cleared();
}

}  // namespace passlens
