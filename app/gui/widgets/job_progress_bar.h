// Shows the progress of background jobs, with a cancel button. Stays hidden for jobs that finish within a short delay.
#pragma once

#include <QTimer>
#include <QWidget>

#include "app/gui/sessions/job_registry.h"

class QLabel;
class QProgressBar;

namespace passlens {

class JobProgressBar : public QWidget {
  Q_OBJECT

 public:
  explicit JobProgressBar(const JobRegistry& jobs);

  /// Cancels the displayed job. Returns false if no job is running.
  bool cancelRunningJob();

 private:
  void updateProgress();

  const JobRegistry* jobs_;
  QLabel* label_;
  QProgressBar* progressBar_;
  QTimer showDelayTimer_;
};

}  // namespace passlens
