// The panel that finds the first pass that changes the numerical results.
#pragma once

#include "app/analysis/numerics/bisection.h"
#include "app/gui/sessions/run_session.h"
#include "app/gui/sessions/simulation_session.h"
#include "app/gui/widgets/async_panel.h"
#include "app/gui/widgets/link_list.h"

namespace passlens {

class BisectPanel final : public AsyncPanel<LinkList> {
  Q_OBJECT

 public:
  BisectPanel(JobRegistry& jobs, const RunSession& runs, StepSession& steps, const SimulationSession& simulation);

  /// Bisects the sequence of steps that contains the current step, with the options of the simulation, and navigates to
  /// the first step that changes the results.
  void startBisection() { refreshContent(); }

 private:
  void clearContent() override;
  void loadContent() override;
  void populateRows(const Bisection& result);

  const RunSession* runs_;
  StepSession* steps_;
  const SimulationSession* simulation_;
};

}  // namespace passlens
