#include "app/platform/autosave.h"

#include <QDir>
#include <QLockFile>
#include <QSettings>
#include <QStandardPaths>

#include "app/platform/output_files.h"
#include "core/io/file.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;

QString computeRunKey(const fs::path& runPath) {
  std::error_code errorCode;
  return QString::number(computeFingerprint(weakly_canonical(absolute(runPath, errorCode) / "", errorCode).string()),
                         16);
}

/// Each run has a file of its own, because `QSettings` in Qt 6.4 truncates its file when the disk is full.
QString getStatePath(const fs::path& runPath) {
  return QDir(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation))
      .filePath("passlens/runs/" + computeRunKey(runPath) + kProjectExtension);
}

}  // namespace

Project loadAutosavedProject(const fs::path& runPath) {
  const std::string path = getStatePath(runPath).toStdString();
  Project project = runWithFileContext(path, [&] {
    if (std::error_code errorCode; fs::exists(path, errorCode)) return parseProject(FileBuffer().readFile(path), "/");
    // Release 0.1.0 stored the same text in the settings.
    const std::string text = QSettings().value("work/" + computeRunKey(runPath)).toString().toStdString();
    try {
      return parseProject(text, "/");
    } catch (const Error&) {
      return Project();
    }
  });
  project.paths = {runPath};
  return project;
}

void autosaveProject(const Project& project, std::span<const Bookmark> baseBookmarks) {
  if (project.paths.size() != 1) return;
  const QString path = getStatePath(project.paths.front());
  OutputFiles files({});
  files.addDirectory(fs::path(path.toStdString()).parent_path());
  QLockFile lock(path + ".lock");
  lock.lock();  // If no lock file can be created, the write below fails with the cause.

  Project stored = loadAutosavedProject(project.paths.front());
  stored.position = project.position;
  std::erase_if(stored.bookmarks, [&](const Bookmark& bookmark) {
    return std::ranges::contains(baseBookmarks, bookmark) && !std::ranges::contains(project.bookmarks, bookmark);
  });
  for (const Bookmark& bookmark : project.bookmarks) {
    if (!std::ranges::contains(baseBookmarks, bookmark) && !std::ranges::contains(stored.bookmarks, bookmark))
      stored.bookmarks.push_back(bookmark);
  }
  files.addFile(path.toStdString(), {serializeProject(stored, "/")});
  files.commit();
}

}  // namespace passlens
