// Maps a node to the user's Python code: selects its call stack and locates the source files on this machine.
#pragma once

#include <filesystem>
#include <optional>

#include "app/analysis/compared_step.h"

namespace passlens {

/// Selects the best call stack among those of a node and its origins. The first stack that reaches user code is final.
class SourceSearch {
 public:
  SourceSearch(StepRef stepRef, NodeId node);

  /// Considers the call stacks of `node` in `step`. Candidates must be added newest first.
  void addCandidate(StepId step, NodeId node);
  std::pair<std::shared_ptr<const CallStacks>, StepId> takeBestSource() &&;

 private:
  StepRef stepRef_;
  std::shared_ptr<const CallStacks> source_;
  StepId step_;
  std::string scope_;  ///< The scope of the oldest candidate that has one.
  StepId finalStep_;
};

/// Maps the path prefix `from` in a dump to the local prefix `to`.
struct PathMapping {
  std::string from;
  std::string to;

  /// Derives a mapping from two paths of the same file by removing their common trailing components.
  static PathMapping fromPaths(const std::string& dumpedPath, const std::string& localPath);
};

/// Returns the local path of `file` after applying `mappings`, or `std::nullopt` if it does not exist.
std::optional<std::filesystem::path> findSourceFile(const std::string& file, std::span<const PathMapping> mappings);

}  // namespace passlens
