// The Analyze menu: connects each analysis of a run to its panel.
#pragma once

#include "app/gui/sessions/comparison_session.h"
#include "app/gui/sessions/history_session.h"
#include "app/gui/sessions/run_session.h"
#include "app/gui/sessions/simulation_session.h"
#include "app/gui/window/actions.h"
#include "app/gui/window/docks.h"

namespace passlens {

class AnalysisMenu : public QObject {
  Q_OBJECT

 public:
  struct Sessions {
    JobRegistry* jobs;
    const RunSession* runs;
    StepSession* steps;
    const HistorySession* histories;
    const SimulationSession* simulation;
    ComparisonSession* comparisons;
  };

  AnalysisMenu(QWidget& window, const Actions& actions, Docks& docks, const Sessions& sessions);
};

}  // namespace passlens
