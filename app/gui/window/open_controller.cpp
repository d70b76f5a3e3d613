#include "app/gui/window/open_controller.h"

#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QMimeData>
#include <QSettings>

#include "app/platform/directories.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

constexpr const char* kRecentKey = "recent";
constexpr int kMaxRecentCount = 10;

/// Returns the recent list. Each entry is a list of paths.
QVariantList loadRecentEntries() { return QSettings().value(kRecentKey).toList(); }

QString getStartDirectory() {
  const QVariantList recent = loadRecentEntries();
  return recent.empty() ? QDir::currentPath() : QFileInfo(recent.front().toStringList().value(0)).path();
}

/// Shortens `path` from the left, because its end distinguishes runs.
QString elidePath(QString path) {
  constexpr qsizetype kMaxLength = 72;
  if (path.startsWith(QDir::homePath() + "/")) path.replace(0, QDir::homePath().size(), "~");
  return path.size() > kMaxLength ? "…" + path.right(kMaxLength) : path;
}

}  // namespace

OpenController::OpenController(QWidget& window, const Actions& actions) : recentMenu_(actions.recentMenu) {
  connect(actions.openDirectory, &QAction::triggered, this, [this, &window] {
    const QString directory = QFileDialog::getExistingDirectory(
        &window, formatMessage(makeMessage("Open a dump directory")), getStartDirectory());
    if (!directory.isEmpty()) requestOpen({directory});
  });
  connect(actions.openFiles, &QAction::triggered, this, [this, &window] {
    requestOpen(QFileDialog::getOpenFileNames(
        &window, formatMessage(makeMessage("Open an archive, a graph file, or several to compare")),
        getStartDirectory(),
        formatMessage(makeMessage("Dumps and projects")) +
            " (*.ir *.dat *.pb *.dot *.mindir *.ms *.air *.txt *.pbtxt *.zip *.tar "
            "*.tar.* *.tgz *.7z *.rar *.gz *.bz2 *.xz *.zst *.passlens);;" +
            formatMessage(makeMessage("All files")) + " (*)"));
  });
  for (const QFileInfo& example : QDir(getExamplesDirectory()).entryInfoList(QDir::Files, QDir::Name)) {
    addOpenAction(*actions.examplesMenu, example.fileName().section(".tar", 0, 0), {example.filePath()});
  }
  populateRecentMenu();
}

void OpenController::requestOpen(const QStringList& paths) {
  std::vector<std::string> nativePaths;
  for (const QString& path : paths) nativePaths.push_back(path.toStdString());
  if (!nativePaths.empty()) Q_EMIT openRequested(nativePaths);
}

void OpenController::addOpenAction(QMenu& menu, const QString& text, const QStringList& paths) {
  menu.addAction(QString(text).replace('&', "&&"), this, [this, paths] { requestOpen(paths); });
}

void OpenController::addRecentEntry(const std::vector<std::filesystem::path>& paths) {
  QStringList entry;
  for (const std::filesystem::path& path : paths) entry << QDir::cleanPath(QFileInfo(path).absoluteFilePath());
  QVariantList recent = loadRecentEntries();
  recent.removeIf([&](const QVariant& other) { return other.toStringList() == entry; });
  recent.prepend(entry);
  QSettings().setValue(kRecentKey, recent.mid(0, kMaxRecentCount));
  populateRecentMenu();
}

void OpenController::populateRecentMenu() {
  recentMenu_->clear();
  for (const QVariant& entry : loadRecentEntries()) {
    const QStringList paths = entry.toStringList();
    addOpenAction(*recentMenu_, elidePath(paths.join(", ")), paths);
  }
  recentMenu_->setEnabled(!recentMenu_->isEmpty());
}

std::vector<std::string> OpenController::getLocalPaths(const QMimeData& mimeData) {
  std::vector<std::string> paths;
  for (const QUrl& url : mimeData.urls()) {
    if (url.isLocalFile()) paths.push_back(url.toLocalFile().toStdString());
  }
  return paths;
}

}  // namespace passlens
