// The window's actions, with their shortcuts, menus and tool bar. The window connects them to their handlers.
#pragma once

#include <array>

#include <QAction>

class QLineEdit;
class QMainWindow;
class QMenu;

namespace passlens {

struct Actions {
  /// Creates the actions, the menus and the tool bar of `window`, which owns them.
  explicit Actions(QMainWindow& window);

  QAction* openDirectory;
  QAction* openFiles;
  QAction* reload;
  QAction* saveProject;
  QAction* exportImage;
  QAction* copyImage;
  QAction* saveReport;
  QAction* quit;

  QAction* back;
  QAction* forward;
  QAction* firstStep;
  QAction* previousStep;
  QAction* nextStep;
  QAction* lastStep;
  QAction* changedOnly;
  QAction* previousRewrite;
  QAction* nextRewrite;
  QAction* previousPattern;
  QAction* nextPattern;
  QAction* allChanges;
  QAction* find;
  QAction* findNext;
  QAction* findPrevious;
  QAction* bookmark;

  QAction* mergedView;
  QAction* sideBySideView;
  QAction* textView;
  QAction* showChanges;
  QAction* showEntireGraph;
  QAction* showForwardOnly;
  QAction* showBackwardOnly;
  QAction* showOptimizerOnly;
  QAction* collapseGroups;
  QAction* resetGroupStates;
  QAction* stubLongEdges;
  QAction* moreContext;
  QAction* lessContext;
  QAction* showAllNodes;
  QAction* dotLayout;
  QAction* zoomIn;
  QAction* zoomOut;
  QAction* actualSize;
  QAction* zoomToFit;

  QAction* runPass;
  QAction* runLowering;
  QAction* lowerWithoutPass;
  QAction* compareLowerings;
  QAction* discardWhatIfs;
  QAction* nextMatch;
  QAction* previousMatch;
  QAction* allMatches;

  QAction* simulate;
  QAction* runToNode;
  QAction* nextKernel;
  QAction* previousKernel;
  QAction* breakOnOverflow;
  QAction* addInputFiles;
  QAction* addInputDirectory;
  QAction* setSeed;
  QAction* toggleFloat32;
  QAction* setLossScale;
  QAction* editInput;
  QAction* findLossScale;
  QAction* resetSimulationOptions;
  QAction* saveTensor;
  QAction* attachDump;
  QAction* compareWithDevice;
  QAction* inputsFromDump;

  QAction* bisect;
  QAction* compareWithDirectory;
  QAction* compareWithArchive;
  QAction* findInAllSteps;
  QAction* showConversions;
  QAction* showCalls;
  QAction* showEngineFusions;
  QAction* showSource;

  QAction* collapseGroup;
  QAction* showNeighbors;
  QAction* focusOnNode;
  QAction* copyName;
  QAction* cancel;
  QAction* commandPalette;
  QAction* about;

  QMenu* recentMenu;
  QMenu* examplesMenu;
  QMenu* viewMenu;
  QMenu* whyNotMenu;
  QMenu* inputsMenu;
  QMenu* whatIfMenu;
  QMenu* panelsMenu;
  QMenu* preferencesMenu;
  QLineEdit* searchBox;

  /// The actions that are disabled until a run is open.
  QList<QAction*> runDependentActions;

 private:
  void createToolBar(QMainWindow& window);
};

}  // namespace passlens
