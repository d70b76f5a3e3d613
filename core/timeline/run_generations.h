// Separates the files of several runs in one directory. A script that is run again restarts its dump counter and leaves
// the files that it does not overwrite.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace passlens {

struct NumberedFile {
  uint64_t counter = 0;
  std::filesystem::file_time_type modified;
};

/// Returns, for each of `files`, the number of later runs that wrote to the same directory. Returns all zeros unless
/// the modification times and dump counters both indicate a restart, because copying a directory can reset the times.
std::vector<int> computeRunGenerations(std::span<const NumberedFile> files);

}  // namespace passlens
