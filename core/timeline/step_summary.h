// Summarizes a run: the change counts and diagnostics of each step.
#pragma once

#include <functional>
#include <stop_token>

#include "core/diff/diff.h"
#include "core/timeline/run.h"

namespace passlens {

struct StepSummary {
  bool isReadable = false;
  StepId baseline;  ///< See `Run::findBaseline`. A step without a baseline has no changes.
  size_t callCount = 0;
  ChangeCounts changes;
  std::vector<Diagnostic> diagnostics;

  /// Returns true if the step belongs in a list of changed steps. Steps with diagnostics are included, so that the
  /// filter does not hide corrupt files.
  [[nodiscard]] bool hasChangesOrDiagnostics() const {
    return changes.getLevel() != ChangeLevel::None || !diagnostics.empty();
  }
};

/// Calls `function` from several threads for each group of `steps` whose files have equal content. Backend steps come
/// first, because users inspect them most often.
void forEachContentGroup(const Run& run, std::span<const StepId> steps,
                         const std::function<void(std::span<const StepId>)>& function,
                         const std::stop_token& stop = {});

/// Calls `report` once for each recorded step, from several threads. Cached summaries are reported first. The others
/// are computed after the graphs of `priorityStep` have been loaded.
void summarizeSteps(const Run& run, const std::function<void(StepId, StepSummary)>& report,
                    const std::stop_token& stop = {}, StepId priorityStep = {});

IndexedVector<StepId, StepSummary> summarizeSteps(const Run& run);

}  // namespace passlens
