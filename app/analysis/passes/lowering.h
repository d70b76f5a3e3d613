// Lowers a device-independent graph through the Ascend backend, as a branch of what-if steps.
#pragma once

#include <stop_token>

#include "app/analysis/compared_step.h"
#include "passes/ascend_v1_pipeline.h"

namespace passlens {

struct PipelineOptions {
  OptionMap passOptions;
  std::vector<std::string> skippedNames;  ///< The disabled passes, stages and pass managers.

  /// Returns the Ascend pipeline without the disabled stages. Throws an `Error` for an option or a skipped name that
  /// the pipeline does not have, or if no stage is enabled.
  [[nodiscard]] Pipeline makePipeline() const;
  /// Returns the default options for the same release.
  [[nodiscard]] PipelineOptions makeDefaultOptions() const;
  bool operator==(const PipelineOptions&) const = default;
};

/// A sequence of pass runs, the first of which ran on a step of a run.
struct WhatIfBranch {
  std::vector<PipelineStage> stages;
  std::vector<PassRunPtr> runs;

  /// Returns a reference to the last step of a copy of `origin`'s run, extended by one what-if step per pass.
  [[nodiscard]] StepRef appendToRun(const StepRef& origin) const;
};

/// Runs `pipeline`, which must not be empty, on the graph of `origin`. Throws an `Error` if that graph is not a valid
/// input of the first pass.
WhatIfBranch runPipelineOnStep(const StepRef& origin, const Pipeline& pipeline, const OptionMap& passOptions,
                               const std::stop_token& stop = {});

/// Runs the Ascend pipeline on `origin`. Throws an `Error` that names the step to use if the graph is not a valid
/// backend input.
WhatIfBranch lowerGraph(const StepRef& origin, const PipelineOptions& pipelineOptions,
                        const std::stop_token& stop = {});

/// Returns the `validate` step of the compilation that contains `step`. Returns `step` itself if it is a standalone
/// file or there is no such step. A what-if step is first replaced by its origin.
StepId findStepToLower(const Run& run, StepId step);

/// Counts, by operator, the kernels that have no row in the kernel table and therefore stayed in DefaultFormat.
std::map<std::string, size_t> countOperatorsWithoutKernelRow(const WhatIfBranch& branch);

}  // namespace passlens
