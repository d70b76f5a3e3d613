#include "app/gui/window/actions.h"

#include <QActionGroup>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

#include "app/gui/window/style.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

/// Adds an action to `menu` and returns it. `shortcuts` is a list of alternatives, such as `"+; ="`.
QAction* addMenuAction(QMenu* menu, const Message& text, const char* shortcuts, const char* iconName = nullptr) {
  QAction* action = menu->addAction(formatMessage(text));
  action->setShortcuts(QKeySequence::listFromString(shortcuts));
  action->setToolTip(action->toolTip() + " (" + action->shortcut().toString(QKeySequence::NativeText) + ")");
  if (iconName != nullptr) action->setIcon(loadIcon(iconName));
  return action;
}

QAction* makeCheckable(QAction* action, bool isChecked = false) {
  action->setCheckable(true);
  action->setChecked(isChecked);
  return action;
}

/// Makes `actions` checkable and mutually exclusive, with the first one checked.
void makeExclusiveGroup(QObject* owner, std::initializer_list<QAction*> actions) {
  auto* group = new QActionGroup(owner);
  for (QAction* action : actions) group->addAction(makeCheckable(action, group->actions().empty()));
}

}  // namespace

// NOLINTBEGIN(cppcoreguidelines-prefer-member-initializer): actions are made in the order of their menus
Actions::Actions(QMainWindow& window) {
  QMenu* fileMenu = window.menuBar()->addMenu(formatMessage(makeMessage("&File")));
  openDirectory = addMenuAction(fileMenu, makeMessage("Open directory…"), "Ctrl+O", "open");
  openFiles = addMenuAction(fileMenu, makeMessage("Open archive or files…"), "Ctrl+Shift+O");
  recentMenu = fileMenu->addMenu(formatMessage(makeMessage("Open recent")));
  examplesMenu = fileMenu->addMenu(formatMessage(makeMessage("Open example")));
  reload = addMenuAction(fileMenu, makeMessage("Reload"), "F5");
  fileMenu->addSeparator();
  saveProject = addMenuAction(fileMenu, makeMessage("Save project…"), "Ctrl+S");
  exportImage = addMenuAction(fileMenu, makeMessage("Export…"), "Ctrl+E", "export");
  copyImage = addMenuAction(fileMenu, makeMessage("Copy image"), "Ctrl+Shift+C");
  saveReport = addMenuAction(fileMenu, makeMessage("Save a report of the run…"), "Ctrl+R");
  fileMenu->addSeparator();
  preferencesMenu = fileMenu->addMenu(formatMessage(makeMessage("Preferences")));
  quit = addMenuAction(fileMenu, makeMessage("Quit"), "Ctrl+Q");

  QMenu* goMenu = window.menuBar()->addMenu(formatMessage(makeMessage("&Go")));
  back = addMenuAction(goMenu, makeMessage("Back"), "Alt+Left; Backspace", "back");
  forward = addMenuAction(goMenu, makeMessage("Forward"), "Alt+Right", "forward");
  goMenu->addSeparator();
  nextStep = addMenuAction(goMenu, makeMessage("Next step"), "Right", "next");
  previousStep = addMenuAction(goMenu, makeMessage("Previous step"), "Left", "previous");
  firstStep = addMenuAction(goMenu, makeMessage("First step"), "Home", "first");
  lastStep = addMenuAction(goMenu, makeMessage("Last step"), "End", "last");
  changedOnly = makeCheckable(addMenuAction(goMenu, makeMessage("Changed only"), "C"), true);
  goMenu->addSeparator();
  nextRewrite = addMenuAction(goMenu, makeMessage("Next rewrite"), "N", "down");
  previousRewrite = addMenuAction(goMenu, makeMessage("Previous rewrite"), "P", "up");
  nextPattern = addMenuAction(goMenu, makeMessage("Next pattern"), "Shift+N");
  previousPattern = addMenuAction(goMenu, makeMessage("Previous pattern"), "Shift+P");
  allChanges = addMenuAction(goMenu, makeMessage("All changes"), "A");
  goMenu->addSeparator();
  find = addMenuAction(goMenu, makeMessage("Search"), "Ctrl+F; /");
  findNext = addMenuAction(goMenu, makeMessage("Next hit"), "F3");
  findPrevious = addMenuAction(goMenu, makeMessage("Previous hit"), "Shift+F3");
  goMenu->addSeparator();
  bookmark = addMenuAction(goMenu, makeMessage("Add bookmark…"), "Ctrl+B");

  QMenu* view = viewMenu = window.menuBar()->addMenu(formatMessage(makeMessage("&View")));
  mergedView = addMenuAction(view, makeMessage("Merged"), "1");
  sideBySideView = addMenuAction(view, makeMessage("Side by side"), "2");
  textView = addMenuAction(view, makeMessage("Text"), "3");
  makeExclusiveGroup(view, {mergedView, sideBySideView, textView});
  view->addSeparator();
  showChanges = addMenuAction(view, makeMessage("Changes"), "4");
  showEntireGraph = addMenuAction(view, makeMessage("Entire graph"), "5");
  showForwardOnly = addMenuAction(view, makeMessage("Forward pass only"), "6");
  showBackwardOnly = addMenuAction(view, makeMessage("Backward pass only"), "7");
  showOptimizerOnly = addMenuAction(view, makeMessage("Optimizer only"), "8");
  makeExclusiveGroup(view, {showChanges, showEntireGraph, showForwardOnly, showBackwardOnly, showOptimizerOnly});
  view->addSeparator();
  collapseGroups = makeCheckable(addMenuAction(view, makeMessage("Collapse large graphs"), "U"), true);
  resetGroupStates = addMenuAction(view, makeMessage("Reset collapsed groups"), "Shift+Z");
  stubLongEdges = makeCheckable(addMenuAction(view, makeMessage("Draw long edges as stubs"), "J"), true);
  moreContext = addMenuAction(view, makeMessage("More context"), "]", "more");
  lessContext = addMenuAction(view, makeMessage("Less context"), "[", "less");
  showAllNodes = makeCheckable(addMenuAction(view, makeMessage("Show all nodes"), "E"));
  dotLayout = makeCheckable(addMenuAction(view, makeMessage("Lay out with Graphviz dot"), "D"));
  view->addSeparator();
  zoomIn = addMenuAction(view, makeMessage("Zoom in"), "+; =; Ctrl++; Ctrl+=");
  zoomOut = addMenuAction(view, makeMessage("Zoom out"), "-; Ctrl+-");
  actualSize = addMenuAction(view, makeMessage("Actual size"), "0; Ctrl+0");
  zoomToFit = addMenuAction(view, makeMessage("Fit to window"), "F", "fit");
  view->addSeparator();
  panelsMenu = view->addMenu(formatMessage(makeMessage("Panels")));

  QMenu* passMenu = window.menuBar()->addMenu(formatMessage(makeMessage("&Pass")));
  runPass = addMenuAction(passMenu, makeMessage("Run pass…"), "R", "run");
  runLowering = addMenuAction(passMenu, makeMessage("Lower for Ascend…"), "G", "lower");
  lowerWithoutPass = addMenuAction(passMenu, makeMessage("Lower again without this pass"), "Shift+G");
  compareLowerings = addMenuAction(passMenu, makeMessage("Compare with the first lowering"), "Ctrl+G");
  discardWhatIfs = addMenuAction(passMenu, makeMessage("Discard all what-if steps"), "Ctrl+Shift+G");
  passMenu->addSeparator();
  nextMatch = addMenuAction(passMenu, makeMessage("Next match"), ".; F10");
  previousMatch = addMenuAction(passMenu, makeMessage("Previous match"), ",; Shift+F10");
  allMatches = addMenuAction(passMenu, makeMessage("Show all matches"), "M");

  QMenu* simulateMenu = window.menuBar()->addMenu(formatMessage(makeMessage("&Simulate")));
  simulate = addMenuAction(simulateMenu, makeMessage("Simulate"), "S; F9", "chip");
  runToNode = addMenuAction(simulateMenu, makeMessage("Run to this node"), "Shift+S; Shift+F9");
  nextKernel = addMenuAction(simulateMenu, makeMessage("Step"), "F8");
  previousKernel = addMenuAction(simulateMenu, makeMessage("Step back"), "Shift+F8");
  breakOnOverflow = makeCheckable(addMenuAction(simulateMenu, makeMessage("Break on overflow"), "B"), true);
  simulateMenu->addSeparator();
  inputsMenu = simulateMenu->addMenu(formatMessage(makeMessage("Inputs")));
  addInputFiles = addMenuAction(inputsMenu, makeMessage("Add files…"), "I");
  addInputDirectory = addMenuAction(inputsMenu, makeMessage("Add a directory…"), "Shift+I");
  setSeed = addMenuAction(inputsMenu, makeMessage("Seed for generated inputs…"), "Ctrl+I");
  whatIfMenu = simulateMenu->addMenu(formatMessage(makeMessage("What if")));
  toggleFloat32 = addMenuAction(whatIfMenu, makeMessage("This node in float32"), "W");
  setLossScale = addMenuAction(whatIfMenu, makeMessage("Set the loss scale…"), "L");
  findLossScale = addMenuAction(whatIfMenu, makeMessage("Find the largest loss scale"), "Shift+L");
  editInput = addMenuAction(whatIfMenu, makeMessage("Set an input…"), "Shift+W");
  resetSimulationOptions = addMenuAction(simulateMenu, makeMessage("Reset inputs and what-ifs"), "Ctrl+Shift+W");
  saveTensor = addMenuAction(simulateMenu, makeMessage("Save the tensor…"), "Ctrl+Shift+S");
  QMenu* dumpMenu = simulateMenu->addMenu(formatMessage(makeMessage("Tensor dump")));
  attachDump = addMenuAction(dumpMenu, makeMessage("Attach a device's dump…"), "Ctrl+T");
  compareWithDevice = addMenuAction(dumpMenu, makeMessage("Compare the device with the simulator"), "Shift+T");
  inputsFromDump = addMenuAction(dumpMenu, makeMessage("Simulate on the dump's inputs"), "Ctrl+Shift+T");

  QMenu* analyzeMenu = window.menuBar()->addMenu(formatMessage(makeMessage("&Analyze")));
  bisect = addMenuAction(analyzeMenu, makeMessage("Bisect numerical changes"), "Shift+B");
  compareWithDirectory = addMenuAction(analyzeMenu, makeMessage("Compare with another run…"), "Ctrl+D");
  compareWithArchive = addMenuAction(analyzeMenu, makeMessage("Compare with an archived run…"), "Ctrl+Shift+D");
  findInAllSteps = addMenuAction(analyzeMenu, makeMessage("Search all steps"), "Ctrl+Shift+F");
  showConversions = addMenuAction(analyzeMenu, makeMessage("Conversion costs"), "K");
  showCalls = addMenuAction(analyzeMenu, makeMessage("Call tree"), "T");
  showEngineFusions = addMenuAction(analyzeMenu, makeMessage("Graph Engine fusion results"), "Y");

  QMenu* nodeMenu = window.menuBar()->addMenu(formatMessage(makeMessage("&Node")));
  showNeighbors = addMenuAction(nodeMenu, makeMessage("Show neighbors or expand"), "X");
  collapseGroup = addMenuAction(nodeMenu, makeMessage("Collapse the enclosing cell"), "Z");
  showSource = addMenuAction(nodeMenu, makeMessage("Show Python source"), "V");
  focusOnNode = addMenuAction(nodeMenu, makeMessage("Focus on this node"), "O");
  copyName = addMenuAction(nodeMenu, makeMessage("Copy name"), "Ctrl+Shift+N");
  whyNotMenu = nodeMenu->addMenu(formatMessage(makeMessage("Why not")));
  whyNotMenu->setObjectName("whyNotMenu");
  cancel = addMenuAction(nodeMenu, makeMessage("Cancel or deselect"), "Esc");

  QMenu* helpMenu = window.menuBar()->addMenu(formatMessage(makeMessage("&Help")));
  commandPalette = addMenuAction(helpMenu, makeMessage("Commands and shortcuts…"), "Ctrl+K; Ctrl+Shift+P; F1");
  about = addMenuAction(helpMenu, makeMessage("About PassLens"), "Shift+F1");

  runDependentActions = {reload, saveProject, exportImage, copyImage, saveReport};
  for (const QMenu* menu :
       {goMenu, view, passMenu, simulateMenu, inputsMenu, whatIfMenu, dumpMenu, analyzeMenu, nodeMenu})
    runDependentActions << menu->actions();
  runDependentActions.removeOne(cancel);
  createToolBar(window);
}
// NOLINTEND(cppcoreguidelines-prefer-member-initializer)

void Actions::createToolBar(QMainWindow& window) {
  QToolBar* toolBar = window.addToolBar(formatMessage(makeMessage("Tool bar")));
  toolBar->setObjectName("toolBar");
  toolBar->setMovable(false);
  toolBar->setIconSize({16, 16});
  toolBar->toggleViewAction()->setVisible(false);
  const auto addLabeledAction = [toolBar](QAction* action, const Message& label) {
    action->setIconText(formatMessage(label));
    toolBar->addAction(action);
    qobject_cast<QToolButton*>(toolBar->widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  };

  addLabeledAction(openDirectory, makeMessage("Open"));
  toolBar->addSeparator();
  toolBar->addActions({back, forward});
  toolBar->addSeparator();
  toolBar->addActions({firstStep, previousStep, nextStep, lastStep, changedOnly});
  toolBar->addSeparator();
  toolBar->addActions({mergedView, sideBySideView, textView});
  toolBar->addSeparator();
  toolBar->addActions({showChanges, showEntireGraph});
  toolBar->addSeparator();
  addLabeledAction(runPass, makeMessage("Run pass"));
  addLabeledAction(runLowering, makeMessage("Lower"));
  addLabeledAction(simulate, makeMessage("Simulate"));
  addLabeledAction(exportImage, makeMessage("Export"));

  auto* spacer = new QWidget;
  spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  toolBar->addWidget(spacer);
  searchBox = new QLineEdit;
  searchBox->setObjectName("search");
  searchBox->setPlaceholderText(formatMessage(makeMessage("Search nodes")));
  searchBox->setAccessibleName(searchBox->placeholderText());
  searchBox->setClearButtonEnabled(true);
  searchBox->setFocusPolicy(Qt::ClickFocus);
  searchBox->setMaximumWidth(320);
  searchBox->addAction(loadIcon("search"), QLineEdit::LeadingPosition);
  runDependentActions << toolBar->addWidget(searchBox);
}

}  // namespace passlens
