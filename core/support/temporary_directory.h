// A temporary directory that only the current user can access. It is removed on destruction, or by a later process if
// this one is killed.
#pragma once

#include <filesystem>

#include "core/support/exit_cleanup.h"

namespace passlens {

class TemporaryDirectory {
 public:
  /// Creates a directory in `parent`, or in `TMPDIR` if `parent` is empty or not writable, and removes the directories
  /// that killed processes have left there. Throws an `Error` if neither is writable.
  explicit TemporaryDirectory(const std::filesystem::path& parentDirectory);
  ~TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory(TemporaryDirectory&&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(TemporaryDirectory&&) = delete;

  [[nodiscard]] const std::filesystem::path& getPath() const { return path_; }

 private:
  std::filesystem::path path_;
  ExitCleanup cleanup_{path_};
  int lockDescriptor_ = -1;
};

}  // namespace passlens
