// Exports the current diagram to a file or the clipboard, and saves reports.
#pragma once

#include "app/gui/sessions/step_session.h"
#include "app/platform/input_guard.h"

class QWidget;

namespace passlens {

class ExportController : public QObject {
  Q_OBJECT

 public:
  /// `collectInputs` returns the paths that an export must not overwrite.
  ExportController(QWidget& window, JobRegistry& jobs, const StepSession& steps,
                   std::function<InputSet()> collectInputs)
      : window_(&window),
        steps_(&steps),
        collectInputs_(std::move(collectInputs)),
        exportJob_(jobs, JobPriority::Command) {}

  void promptAndSaveImage();
  void saveImage(const QString& path);
  void copyImage();
  void promptAndSaveReport();
  void saveReport(const QString& path);

 Q_SIGNALS:
  void finished(const QString& statusMessage);

 private:
  QWidget* window_;
  const StepSession* steps_;
  std::function<InputSet()> collectInputs_;
  Job exportJob_;
};

}  // namespace passlens
