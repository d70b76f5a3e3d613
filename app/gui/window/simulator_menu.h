// The Simulate menu: its actions and their input dialogs.
#pragma once

#include <QObject>

#include "app/gui/sessions/simulation_session.h"
#include "app/platform/input_guard.h"

class QAction;

namespace passlens {

struct Actions;
class TensorPanel;

class SimulatorMenu : public QObject {
  Q_OBJECT

 public:
  SimulatorMenu(QWidget& window, const Actions& actions, JobRegistry& jobs, SimulationSession& session,
                const TensorPanel& tensorPanel, std::function<InputSet()> collectInputs);

 Q_SIGNALS:
  /// Emitted when the user triggers an action whose result the simulator's panels show.
  void panelsRequested();
  void failed(const passlens::Diagnostic& diagnostic);

 private:
  void updateOptions(const std::function<void(SimulationOptions&)>& editOptions);
  void promptForInputs(bool isDirectory);
  void promptForSeed();
  void promptForFillValue(const Message& title, NodeId parameter);
  void promptForInputValue();
  void saveTensor(const TensorPanel& panel);

  QWidget* window_;
  SimulationSession* session_;
  std::function<InputSet()> collectInputs_;
  Job saveJob_;
};

}  // namespace passlens
