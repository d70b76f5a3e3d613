// Rejects output paths that would overwrite an input or modify a dump directory.
#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "core/timeline/run.h"

namespace passlens {

/// Everything that a command or a window reads.
struct InputSet {
  std::vector<Run> runs;
  std::vector<std::filesystem::path> paths;  ///< Tensor files, directories of tensor files, and tensor dumps.
};

class InputGuard {
 public:
  explicit InputGuard(const InputSet& inputs);

  /// Throws an `Error` that names `path` if it is an input under any name, an existing step of the dump that an input
  /// file belongs to, or inside a dump directory. A directory above a dump directory is writable.
  void checkOutputPath(const std::filesystem::path& path) const;

 private:
  void addRun(const Run& run);
  void addPath(const std::filesystem::path& path);
  void addFile(const std::filesystem::path& path);

  std::set<std::pair<uint64_t, uint64_t>> fileIds_;  ///< Device and inode numbers.
  std::set<std::filesystem::path> dumpDirectories_;
  /// The directories of steps that were opened as single files. These may be copies in a working directory, so only
  /// the other steps in them are protected.
  std::set<std::filesystem::path> stepDirectories_;
};

/// Returns the absolute path of the file that a write to `path` reaches, following even a dangling symbolic link.
std::filesystem::path resolveOutputPath(const std::filesystem::path& path);

}  // namespace passlens
