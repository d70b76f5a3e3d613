// The panel that lists the matches of a built-in pass in rewrite order, below the status of its replay.
#pragma once

#include "app/gui/sessions/step_session.h"
#include "app/gui/widgets/list_panel.h"

namespace passlens {

class MatchesPanel : public ListPanel {
  Q_OBJECT

 public:
  explicit MatchesPanel(StepSession& steps);

 private:
  void populateRows(const ReplayPtr& replay);

  ReplayPtr displayedReplay_;
};

}  // namespace passlens
