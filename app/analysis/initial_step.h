// Selects the step to show when a run is opened.
#pragma once

#include <optional>

#include "core/timeline/step_summary.h"

namespace passlens {

/// A step's element is `std::nullopt` until it has been summarized.
using PartialSummaries = IndexedVector<StepId, std::optional<StepSummary>>;

/// Returns the failed compilation step if there is one. Otherwise returns the first backend pass that replaced a
/// kernel, which gives a small and informative diagram, or the closest alternative. Returns an invalid id while the
/// choice depends on a step that has no summary yet.
StepId selectInitialStep(const Timeline& timeline, const PartialSummaries& summaries);

/// Returns instructions for enabling per-pass dumps if the run has a backend section without any. Otherwise returns an
/// empty message.
Message getDumpLevelHint(const Timeline& timeline);

/// Returns the backend pass with the largest change in file size, or an invalid id for a run of at most 1 GiB. Avoids
/// the second that summarizing a multi-gigabyte run takes.
StepId selectInitialStepBySize(const Timeline& timeline);

}  // namespace passlens
