// Computes summary statistics of a tensor and accuracy metrics between two tensors.
#pragma once

#include <array>

#include "sim/tensor/tensor.h"

namespace passlens::sim {

struct Statistics {
  /// The histogram has one bin per power of two, starting at this exponent. The first and last bins also count all
  /// values beyond them.
  static constexpr int kMinExponent = -32;
  static constexpr int kBinCount = 56;

  int64_t elementCount = 0;
  int64_t nanCount = 0;
  int64_t infinityCount = 0;
  int64_t zeroCount = 0;
  int64_t underflowCount = 0;  ///< Nonzero elements that round to zero in float16.
  int64_t overflowCount = 0;   ///< Finite elements that round to infinity in float16.
  // `min`, `max`, `mean` and `norm` cover only the finite elements, and are NaN if there are none.
  double min = 0;
  double max = 0;
  double mean = 0;
  double norm = 0;
  /// Counts the finite, nonzero elements by the exponent of their magnitude.
  std::array<int64_t, kBinCount> histogram{};
};

Statistics computeStatistics(const Tensor& tensor);

/// The accuracy metrics of Huawei's msprobe.
struct AccuracyMetrics {
  double cosineSimilarity = 1;
  double maxAbsoluteError = 0;
  double maxRelativeError = 0;
  double euclideanDistance = 0;
  double relativeEuclideanDistance = 0;
  double klDivergence = 0;  ///< Kullback-Leibler divergence, with each tensor rescaled to [0, 1].
  double rootMeanSquareError = 0;
  double meanRelativeError = 0;
  double fractionWithinOneThousandth = 1;
  double fractionWithinFiveThousandths = 1;

  /// Returns true if `cosineSimilarity` and `maxAbsoluteError` meet msprobe's thresholds.
  [[nodiscard]] bool isWithinTolerance() const;
};

/// Compares `actual` with `reference` element by element. Returns `std::nullopt` if their NaNs or infinities differ at
/// any index. Throws an `Error` if their element counts differ.
std::optional<AccuracyMetrics> computeAccuracyMetrics(const Tensor& actual, const Tensor& reference);

}  // namespace passlens::sim
