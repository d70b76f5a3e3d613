// The main window. It only lays out the panels and connects the actions to the sessions.
#pragma once

#include <QMainWindow>

#include "app/gui/sessions/bookmark_session.h"
#include "app/gui/sessions/comparison_session.h"
#include "app/gui/sessions/device_session.h"
#include "app/gui/sessions/history_session.h"
#include "app/gui/sessions/job_registry.h"
#include "app/gui/sessions/navigation_history.h"
#include "app/gui/sessions/run_session.h"
#include "app/gui/sessions/simulation_session.h"
#include "app/gui/window/actions.h"
#include "app/gui/window/docks.h"
#include "app/gui/window/export_controller.h"
#include "app/gui/window/open_controller.h"

class QLabel;
class QStackedWidget;

namespace passlens {

class JobProgressBar;
class GraphView;
class ProblemsPanel;
class SearchPanel;
class StepHeader;
class StepsPanel;
class WelcomePage;
class ProjectController;
class WhyNotPanel;

class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow();
  ~MainWindow() override;
  Q_DISABLE_COPY_MOVE(MainWindow)

  JobRegistry& getJobs() { return jobs_; }
  RunSession& getRunSession() { return runs_; }
  StepSession& getStepSession() { return steps_; }
  SimulationSession& getSimulationSession() { return simulation_; }
  DeviceSession& getDeviceSession() { return device_; }
  ComparisonSession& getComparisonSession() { return comparisons_; }
  BookmarkSession& getBookmarkSession() { return bookmarks_; }
  ExportController& getExportController() { return exportController_; }

 protected:
  bool event(QEvent* event) override;
  void closeEvent(QCloseEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void createCentralWidget();
  void createPanels();
  void createStatusBar();
  void connectRunSession();
  void connectNavigationActions();
  void connectSearchActions();
  void connectPassActions();
  void createSimulatorPanels();
  void connectHelpActions();
  void refreshThemedViews();
  void handleRunOpened();
  void showPanels();
  void showDiagnostic(const Diagnostic& diagnostic);

  JobRegistry jobs_;
  RunSession runs_{jobs_};
  StepSession steps_{jobs_};
  SimulationSession simulation_{jobs_, steps_};
  DeviceSession device_{jobs_, simulation_};
  ComparisonSession comparisons_{jobs_, runs_};
  BookmarkSession bookmarks_{runs_, steps_};
  HistorySession histories_{jobs_, steps_};
  NavigationHistory navigationHistory_{steps_};
  Actions actions_;
  Docks docks_{*this, *actions_.panelsMenu};
  OpenController openController_;
  ExportController exportController_;

  QStackedWidget* pages_ = nullptr;
  WelcomePage* welcomePage_ = nullptr;
  StepHeader* stepHeader_ = nullptr;
  QStackedWidget* views_ = nullptr;
  GraphView* graphView_ = nullptr;
  StepsPanel* stepsPanel_ = nullptr;
  QWidget* patternsPanel_ = nullptr;
  QWidget* matchesPanel_ = nullptr;
  QWidget* fusionGroupsPanel_ = nullptr;
  QWidget* conversionsPanel_ = nullptr;
  WhyNotPanel* whyNotPanel_ = nullptr;
  SearchPanel* searchPanel_ = nullptr;
  ProblemsPanel* problemsPanel_ = nullptr;
  JobProgressBar* jobProgressBar_ = nullptr;
  ProjectController* projectController_ = nullptr;
  QLabel* dumpLevelLabel_ = nullptr;
  QList<QDockWidget*> mainDocks_;  ///< Shown when the first run opens.
};

}  // namespace passlens
