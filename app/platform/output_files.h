// Writes all output files. Every write is checked, and no file is replaced until all have been written.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <string_view>
#include <vector>

#include "app/platform/input_guard.h"
#include "core/support/exit_cleanup.h"

class QIODevice;

namespace passlens {

/// A transaction on the file system. Without `commit`, it is rolled back. Every method throws an `Error` that names
/// the failing path. `addFile` may be called from several threads.
class OutputFiles {
 public:
  explicit OutputFiles(const InputSet& inputs);
  ~OutputFiles();
  OutputFiles(const OutputFiles&) = delete;
  OutputFiles(OutputFiles&&) = delete;
  OutputFiles& operator=(const OutputFiles&) = delete;
  OutputFiles& operator=(OutputFiles&&) = delete;

  /// Creates the directory `path` and its missing ancestors.
  void addDirectory(const std::filesystem::path& path);
  /// Stages the bytes that `write` produces as the content of `path`. `write` need not check the device for errors.
  void addFile(const std::filesystem::path& path, const std::function<void(QIODevice&)>& write);
  void addFile(const std::filesystem::path& path, std::initializer_list<std::string_view> chunks);
  /// Stages the removal of `path`, unless `addFile` replaces it.
  void removeFile(const std::filesystem::path& path);
  /// Replaces each file atomically, keeping its permissions and any symbolic link to it.
  void commit();

 private:
  struct StagedFile {
    std::filesystem::path temporaryPath;
    std::filesystem::path targetPath;
  };

  /// Returns a new path on the file system of `targetPath`, which `commit` renames to `targetPath`.
  std::filesystem::path stageFile(const std::filesystem::path& targetPath);

  InputGuard guard_;
  std::string stagingName_;
  std::mutex mutex_;
  std::map<std::filesystem::path, ExitCleanup> stagingDirectories_;  ///< One inside each directory that is written.
  std::vector<StagedFile> stagedFiles_;
  std::set<std::filesystem::path> obsoleteFiles_;
  std::vector<std::filesystem::path> createdDirectories_;
};

}  // namespace passlens
