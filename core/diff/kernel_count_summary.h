// Summarizes a full rewrite as kernel counts per operator and per cell.
#pragma once

#include <string>
#include <vector>

#include "core/diff/diff.h"

namespace passlens {

struct KernelCountSummary {
  struct CountRow {
    std::string name;
    Sides<size_t> kernelCounts{};
  };

  /// Only rows whose counts differ between the sides, largest difference first.
  std::vector<CountRow> operators;
  std::vector<CountRow> cells;  ///< Top-level cells only. The root network has an empty name.
};

KernelCountSummary summarizeKernelCounts(const Diff& diff);

}  // namespace passlens
