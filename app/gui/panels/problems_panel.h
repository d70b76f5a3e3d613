// The panel that lists the errors in the run's files, followed by each file that is not a step and the reason.
#pragma once

#include "app/gui/sessions/run_session.h"
#include "app/gui/widgets/list_panel.h"

namespace passlens {

class ProblemsPanel : public ListPanel {
  Q_OBJECT

 public:
  explicit ProblemsPanel(const RunSession& runs);

 Q_SIGNALS:
  void countsChanged(size_t errorCount, size_t skippedFileCount);
  void stepActivated(passlens::StepId step);

 private:
  struct Item {
    Diagnostic diagnostic;
    bool isError = false;
    StepId step;
  };

  void populateRows();

  std::vector<Item> items_;
};

}  // namespace passlens
