// Loads a step and compares it with another, for display by the window and the commands.
#pragma once

#include "core/diff/comparison.h"
#include "core/timeline/run.h"

namespace passlens {

/// A reference to one step of a run.
struct StepRef {
  Run run;
  StepId step;

  [[nodiscard]] const Step& getStepInfo() const { return run[step]; }
  [[nodiscard]] std::string getDisplayPath() const { return run.getDisplayPath(getStepInfo().file); }
};

struct ComparedStep {
  Sides<StepRef> stepRefs;  ///< Both are equal if a single graph is shown.
  ComparisonPtr comparison;
  std::vector<Diagnostic> diagnostics;  ///< The diagnostics of both files.

  [[nodiscard]] const Diff& getDiff() const { return comparison->diff; }
  [[nodiscard]] bool isSingleGraph() const {
    return stepRefs.before.getDisplayPath() == stepRefs.after.getDisplayPath();
  }
};

/// Diffs the graphs of `before` and `after`. Uses the exact node mapping if a built-in pass produced `after` from
/// `before`.
Diff diffSteps(const StepRef& before, const StepRef& after);

ComparedStep compareSteps(const StepRef& before, const StepRef& after);
/// Compares `stepRef` with its baseline, or with itself if it has none.
ComparedStep compareWithBaseline(const StepRef& stepRef);

using PatternCounts = std::vector<std::pair<Message, size_t>>;

/// Returns the occurrence count of each diff pattern between `stepRef` and its baseline. Throws an `Error` if the file
/// cannot be read.
PatternCounts countDiffPatterns(const StepRef& stepRef);

}  // namespace passlens
