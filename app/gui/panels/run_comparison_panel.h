// The panel that compares the open run with another run, showing each pass's pattern counts side by side.
#pragma once

#include "app/gui/sessions/comparison_session.h"
#include "app/gui/sessions/step_session.h"
#include "app/gui/widgets/link_list.h"

namespace passlens {

class RunComparisonPanel : public LinkList {
  Q_OBJECT

 public:
  RunComparisonPanel(const ComparisonSession& comparisons, StepSession& steps);

 private:
  void populateRows(ComparisonSession::CompletionAction completionAction);

  const ComparisonSession* comparisons_;
  StepSession* steps_;
};

}  // namespace passlens
