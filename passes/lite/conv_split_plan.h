// Computes how to split a chain of SAME convolutions into two overlapping slices along the height.
#pragma once

#include <array>
#include <span>

#include "core/ops/attributes.h"

namespace passlens {

using SplitRates = std::array<int64_t, 2>;

/// The attributes of the SplitWithOverlap that feeds the two branches.
struct SplitPlan {
  std::array<int64_t, 2> ratio{};
  int64_t overlap = 0;  ///< `extend_top` of the second slice. It may be negative.

  /// Returns the offset at which the first slice ends on an axis of length `size`. The sum of `ratio` must be positive.
  [[nodiscard]] int64_t computeBoundary(int64_t size) const;
};

/// The windows of a chain along one axis, head first and with SAME padding, and the chain's input and output sizes.
struct ChainAxis {
  ChainAxis(std::span<const Window> unpaddedWindows, int64_t input);

  std::vector<Window> windows;
  int64_t inputSize;
  int64_t outputSize;
};

/// Returns the plan in which each branch reads exactly the input rows that its slice of the output needs.
SplitPlan computeExactSplitPlan(const ChainAxis& axis, SplitRates rates);

/// Returns the plan that MindSpore Lite computes. Lite ignores dilation, and assumes that the chain reads every row of
/// the input.
SplitPlan computeLiteSplitPlan(const ChainAxis& axis, SplitRates rates);

}  // namespace passlens
