// Classifies the files of a directory into graphs and other files by content, reading as little of each as possible.
#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "core/io/file.h"
#include "core/support/diagnostic.h"

namespace passlens {

struct GraphFormat;

struct GraphFile {
  std::string file;       ///< Relative to the directory, with forward slashes.
  std::string entryName;  ///< The entry graph's name; empty if the file has no header.
  const GraphFormat* format = nullptr;
  FileStamp stamp;
};

struct SkippedFile {
  std::string file;
  Message reason;
  bool isError = false;  ///< True if the file was expected to be a step, or was rejected.
  bool isArchive = false;
};

struct DirectoryListing {
  std::vector<GraphFile> graphs;
  std::vector<SkippedFile> skipped;
};

/// Returns every file in `directory` and its subdirectories, sorted by name. Throws an `Error` if `directory` cannot be
/// read.
DirectoryListing listDirectory(const std::filesystem::path& directory, const std::stop_token& stop = {});

/// Returns the directory of the process that wrote `file`. Per-pass files are in a subdirectory of it and share its
/// dump counter.
std::string getProcessDirectory(const std::string& file);

}  // namespace passlens
