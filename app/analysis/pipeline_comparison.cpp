#include "app/analysis/pipeline_comparison.h"

namespace passlens {

std::optional<Comparison> compareWithDefaultPipeline(const StepRef& origin, const PipelineOptions& options,
                                                     const WhatIfBranch& branch) {
  const PipelineOptions defaultOptions = options.makeDefaultOptions();
  if (options == defaultOptions) return std::nullopt;
  return std::make_optional<Comparison>(
      Diff(lowerGraph(origin, defaultOptions).runs.back()->getOutputGraph(), branch.runs.back()->getOutputGraph()));
}

}  // namespace passlens
