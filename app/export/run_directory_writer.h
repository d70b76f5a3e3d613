// Writes an input graph and the outputs of passes to a directory that can be opened as a run.
#pragma once

#include <filesystem>

#include "app/analysis/passes/lowering.h"
#include "app/platform/output_files.h"

namespace passlens {

class RunDirectoryWriter {
 public:
  /// Stages in `files` the creation of `directory`, or the removal of the run that `apply` last wrote there. Throws an
  /// `Error` if `directory` contains any other graph.
  RunDirectoryWriter(std::filesystem::path directory, OutputFiles& files);

  /// Stages `graph`, and its weights that have values in `weights/`. Returns the name of the graph file.
  [[nodiscard]] std::string writeInput(const Graph& graph) const;
  /// Stages the output graph of each pass of `branch`. Returns the file names.
  [[nodiscard]] std::vector<std::string> writeSteps(const WhatIfBranch& branch) const;

 private:
  std::filesystem::path directory_;
  OutputFiles* files_;
};

}  // namespace passlens
