#include "app/gui/window/main_window.h"

#include <QCloseEvent>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolButton>
#include <QVBoxLayout>

#include "app/gui/panels/conversions_panel.h"
#include "app/gui/panels/device_panel.h"
#include "app/gui/panels/fusion_groups_panel.h"
#include "app/gui/panels/inspector.h"
#include "app/gui/panels/matches_panel.h"
#include "app/gui/panels/patterns_panel.h"
#include "app/gui/panels/problems_panel.h"
#include "app/gui/panels/search_panel.h"
#include "app/gui/panels/simulation_panel.h"
#include "app/gui/panels/steps_panel.h"
#include "app/gui/panels/tensor_panel.h"
#include "app/gui/panels/why_not_panel.h"
#include "app/gui/views/graph_view.h"
#include "app/gui/views/pattern_view.h"
#include "app/gui/views/step_header.h"
#include "app/gui/views/text_view.h"
#include "app/gui/views/welcome_page.h"
#include "app/gui/widgets/job_progress_bar.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/window/analysis_menu.h"
#include "app/gui/window/command_palette.h"
#include "app/gui/window/device_menu.h"
#include "app/gui/window/pass_menu.h"
#include "app/gui/window/preferences_menu.h"
#include "app/gui/window/project_controller.h"
#include "app/gui/window/simulator_menu.h"
#include "app/gui/window/style.h"
#include "app/gui/window/view_menu.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

using DockArea = Docks::DockArea;
constexpr int kStatusMessageTimeoutMs = 6000;
constexpr const char* kGeometryKey = "geometry";
constexpr const char* kDocksKey = "docks";

/// Returns a widget with `upper` above `lower`. `lower` gets the remaining height.
QWidget* stackVertically(QWidget* upper, QWidget* lower) {
  auto* container = new QWidget;
  auto* layout = new QVBoxLayout(container);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(upper);
  layout->addWidget(lower, 1);
  return container;
}

}  // namespace

MainWindow::MainWindow()
    : actions_(*this),
      openController_(*this, actions_),
      exportController_(*this, jobs_, steps_, [this] { return projectController_->collectInputs(); }) {
  setAcceptDrops(true);
  resize(QSize(1600, 1000).boundedTo(screen()->availableSize()));
  restoreGeometry(QSettings().value(kGeometryKey).toByteArray());
  createCentralWidget();
  createPanels();
  new AnalysisMenu(*this, actions_, docks_, {&jobs_, &runs_, &steps_, &histories_, &simulation_, &comparisons_});
  // Create this before `connectRunSession`, so that a run's position is saved before opening the next run clears it.
  projectController_ = new ProjectController(*this, actions_, docks_,
                                             {&runs_, &steps_, &simulation_, &device_, &comparisons_, &bookmarks_});
  createStatusBar();
  connectRunSession();
  connectNavigationActions();
  connectViewMenu(actions_, steps_, *graphView_);
  connectNodeMenu(actions_, steps_, *graphView_);
  connectSearchActions();
  connectPassActions();
  createSimulatorPanels();
  connectHelpActions();
  for (QAction* action : actions_.runDependentActions) action->setEnabled(false);
}

// Delete the panels first: they refer to the sessions, which are destroyed before Qt deletes child widgets.
MainWindow::~MainWindow() { qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly)); }

void MainWindow::createCentralWidget() {
  welcomePage_ = new WelcomePage({actions_.openDirectory, actions_.openFiles});
  welcomePage_->setRunLinks(actions_.recentMenu->actions(), actions_.examplesMenu->actions());
  stepHeader_ = new StepHeader(steps_, {actions_.previousRewrite, actions_.nextRewrite, actions_.lessContext,
                                        actions_.moreContext, actions_.zoomToFit});
  graphView_ = new GraphView(steps_);
  views_ = new QStackedWidget;
  views_->addWidget(graphView_);
  views_->addWidget(new TextView(jobs_, steps_));

  pages_ = new QStackedWidget;
  pages_->addWidget(welcomePage_);
  pages_->addWidget(stackVertically(stepHeader_, views_));
  setCentralWidget(pages_);
}

void MainWindow::createPanels() {
  stepsPanel_ = new StepsPanel(runs_, steps_);

  searchPanel_ = new SearchPanel(jobs_, steps_);
  problemsPanel_ = new ProblemsPanel(runs_);
  patternsPanel_ = new PatternsPanel(steps_);
  matchesPanel_ = new MatchesPanel(steps_);
  whyNotPanel_ = new WhyNotPanel(jobs_, steps_);
  fusionGroupsPanel_ = new FusionGroupsPanel(jobs_, steps_);
  conversionsPanel_ = new ConversionsPanel(jobs_, steps_);
  const auto addMainPanel = [this](const char* dockId, const Message& title, QWidget* panel, DockArea area,
                                   const char* shortcut) {
    docks_.addPanel(dockId, title, panel, area, shortcut);
    mainDocks_ << Docks::getDockWidget(panel);
  };
  dumpLevelLabel_ = makeLabel({}, "note");
  addMainPanel(dock_id::kSteps, makeMessage("Steps"), stackVertically(dumpLevelLabel_, stepsPanel_), DockArea::Left,
               "Alt+1");
  addMainPanel(dock_id::kInspector, makeMessage("Inspector"),
               stackVertically(new PatternView(steps_), new Inspector(steps_, histories_)), DockArea::Right, "Alt+2");
  addMainPanel(dock_id::kPatterns, makeMessage("Patterns"), patternsPanel_, DockArea::LeftTabs, "Alt+3");
  addMainPanel(dock_id::kMatches, makeMessage("Matches"), matchesPanel_, DockArea::LeftTabs, "Alt+4");
  addMainPanel(dock_id::kWhyNot, makeMessage("Why not"), whyNotPanel_, DockArea::LeftTabs, "Alt+5");
  addMainPanel(dock_id::kFusionGroups, makeMessage("Groups"), fusionGroupsPanel_, DockArea::LeftTabs, "Alt+6");
  addMainPanel(dock_id::kSearch, makeMessage("Search"), searchPanel_, DockArea::LeftTabs, "Alt+7");
  docks_.addPanel(dock_id::kProblems, makeMessage("Problems"), problemsPanel_, DockArea::BottomTabs, "Alt+8");
  docks_.addPanel(dock_id::kConversions, makeMessage("Conversions"), conversionsPanel_, DockArea::BottomTabs, "");
  connect(actions_.showConversions, &QAction::triggered, this, [this] { docks_.raisePanel(conversionsPanel_); });
}

void MainWindow::createStatusBar() {
  connect(&jobs_, &JobRegistry::errorReported, this, &MainWindow::showDiagnostic);
  jobProgressBar_ = new JobProgressBar(jobs_);
  auto* problemsButton = new QToolButton;
  auto* zoomLabel = new QLabel;
  for (QWidget* widget : std::initializer_list<QWidget*>{jobProgressBar_, problemsButton, zoomLabel})
    statusBar()->addPermanentWidget(widget);
  jobProgressBar_->hide();
  problemsButton->hide();
  problemsButton->setFocusPolicy(Qt::NoFocus);
  zoomLabel->setMinimumWidth(48);
  statusBar()->setSizeGripEnabled(false);
  connect(problemsButton, &QToolButton::clicked, this, [this] { docks_.togglePanel(problemsPanel_); });
  connect(problemsPanel_, &ProblemsPanel::countsChanged, problemsButton,
          [this, problemsButton](size_t errorCount, size_t skippedFileCount) {
            problemsButton->setText(formatMessage(errorCount > 0
                                                      ? makeMessage("Problems: %1", errorCount)
                                                      : makeMessage("Files that are not steps: %1", skippedFileCount)));
            problemsButton->setVisible(errorCount + skippedFileCount > 0);
            if (errorCount > 0) docks_.raisePanel(problemsPanel_);
          });
  connect(graphView_, &Canvas::zoomChanged, zoomLabel, [zoomLabel](double factor) {
    zoomLabel->setText(QString::number(100 * factor, 'f', factor < 0.1 ? 1 : 0) + "%");
  });
  const auto showStatusMessage = [this](const QString& text) {
    statusBar()->showMessage(text, kStatusMessageTimeoutMs);
  };
  connect(&exportController_, &ExportController::finished, this, showStatusMessage);
  connect(projectController_, &ProjectController::finished, this, showStatusMessage);
  connect(projectController_, &ProjectController::failed, this, &MainWindow::showDiagnostic);
}

void MainWindow::connectRunSession() {
  const auto showStep = [this](StepId step) { steps_.showStep({*runs_.getRun(), step}); };
  connect(&openController_, &OpenController::openRequested, &runs_, &RunSession::openRun);
  connect(&runs_, &RunSession::aboutToOpen, &steps_, &StepSession::clear);
  connect(&runs_, &RunSession::aboutToOpen, &histories_, &HistorySession::clearCache);
  connect(&runs_, &RunSession::aboutToOpen, &navigationHistory_, &NavigationHistory::clear);
  connect(&runs_, &RunSession::aboutToOpen, this, &MainWindow::showPanels);
  connect(&runs_, &RunSession::opened, this, &MainWindow::handleRunOpened);
  connect(&runs_, &RunSession::stepSuggested, this, [this](StepId step) {
    const ProjectPosition& savedPosition = runs_.getOpenedProject().position;
    if (!steps_.getStep())
      steps_.navigateTo({.stepRef = {*runs_.getRun(), step},
                         .nodeIdInFile = savedPosition.step == (*runs_.getRun())[step].file ? savedPosition.node : ""});
  });
  connect(&runs_, &RunSession::refreshed, this, [this] {
    navigationHistory_.clear();
    steps_.rebindToRun(*runs_.getRun());
  });
  connect(problemsPanel_, &ProblemsPanel::stepActivated, this, showStep);
  connect(&runs_, &RunSession::stepAdded, this, [this](StepId step) {
    const std::optional<StepRef> original = runs_.getBranchedRun()->findOriginalStage(step);
    steps_.showStep({*runs_.getRun(), step}, original);
    if (runs_.findStage(step) != nullptr) docks_.raisePanel(original ? patternsPanel_ : conversionsPanel_);
  });
  connect(actions_.exportImage, &QAction::triggered, &exportController_, &ExportController::promptAndSaveImage);
  connect(actions_.copyImage, &QAction::triggered, &exportController_, &ExportController::copyImage);
  connect(actions_.saveReport, &QAction::triggered, &exportController_, &ExportController::promptAndSaveReport);
  connect(actions_.quit, &QAction::triggered, this, &QWidget::close);
}

void MainWindow::connectHelpActions() {
  populatePreferencesMenu(*actions_.preferencesMenu, [this] { refreshThemedViews(); });
  connect(actions_.commandPalette, &QAction::triggered, new CommandPalette(*menuBar()), &QDialog::open);
  connect(actions_.about, &QAction::triggered, this, [this] {
    QMessageBox::about(
        this, "PassLens",
        formatMessage(makeMessage("PassLens %1, a debugger for MindSpore's graph compiler.", PASSLENS_VERSION)));
  });
}

void MainWindow::connectNavigationActions() {
  const auto connectAction = [this](QAction* action, auto handler) {
    connect(action, &QAction::triggered, this, handler);
  };
  connectAction(actions_.nextStep, [this] { stepsPanel_->moveByRows(1); });
  connectAction(actions_.previousStep, [this] { stepsPanel_->moveByRows(-1); });
  connectAction(actions_.firstStep, [this] { stepsPanel_->moveByRows(INT32_MIN); });
  connectAction(actions_.lastStep, [this] { stepsPanel_->moveByRows(INT32_MAX); });
  connectAction(actions_.changedOnly, [this](bool isChecked) { stepsPanel_->setChangedOnly(isChecked); });
  connectAction(actions_.nextRewrite, [this] { steps_.moveByRewrite(1); });
  connectAction(actions_.previousRewrite, [this] { steps_.moveByRewrite(-1); });
  connectAction(actions_.nextPattern, [this] { steps_.moveByPattern(1); });
  connectAction(actions_.previousPattern, [this] { steps_.moveByPattern(-1); });
  connectAction(actions_.allChanges, [this] { steps_.showFocusTarget(AllChanges()); });

  connectAction(actions_.back, [this] { navigationHistory_.moveBy(-1); });
  connectAction(actions_.forward, [this] { navigationHistory_.moveBy(1); });
  connect(&navigationHistory_, &NavigationHistory::changed, this, [this] {
    actions_.back->setEnabled(navigationHistory_.canMove(-1));
    actions_.forward->setEnabled(navigationHistory_.canMove(1));
  });
  connect(actions_.textView, &QAction::toggled, this, [this](bool isText) { views_->setCurrentIndex(isText ? 1 : 0); });
  connectAction(actions_.cancel, [this] {
    if (jobProgressBar_->cancelRunningJob()) return;
    if (actions_.searchBox->text().isEmpty()) steps_.selectEntry({});
    actions_.searchBox->clear();
    graphView_->setFocus();
  });
}

void MainWindow::connectSearchActions() {
  connect(actions_.find, &QAction::triggered, this, [this] {
    actions_.searchBox->setFocus();
    actions_.searchBox->selectAll();
  });
  connect(actions_.searchBox, &QLineEdit::textChanged, this, [this](const QString& query) {
    searchPanel_->setQuery(query);
    docks_.raisePanel(query.isEmpty() ? patternsPanel_ : searchPanel_);
  });
  connect(actions_.searchBox, &QLineEdit::returnPressed, this, [this] { searchPanel_->moveByHit(1); });
  connect(actions_.findNext, &QAction::triggered, this, [this] { searchPanel_->moveByHit(1); });
  connect(actions_.findPrevious, &QAction::triggered, this, [this] { searchPanel_->moveByHit(-1); });
  connect(searchPanel_, &SearchPanel::hitsChanged, this, [this](const std::vector<EntryId>& hits) {
    graphView_->setSearchHits({hits.begin(), hits.end()});
    if (!actions_.searchBox->text().isEmpty())
      statusBar()->showMessage(formatMessage(makeMessage("Nodes found: %1", hits.size())), kStatusMessageTimeoutMs);
  });
}

void MainWindow::connectPassActions() {
  connect(new PassMenu(*this, actions_, runs_, steps_), &PassMenu::whyNotRequested, this, [this](const Pass* pass) {
    whyNotPanel_->explainEntry(*pass, steps_.getSelection());
    docks_.raisePanel(whyNotPanel_);
  });
  connect(&steps_, &StepSession::viewStateChanged, this, [this] {
    const ViewState* viewState = steps_.getViewState();
    if (viewState != nullptr && viewState->isSingleMatch && Docks::isInFront(patternsPanel_))
      docks_.raisePanel(matchesPanel_);
  });
}

void MainWindow::createSimulatorPanels() {
  auto* tensorPanel = new TensorPanel(jobs_, simulation_, device_, steps_);
  auto* simulationPanel =
      new SimulationPanel(simulation_, {actions_.simulate, actions_.nextKernel, actions_.breakOnOverflow,
                                        actions_.inputsMenu->menuAction(), actions_.whatIfMenu->menuAction()});
  docks_.addPanel(dock_id::kSimulation, makeMessage("Simulation"), simulationPanel, DockArea::BottomTabs, "Alt+9");
  docks_.addPanel(dock_id::kTensor, makeMessage("Tensor"), tensorPanel, DockArea::Right, "Alt+0");
  auto* menu = new SimulatorMenu(*this, actions_, jobs_, simulation_, *tensorPanel,
                                 [this] { return projectController_->collectInputs(); });
  connect(menu, &SimulatorMenu::failed, this, &MainWindow::showDiagnostic);
  connect(menu, &SimulatorMenu::panelsRequested, this, [this, simulationPanel, tensorPanel] {
    docks_.raisePanel(simulationPanel);
    if (Docks::getDockWidget(tensorPanel)->isVisible()) return;
    docks_.raisePanel(tensorPanel);
    resizeDocks({Docks::getDockWidget(tensorPanel), mainDocks_[1]}, {height() * 58 / 100, height() * 33 / 100},
                Qt::Vertical);
    resizeDocks({Docks::getDockWidget(tensorPanel)}, {width() * 29 / 100}, Qt::Horizontal);
  });
  connectDeviceMenu(*this, actions_, docks_, runs_, steps_, simulation_, device_);
  connect(actions_.attachDump, &QAction::triggered, menu, [this, tensorPanel] { docks_.raisePanel(tensorPanel); });
  const auto updateOverlay = [this] {
    Overlay overlay = makeSimulationOverlay(simulation_, Theme::fromPalette(palette()));
    addDeviceBadges(overlay, device_, simulation_);
    graphView_->setOverlay(std::move(overlay));
  };
  connect(&simulation_, &SimulationSession::changed, this, updateOverlay);
  connect(&device_, &DeviceSession::changed, this, updateOverlay);
}

void MainWindow::handleRunOpened() {
  const std::vector displayedPaths =
      runs_.getProjectFile().empty() ? runs_.getPaths() : std::vector{runs_.getProjectFile()};
  openController_.addRecentEntry(displayedPaths);
  setWindowTitle(sanitizeText(std::filesystem::absolute(displayedPaths.back()).lexically_normal().string()) +
                 " – PassLens");
  dumpLevelLabel_->setText(formatMessage(getDumpLevelHint(runs_.getRun()->getTimeline())));
  dumpLevelLabel_->setVisible(!dumpLevelLabel_->text().isEmpty());
  graphView_->setFocus();
}

void MainWindow::showPanels() {
  if (pages_->currentWidget() != welcomePage_) return;
  pages_->setCurrentIndex(1);
  for (QAction* action : actions_.runDependentActions) action->setEnabled(true);
  if (restoreState(QSettings().value(kDocksKey).toByteArray())) return;
  for (QDockWidget* dock : mainDocks_) dock->show();
  docks_.raisePanel(patternsPanel_);
  const int sideDockWidth = std::clamp(width() * 23 / 100, 260, 370);
  resizeDocks({mainDocks_[0], mainDocks_[1]}, {sideDockWidth, sideDockWidth - 20}, Qt::Horizontal);
  resizeDocks({mainDocks_[0], Docks::getDockWidget(patternsPanel_)}, {height() * 56 / 100, height() * 36 / 100},
              Qt::Vertical);
}

/// Renders the current view again, because rich-text pages embed the theme's colors.
void MainWindow::refreshThemedViews() {
  if (const std::optional<NavigationTarget> currentTarget = steps_.getCurrentTarget())
    steps_.navigateTo(*currentTarget);
}

bool MainWindow::event(QEvent* event) {
  if (event->type() == QEvent::ThemeChange) {
    applyStyle();
    refreshThemedViews();
  }
  return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  projectController_->autosaveCurrentState();
  QSettings().setValue(kGeometryKey, saveGeometry());
  if (runs_.getRun() != nullptr) QSettings().setValue(kDocksKey, saveState());
  event->accept();
}

void MainWindow::showDiagnostic(const Diagnostic& diagnostic) {
  if (pages_->currentWidget() == welcomePage_) {
    welcomePage_->showDiagnostic(diagnostic);
  } else {
    stepHeader_->showDiagnostic(diagnostic);
  }
}

void MainWindow::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::BackButton) actions_.back->trigger();
  if (event->button() == Qt::ForwardButton) actions_.forward->trigger();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!OpenController::getLocalPaths(*event->mimeData()).empty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) { runs_.openRun(OpenController::getLocalPaths(*event->mimeData())); }

}  // namespace passlens
