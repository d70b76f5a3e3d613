// Measures the effect of changed pipeline options on the lowered graph.
#pragma once

#include <optional>

#include "app/analysis/passes/lowering.h"

namespace passlens {

/// Lowers `origin` with the default options, and compares the result with the final graph of `branch`, which must be
/// the lowering of `origin` with `options`. Returns `std::nullopt` if `options` are the defaults.
std::optional<Comparison> compareWithDefaultPipeline(const StepRef& origin, const PipelineOptions& options,
                                                     const WhatIfBranch& branch);

}  // namespace passlens
