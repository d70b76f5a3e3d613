// Runs one task at a time off the UI thread. Starting a new task cancels the previous one.
#pragma once

#include <functional>
#include <stop_token>

#include <QObject>
#include <QThreadPool>

#include "core/support/diagnostic.h"

namespace passlens {

class JobRegistry;

/// Selects which of the running jobs the progress bar shows: the one with the highest priority.
enum class JobPriority : uint8_t {
  Background,  ///< Never shown, and cannot be canceled by the user.
  Indexing,
  Rendering,
  Command,   ///< Opens, changes or exports a run.
  Analysis,  ///< A long computation that the user requested.
};

class Job : public QObject {
  Q_OBJECT

 public:
  /// The interface of a running task to its job. Thread-safe.
  class Context {
   public:
    Context(Job& job, std::stop_token stopToken) : job_(&job), stopToken_(std::move(stopToken)) {}

    [[nodiscard]] const std::stop_token& getStopToken() const { return stopToken_; }
    /// Calls `action` on the UI thread, unless the task has been canceled or replaced by then.
    void postToUiThread(std::function<void()> action) const;
    void reportProgress(double progress) const;

   private:
    Job* job_;
    std::stop_token stopToken_;
  };

  using ErrorHandler = std::move_only_function<void(const Diagnostic&)>;

  /// Registers the job with `registry`, which reports its progress and, by default, its errors.
  explicit Job(JobRegistry& registry, JobPriority priority = JobPriority::Background);
  ~Job() override;
  Q_DISABLE_COPY_MOVE(Job)

  /// Runs `task(context)` in the background, then calls `onFinished` with its result on the UI thread. If `task`
  /// throws, reports the error instead.
  template <class Task, class OnFinished>
  void start(Message description, Task task, OnFinished onFinished) {
    launchTask(std::move(description),
               [task = std::move(task), onFinished = std::move(onFinished)](const Context& context) -> Completion {
                 return [onFinished, result = task(context)]() mutable { onFinished(std::move(result)); };
               });
  }
  void cancel();
  /// Sends errors to `errorHandler` instead of the registry.
  void setErrorHandler(ErrorHandler errorHandler) { errorHandler_ = std::move(errorHandler); }

  [[nodiscard]] bool isRunning() const { return isRunning_; }
  [[nodiscard]] JobPriority getPriority() const { return priority_; }
  [[nodiscard]] const Message& getDescription() const { return description_; }
  /// Returns the completed fraction, or a negative number if it is unknown.
  [[nodiscard]] double getProgress() const { return progress_; }

 Q_SIGNALS:
  void stateChanged();
  /// Emitted when the task is canceled or fails, before its error is reported.
  void aborted();

 private:
  using Completion = std::function<void()>;

  void launchTask(Message description, std::function<Completion(const Context&)> task);
  void setRunning(bool isRunning);
  void handleError(const Diagnostic& diagnostic, bool isFileChanged);

  JobRegistry* registry_;
  JobPriority priority_;
  ErrorHandler errorHandler_;
  std::stop_source stopSource_;
  Message description_;
  double progress_ = -1;
  bool isRunning_ = false;
  QThreadPool threadPool_;
};

}  // namespace passlens
