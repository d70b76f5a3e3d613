// A run together with the what-if branches that the user has appended to it.
#pragma once

#include "app/analysis/passes/lowering.h"
#include "core/timeline/step_summary.h"

namespace passlens {

/// The parameters of a what-if branch. The origin step is identified by file name, so the request stays valid when the
/// directory changes.
struct WhatIfRequest {
  std::string originFile;
  std::string pass;  ///< Empty for the entire Ascend pipeline.
  PipelineOptions pipelineOptions;

  bool operator==(const WhatIfRequest&) const = default;
};

struct BranchedRun {
  Run run;
  std::vector<WhatIfRequest> whatIfs;
  std::map<StepId, PipelineStage> stages;  ///< The stage of each step that a lowering produced.
  std::map<StepId, StepSummary> summaries;
  /// Requests that could not be restored because their origin step is missing or has changed. They are retried on the
  /// next restore.
  std::vector<std::pair<WhatIfRequest, Diagnostic>> pendingWhatIfs;

  /// Runs `whatIf` and appends its steps to `run`. On failure, throws an `Error` and leaves the object unchanged.
  void addWhatIf(const WhatIfRequest& whatIf, const std::stop_token& stop = {});
  /// Adds each of `savedWhatIfs`. Those that fail are appended to `pendingWhatIfs`.
  void restoreWhatIfs(std::span<const WhatIfRequest> savedWhatIfs, const std::stop_token& stop = {});
  [[nodiscard]] std::vector<WhatIfRequest> getAllWhatIfs() const;

  /// If `step` belongs to a repeated lowering of a graph, returns the same stage of the first lowering; otherwise
  /// `std::nullopt`.
  [[nodiscard]] std::optional<StepRef> findOriginalStage(StepId step) const;
};

}  // namespace passlens
