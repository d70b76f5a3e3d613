#include "passes/lite/conv_split_plan.h"

#include <ranges>

namespace passlens {
namespace {

int64_t computeFirstSliceSize(int64_t size, SplitRates rates) {
  return ((rates[0] * size) + rates[0] + rates[1] - 1) / (rates[0] + rates[1]);
}

}  // namespace

int64_t SplitPlan::computeBoundary(int64_t size) const { return computeFirstSliceSize(size, ratio); }

ChainAxis::ChainAxis(std::span<const Window> unpaddedWindows, int64_t input) : inputSize(input), outputSize(input) {
  for (const Window& window : unpaddedWindows)
    outputSize = windows.emplace_back(window.applySamePadding(outputSize)).computeOutputSize(outputSize);
}

SplitPlan computeExactSplitPlan(const ChainAxis& axis, SplitRates rates) {
  int64_t firstEnd = computeFirstSliceSize(axis.outputSize, rates);
  int64_t secondStart = firstEnd;
  for (const Window& window : axis.windows | std::views::reverse) {
    firstEnd = (window.stride * (firstEnd - 1)) + window.getEffectiveKernelSize() - window.padBefore;
    secondStart = (window.stride * secondStart) - window.padBefore;
  }
  return {{firstEnd, axis.inputSize - firstEnd}, firstEnd - secondStart};
}

SplitPlan computeLiteSplitPlan(const ChainAxis& axis, SplitRates rates) {
  int64_t firstSize = computeFirstSliceSize(axis.outputSize, rates);
  int64_t secondSize = axis.outputSize - firstSize;
  int64_t readRowCount = axis.outputSize;
  for (const Window& window : axis.windows | std::views::reverse) {
    const auto computeInputRowCount = [&window](int64_t outputRowCount) {
      return (window.stride * (outputRowCount - 1)) + window.kernelSize;
    };
    firstSize = computeInputRowCount(firstSize) - window.padBefore;
    secondSize = computeInputRowCount(secondSize) - window.padAfter;
    readRowCount = computeInputRowCount(readRowCount) - window.padBefore - window.padAfter;
  }
  const int64_t overlap = firstSize + secondSize - readRowCount;
  return {{firstSize, secondSize - overlap}, overlap};
}

}  // namespace passlens
