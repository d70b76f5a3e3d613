#include "app/platform/directories.h"

#include <QCoreApplication>
#include <QDir>
#include <QStandardPaths>

namespace passlens {

std::filesystem::path getCacheDirectory() {
  return QDir(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation)).filesystemPath() / "passlens";
}

std::filesystem::path getExamplesDirectory() {
  return QDir(QCoreApplication::applicationDirPath()).filesystemPath().parent_path() / "share" / "passlens" /
         "examples";
}

}  // namespace passlens
