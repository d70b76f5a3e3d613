// The panel that lists the diff patterns of the current step, below a row for all changes.
#pragma once

#include "app/gui/sessions/step_session.h"
#include "app/gui/widgets/list_panel.h"

namespace passlens {

class PatternsPanel : public ListPanel {
  Q_OBJECT

 public:
  explicit PatternsPanel(StepSession& steps);

 private:
  void populateRows(const ViewState* viewState);
};

}  // namespace passlens
