// Aligns the passes of two runs and compares their diff pattern counts.
#pragma once

#include <stop_token>

#include "app/analysis/compared_step.h"

namespace passlens {

struct AlignedPass {
  struct PatternCount {
    Message pattern;
    Sides<size_t> occurrenceCounts{};
  };

  Sides<StepId> steps;  ///< Invalid for a run that does not have the pass.
  std::string name;
  std::vector<PatternCount> counts;
  /// True if the pattern counts differ. The first step of a compilation has no predecessor, so its graphs are compared
  /// directly.
  bool differs = false;
};

struct RunComparison {
  Sides<Run> runs;
  /// In the first run's order, with passes found only in the second run inserted at their relative positions.
  std::vector<AlignedPass> passes;

  /// Returns the first pass that differs, or null if the runs match.
  [[nodiscard]] const AlignedPass* findFirstDivergence() const;
};

/// Compares `runs` pass by pass. A non-empty `passFilter` selects passes by name or pass manager. Throws an `Error` if
/// one of its names matches nothing.
RunComparison compareRuns(const Sides<Run>& runs, const std::vector<std::string>& passFilter = {},
                          const std::stop_token& stop = {});

}  // namespace passlens
