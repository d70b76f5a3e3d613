// The steps of a run and their predecessor relation. They form a tree, not a sequence: a process may compile several
// times, a compilation has several kernel graphs, and side dumps show inner graphs.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/support/index.h"
#include "core/timeline/directory_listing.h"

namespace passlens {

using StepId = Index<struct StepTag>;
using SectionId = Index<struct SectionTag>;

struct Step {
  std::string name;
  std::string manager;
  std::string file;  ///< Relative to the run's directory.
  /// The step whose graph is the input of this step's pass. Invalid for the first step of a branch.
  StepId predecessor;
  SectionId section;
  FileStamp stamp;  ///< The file's stamp when the run was opened.
};

/// Steps that are presented as one list.
struct Section {
  enum class Kind : uint8_t { FrontEnd, Backend, SideDumps, Files, GraphEngine, WhatIf };

  Kind kind = Kind::Files;
  std::string directory;      ///< The directory of the writing process, such as `rank_3`, relative to the run.
  int generation = 0;         ///< The number of later runs that wrote to the directory.
  int compilationIndex = 0;   ///< Zero-based, within the directory.
  std::string kernelGraphId;  ///< The id of a backend section's graph.
  std::vector<StepId> steps;
};

struct Timeline {
  IndexedVector<StepId, Step> steps;  ///< Sorted by directory, then by dump counter. A predecessor precedes its step.
  IndexedVector<SectionId, Section> sections;
  std::vector<SkippedFile> skipped;

  [[nodiscard]] std::vector<StepId> getAllSteps() const {
    std::vector<StepId> stepIds(steps.size());
    std::ranges::copy(steps.getIds(), stepIds.begin());
    return stepIds;
  }
};

/// Returns `timeline` with the in-memory `step` appended. The step extends the what-if branch that ends at its
/// predecessor, or starts a new branch.
Timeline appendWhatIfStep(Timeline timeline, Step step);

/// Returns the timeline inferred from the file names and headers in `listing`.
Timeline buildTimeline(DirectoryListing listing);

/// Returns a timeline in which each of `files` is the successor of the previous one.
Timeline makeLinearTimeline(const std::vector<std::filesystem::path>& files);

}  // namespace passlens
