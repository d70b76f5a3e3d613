// The panel with the simulator's controls and findings.
#pragma once

#include <QWidget>

#include "app/gui/sessions/simulation_session.h"
#include "app/render/scene_painter.h"

class QLabel;

namespace passlens {

class LinkList;

class SimulationPanel : public QWidget {
  Q_OBJECT

 public:
  SimulationPanel(SimulationSession& session, const QList<QAction*>& toolBarActions);

 private:
  void populateFindings();

  SimulationSession* session_;
  QLabel* summaryLabel_;
  QLabel* warningLabel_;
  LinkList* findings_;
  CompletedSimulationPtr displayedSimulation_;
};

/// Returns an overlay that tints the executed kernels by their range utilization, with badges for their overflows and
/// for failures.
Overlay makeSimulationOverlay(const SimulationSession& session, const Theme& theme);

}  // namespace passlens
