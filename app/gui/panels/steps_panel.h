// The panel that lists the steps and navigates between them.
#pragma once

#include <QTreeView>

#include "app/gui/models/steps_model.h"
#include "app/gui/sessions/step_session.h"

namespace passlens {

class StepsPanel : public QTreeView {
  Q_OBJECT

 public:
  StepsPanel(const RunSession& runs, StepSession& steps);

  void setChangedOnly(bool isChangedOnly);
  /// Shows the step `rowOffset` rows below the current one, clamped to the ends of the list.
  void moveByRows(ptrdiff_t rowOffset);

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

 private:
  [[nodiscard]] StepId getStepAtOffset(ptrdiff_t rowOffset) const;
  void selectCurrentStep();

  const RunSession* runs_;
  StepSession* steps_;
  StepsModel model_;
  StepsFilterModel filter_;
};

}  // namespace passlens
