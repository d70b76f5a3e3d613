// Saves and restores the project, both to a named file and automatically.
#pragma once

#include <QObject>

#include "app/gui/sessions/bookmark_session.h"
#include "app/gui/sessions/comparison_session.h"
#include "app/gui/sessions/device_session.h"
#include "app/gui/sessions/run_session.h"
#include "app/gui/window/actions.h"
#include "app/gui/window/docks.h"
#include "app/platform/input_guard.h"

namespace passlens {

class ProjectController : public QObject {
  Q_OBJECT

 public:
  struct Dependencies {
    RunSession* runs;
    StepSession* steps;
    SimulationSession* simulation;
    const DeviceSession* device;
    const ComparisonSession* comparisons;
    BookmarkSession* bookmarks;
  };

  ProjectController(QWidget& window, const Actions& actions, Docks& docks, const Dependencies& dependencies);

  /// Returns the current state as a project. A run must be open.
  [[nodiscard]] Project makeProject() const;
  /// Returns everything that the window reads. A run must be open.
  [[nodiscard]] InputSet collectInputs() const;
  void saveProject(const std::filesystem::path& file);
  /// Stores the position and the bookmarks, to be restored when the run is next opened.
  void autosaveCurrentState();

 Q_SIGNALS:
  void finished(const QString& statusMessage);
  void failed(const passlens::Diagnostic& diagnostic);

 private:
  void promptAndSaveProject(QWidget& window);

  Dependencies dependencies_;
  std::filesystem::path projectFile_;
  std::vector<Bookmark> storedBookmarks_;  ///< The bookmarks of this window when they were last loaded or stored.
  bool isRestorePending_ = false;
};

}  // namespace passlens
