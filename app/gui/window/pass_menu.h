// Connects the actions of the Pass menu: running a pass, lowering, and navigating between matches.
#pragma once

#include <QObject>

#include "app/gui/sessions/run_session.h"
#include "app/gui/sessions/step_session.h"
#include "app/gui/window/actions.h"

namespace passlens {

class PassMenu : public QObject {
  Q_OBJECT

 public:
  PassMenu(QWidget& window, const Actions& actions, RunSession& runs, StepSession& steps);

 Q_SIGNALS:
  void whyNotRequested(const passlens::Pass* pass);

 private:
  void connectRunPassAction(QWidget& window, const Actions& actions);
  void connectLoweringActions(QWidget& window, const Actions& actions);
  void populateWhyNotMenu(QMenu& menu);

  RunSession* runs_;
  StepSession* steps_;
};

}  // namespace passlens
