// The header above the graph view: the step's name, the focused rewrite, and any error in the step's files.
#pragma once

#include <QWidget>

#include "app/gui/sessions/step_session.h"

class QLabel;

namespace passlens {

class ElidedLabel;

class StepHeader : public QWidget {
  Q_OBJECT

 public:
  /// `buttonActions` are shown as buttons beside the rewrite's caption.
  StepHeader(StepSession& steps, const QList<QAction*>& buttonActions);

  /// Shows `diagnostic` until the view state changes.
  void showDiagnostic(const Diagnostic& diagnostic);

 private:
  void updateLabels();
  void showRemarks(const AppliedMatch& match);

  const StepSession* steps_;
  ElidedLabel* nameLabel_;
  ElidedLabel* detailsLabel_;
  ElidedLabel* captionLabel_;
  QLabel* positionLabel_;
  QLabel* remarksLabel_;
  QLabel* warningLabel_;
};

}  // namespace passlens
