// Tracks every background job of a window, and reports their progress and errors.
#pragma once

#include <vector>

#include <QObject>

#include "app/gui/sessions/job.h"

namespace passlens {

class JobRegistry : public QObject {
  Q_OBJECT

 public:
  /// Returns true if no job is running.
  [[nodiscard]] bool isIdle() const;
  /// Returns the running job with the highest priority, or null if only background jobs are running. Among jobs of
  /// equal priority, the one that was created first wins.
  [[nodiscard]] Job* findForegroundJob() const;
  /// Emits `errorReported` with `diagnostic`.
  void reportError(const Diagnostic& diagnostic) { Q_EMIT errorReported(diagnostic); }

 Q_SIGNALS:
  /// Emitted when a foreground job starts, stops or reports progress.
  void progressChanged();
  /// Emitted for the error of each job that has no error handler.
  void errorReported(const passlens::Diagnostic& diagnostic);

 private:
  friend class Job;

  /// Tracks `job` until it is destroyed.
  void registerJob(Job& job);

  std::vector<Job*> jobs_;
};

}  // namespace passlens
