#include "app/gui/window/analysis_menu.h"

#include <QFileDialog>
#include <QLineEdit>

#include "app/gui/panels/bisect_panel.h"
#include "app/gui/panels/calls_panel.h"
#include "app/gui/panels/graph_engine_panel.h"
#include "app/gui/panels/run_comparison_panel.h"
#include "app/gui/panels/run_search_panel.h"
#include "app/gui/panels/source_panel.h"
#include "app/text/formatting.h"

namespace passlens {

AnalysisMenu::AnalysisMenu(QWidget& window, const Actions& actions, Docks& docks, const Sessions& sessions)
    : QObject(&window) {
  const auto addAnalysisPanel = [&](QAction* action, const char* dockId, const Message& title, QWidget* panel) {
    docks.addPanel(dockId, title, panel, Docks::DockArea::BottomTabs, "");
    connect(action, &QAction::triggered, this, [&docks, panel] { docks.raisePanel(panel); });
  };

  auto* bisectPanel = new BisectPanel(*sessions.jobs, *sessions.runs, *sessions.steps, *sessions.simulation);
  addAnalysisPanel(actions.bisect, dock_id::kBisect, makeMessage("Bisect"), bisectPanel);
  connect(actions.bisect, &QAction::triggered, bisectPanel, &BisectPanel::startBisection);

  auto* runComparisonPanel = new RunComparisonPanel(*sessions.comparisons, *sessions.steps);
  addAnalysisPanel(actions.compareWithDirectory, dock_id::kRunComparison, makeMessage("Runs"), runComparisonPanel);
  connect(actions.compareWithArchive, &QAction::triggered, this,
          [&docks, runComparisonPanel] { docks.raisePanel(runComparisonPanel); });
  connect(sessions.runs, &RunSession::opened, this, [&docks, runComparisonPanel, sessions] {
    if (!sessions.runs->getOpenedProject().comparisonPath.empty()) docks.raisePanel(runComparisonPanel);
  });
  for (const QAction* action : {actions.compareWithDirectory, actions.compareWithArchive}) {
    connect(
        action, &QAction::triggered, this, [&window, sessions, isDirectory = action == actions.compareWithDirectory] {
          const QString title = formatMessage(makeMessage("Select the run to compare with"));
          const QString startDirectory = QFileInfo(sessions.runs->getPaths().back()).absolutePath();
          const QString otherRunPath = isDirectory ? QFileDialog::getExistingDirectory(&window, title, startDirectory)
                                                   : QFileDialog::getOpenFileName(&window, title, startDirectory);
          if (!otherRunPath.isEmpty()) sessions.comparisons->compareWithRun(otherRunPath.toStdString());
        });
  }

  auto* runSearchPanel = new RunSearchPanel(*sessions.jobs, *sessions.runs, *sessions.steps);
  addAnalysisPanel(actions.findInAllSteps, dock_id::kRunSearch, makeMessage("All steps"), runSearchPanel);
  connect(actions.findInAllSteps, &QAction::triggered, actions.find, &QAction::trigger);
  connect(actions.searchBox, &QLineEdit::textChanged, runSearchPanel, &RunSearchPanel::setQuery);

  auto* sourcePanel = new SourcePanel(*sessions.jobs, *sessions.steps, *sessions.histories);
  addAnalysisPanel(actions.showSource, dock_id::kSource, makeMessage("Source"), sourcePanel);
  connect(sourcePanel, &SourcePanel::queryRequested, actions.searchBox, &QLineEdit::setText);

  auto* graphEnginePanel = new GraphEnginePanel(*sessions.jobs, *sessions.runs);
  addAnalysisPanel(actions.showEngineFusions, dock_id::kGraphEngine, makeMessage("Graph Engine"), graphEnginePanel);
  connect(graphEnginePanel, &GraphEnginePanel::populated, actions.showEngineFusions, &QAction::trigger);
  connect(graphEnginePanel, &GraphEnginePanel::queryRequested, actions.searchBox, &QLineEdit::setText);

  addAnalysisPanel(actions.showCalls, dock_id::kCalls, makeMessage("Calls"),
                   new CallsPanel(*sessions.jobs, *sessions.steps));
}

}  // namespace passlens
