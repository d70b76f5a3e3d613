#include "app/gui/window/pass_menu.h"

#include <QMenu>

#include "app/gui/window/lowering_dialog.h"
#include "app/gui/window/run_pass_dialog.h"
#include "app/text/formatting.h"
#include "passes/built_in_passes.h"

namespace passlens {

PassMenu::PassMenu(QWidget& window, const Actions& actions, RunSession& runs, StepSession& steps)
    : QObject(&window), runs_(&runs), steps_(&steps) {
  connectRunPassAction(window, actions);
  connectLoweringActions(window, actions);
  connect(actions.nextMatch, &QAction::triggered, this, [this] { steps_->moveByMatch(1); });
  connect(actions.previousMatch, &QAction::triggered, this, [this] { steps_->moveByMatch(-1); });
  connect(actions.allMatches, &QAction::triggered, this, [this] { steps_->showMatch({}); });
  connect(actions.whyNotMenu, &QMenu::aboutToShow, this,
          [this, menu = actions.whyNotMenu] { populateWhyNotMenu(*menu); });
}

void PassMenu::connectRunPassAction(QWidget& window, const Actions& actions) {
  auto* dialog = new RunPassDialog(&window);
  connect(actions.runPass, &QAction::triggered, this, [this, dialog] {
    if (const StepId step = steps_->getStep())
      dialog->openForStep((*runs_->getRun())[step].name, findNextBuiltInPass(*runs_->getRun(), step));
  });
  connect(dialog, &QDialog::accepted, this, [this, dialog] {
    if (steps_->getStep()) runs_->runPass(steps_->getStep(), dialog->getPass(), dialog->getOptionValues());
  });
}

void PassMenu::connectLoweringActions(QWidget& window, const Actions& actions) {
  auto* dialog = new LoweringDialog(&window);
  connect(actions.runLowering, &QAction::triggered, dialog, &QDialog::open);
  connect(dialog, &QDialog::accepted, this, [this, dialog] {
    if (steps_->getStep()) runs_->runLowering(steps_->getStep(), dialog->getPipelineOptions());
  });
  connect(actions.lowerWithoutPass, &QAction::triggered, this, [this, dialog] {
    if (const PipelineStage* stage = runs_->findStage(steps_->getStep())) dialog->disableStage(stage->label);
    dialog->accept();
  });
  connect(actions.compareLowerings, &QAction::triggered, this, [this] {
    if (const auto original = runs_->getBranchedRun()->findOriginalStage(steps_->getStep()))
      steps_->showStep({*runs_->getRun(), steps_->getStep()}, original);
  });
  connect(steps_, &StepSession::stepRequested, this, [this, &actions](StepId step) {
    actions.lowerWithoutPass->setEnabled(runs_->findStage(step) != nullptr);
    actions.compareLowerings->setEnabled(runs_->getBranchedRun()->findOriginalStage(step).has_value());
  });
}

/// Fills `menu` with the passes whose pattern names the selected node's operator, followed by a submenu of all other
/// passes.
void PassMenu::populateWhyNotMenu(QMenu& menu) {
  menu.clear();
  const Node* node =
      steps_->getSelection() ? &steps_->getViewState()->step.getDiff().getNode(steps_->getSelection()) : nullptr;
  auto* otherPassesMenu = new QMenu(formatMessage(makeMessage("Other passes")), &menu);
  for (const Pass& pass : getBuiltInPassRegistry().getPasses()) {
    const NodePattern pattern = pass.ruleFactory(PassOptions(pass.optionSpecs, {})).pattern;
    const bool matchesOperator =
        node != nullptr && pattern.matchesOperator(*node) && (!pattern.operators.empty() || pattern.name == "anchor");
    (matchesOperator ? &menu : otherPassesMenu)->addAction(sanitizeText(pass.name), this, [this, &pass] {
      Q_EMIT whyNotRequested(&pass);
    });
  }
  menu.addSeparator();
  menu.addMenu(otherPassesMenu);
}

}  // namespace passlens
