#include "app/gui/window/project_controller.h"

#include <QAction>
#include <QFileDialog>
#include <QInputDialog>

#include "app/gui/panels/bookmarks_panel.h"
#include "app/platform/autosave.h"
#include "app/platform/output_files.h"
#include "app/text/formatting.h"

namespace passlens {

ProjectController::ProjectController(QWidget& window, const Actions& actions, Docks& docks,
                                     const Dependencies& dependencies)
    : QObject(&window), dependencies_(dependencies) {
  auto* bookmarksPanel = new BookmarksPanel(*dependencies.runs, *dependencies.steps, *dependencies.bookmarks);
  docks.addPanel(dock_id::kBookmarks, makeMessage("Bookmarks"), bookmarksPanel, Docks::DockArea::BottomTabs,
                 "Ctrl+Shift+B");
  connect(dependencies.bookmarks, &BookmarkSession::edited, this, &ProjectController::autosaveCurrentState);
  connect(actions.bookmark, &QAction::triggered, this, [this, &window, &docks, bookmarksPanel] {
    bool isAccepted = false;
    const QString note = QInputDialog::getText(&window, formatMessage(makeMessage("Bookmark")),
                                               formatMessage(makeMessage("Note (optional)")), QLineEdit::Normal,
                                               dependencies_.bookmarks->getCurrentNote(), &isAccepted);
    if (!isAccepted) return;
    dependencies_.bookmarks->setCurrentBookmark(note);
    docks.raisePanel(bookmarksPanel);
  });
  connect(actions.saveProject, &QAction::triggered, this, [this, &window] { promptAndSaveProject(window); });
  connect(actions.reload, &QAction::triggered, this, [this] { dependencies_.runs->openProject(makeProject()); });
  connect(actions.discardWhatIfs, &QAction::triggered, this, [this] {
    Project projectWithoutWhatIfs = makeProject();
    projectWithoutWhatIfs.whatIfs.clear();
    dependencies_.runs->openProject(projectWithoutWhatIfs);
  });

  connect(dependencies.runs, &RunSession::aboutToOpen, this, &ProjectController::autosaveCurrentState);
  connect(dependencies.runs, &RunSession::opened, this, [this, &docks, bookmarksPanel] {
    const Project& openedProject = dependencies_.runs->getOpenedProject();
    projectFile_ = dependencies_.runs->getProjectFile();
    storedBookmarks_ = openedProject.bookmarks;
    isRestorePending_ = true;
    if (openedProject.bookmarks.empty()) return;
    // The tab of a restored run comparison stays in front.
    if (openedProject.comparisonPath.empty()) {
      docks.raisePanel(bookmarksPanel);
    } else {
      Docks::getDockWidget(bookmarksPanel)->show();
    }
  });
  connect(dependencies.steps, &StepSession::viewStateChanged, this, [this] {
    if (dependencies_.steps->getViewState() != nullptr && std::exchange(isRestorePending_, false))
      dependencies_.simulation->setOptions(dependencies_.runs->getOpenedProject().simulationOptions);
  });
}

Project ProjectController::makeProject() const {
  const bool isDumpInRunDirectory = dependencies_.device->getDumpPath() == dependencies_.runs->getRun()->getDirectory();
  return {.paths = dependencies_.runs->getPaths(),
          .comparisonPath = dependencies_.comparisons->getOtherRunPath(),
          .tensorDumpPath = isDumpInRunDirectory ? "" : dependencies_.device->getDumpPath(),
          .position = dependencies_.steps->getPosition(),
          .whatIfs = dependencies_.runs->getBranchedRun()->getAllWhatIfs(),
          .simulationOptions = isRestorePending_ ? dependencies_.runs->getOpenedProject().simulationOptions
                                                 : dependencies_.simulation->getOptions(),
          .bookmarks = dependencies_.bookmarks->getBookmarks()};
}

InputSet ProjectController::collectInputs() const {
  InputSet inputs{.runs = {*dependencies_.runs->getRun()}, .paths = dependencies_.simulation->getOptions().inputs};
  if (const auto& comparison = dependencies_.comparisons->getComparison())
    inputs.runs.push_back(comparison->runs.before);
  if (!dependencies_.device->getDumpPath().empty()) inputs.paths.push_back(dependencies_.device->getDumpPath());
  return inputs;
}

void ProjectController::autosaveCurrentState() {
  if (dependencies_.runs->getRun() == nullptr) return;
  try {
    autosaveProject(makeProject(), storedBookmarks_);
    storedBookmarks_ = dependencies_.bookmarks->getBookmarks();
  } catch (const std::exception& exception) {
    // Report only unsaved bookmarks: with a read-only home directory, storing the position fails on every open.
    if (storedBookmarks_ != dependencies_.bookmarks->getBookmarks()) Q_EMIT failed(makeDiagnostic(exception));
  }
}

void ProjectController::promptAndSaveProject(QWidget& window) {
  // Default to the home directory: the working directory is often the dump directory, which PassLens must not suggest
  // writing to.
  QFileDialog dialog(
      &window, formatMessage(makeMessage("Save the work")),
      projectFile_.empty() ? QDir::home().filePath("work.passlens") : QString::fromStdString(projectFile_.string()),
      "PassLens (*.passlens)");
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(kProjectExtension);
  if (dialog.exec() != QDialog::Accepted) return;
  // A `QString` cannot represent a path that is not UTF-8.
  const QString selectedPath = dialog.selectedFiles().value(0);
  const bool isSameFile =
      !projectFile_.empty() &&
      selectedPath == QString::fromStdString(std::filesystem::absolute(projectFile_).lexically_normal());
  saveProject(isSameFile ? projectFile_ : std::filesystem::path(selectedPath.toStdString()));
}

void ProjectController::saveProject(const std::filesystem::path& file) try {
  OutputFiles files(collectInputs());
  files.addFile(file, {serializeProject(makeProject(), std::filesystem::absolute(file).parent_path())});
  files.commit();
  projectFile_ = file;
  Q_EMIT finished(formatMessage(makeMessage("Saved %1", file.string())));
} catch (const std::exception& exception) {
  Q_EMIT failed(makeDiagnostic(exception));
}

}  // namespace passlens
