#include "app/gui/sessions/job.h"

#include "app/gui/sessions/job_registry.h"
#include "core/timeline/run.h"

namespace passlens {

void Job::Context::postToUiThread(std::function<void()> action) const {
  const auto runUnlessCanceled = [stopToken = stopToken_, action = std::move(action)] {
    if (!stopToken.stop_requested()) action();
  };
  QMetaObject::invokeMethod(job_, runUnlessCanceled, Qt::QueuedConnection);
}

void Job::Context::reportProgress(double progress) const {
  postToUiThread([job = job_, progress] {
    job->progress_ = progress;
    Q_EMIT job->stateChanged();
  });
}

Job::Job(JobRegistry& registry, JobPriority priority) : registry_(&registry), priority_(priority) {
  // One thread runs the current task while the canceled one unwinds on the other.
  threadPool_.setMaxThreadCount(2);
  registry.registerJob(*this);
}

Job::~Job() {
  stopSource_.request_stop();
  threadPool_.waitForDone();
}

void Job::cancel() {
  if (!isRunning_) return;
  stopSource_.request_stop();
  setRunning(false);
  Q_EMIT aborted();
}

void Job::setRunning(bool isRunning) {
  isRunning_ = isRunning;
  progress_ = -1;
  Q_EMIT stateChanged();
}

void Job::handleError(const Diagnostic& diagnostic, bool isFileChanged) {
  Q_EMIT aborted();
  // The next poll reloads a run whose files have changed, so that error matters only if the user waits for the job.
  if (errorHandler_) {
    errorHandler_(diagnostic);
  } else if (!isFileChanged || priority_ != JobPriority::Background) {
    registry_->reportError(diagnostic);
  }
}

void Job::launchTask(Message description, std::function<Completion(const Context&)> task) {
  std::exchange(stopSource_, {}).request_stop();
  description_ = std::move(description);
  setRunning(true);
  threadPool_.start([this, context = Context(*this, stopSource_.get_token()), task = std::move(task)] {
    Completion completion;
    try {
      throwIfCanceled(context.getStopToken());
      completion = task(context);
    } catch (const FileChangedError& error) {
      completion = [this, diagnostic = error.getDiagnostic()] { handleError(diagnostic, /*isFileChanged=*/true); };
    } catch (const std::exception& exception) {
      completion = [this, diagnostic = makeDiagnostic(exception)] { handleError(diagnostic, /*isFileChanged=*/false); };
    }
    context.postToUiThread([this, completion = std::move(completion)] {
      setRunning(false);
      completion();
    });
  });
}

}  // namespace passlens
