#include "sim/metrics/statistics.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace passlens::sim {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
// In float16, half of the smallest subnormal rounds to zero, and half an ULP above the maximum rounds to infinity.
constexpr double kFloat16UnderflowThreshold = 0x1p-25;
constexpr double kFloat16OverflowThreshold = 65520;

void accumulateValue(Statistics& statistics, double value) {
  statistics.nanCount += std::isnan(value) ? 1 : 0;
  statistics.infinityCount += std::isinf(value) ? 1 : 0;
  if (!std::isfinite(value)) return;
  statistics.min = std::min(value, statistics.min);  // This argument order replaces the initial NaN.
  statistics.max = std::max(value, statistics.max);
  statistics.mean += value;
  statistics.norm += value * value;
  if (value == 0) {
    ++statistics.zeroCount;
    return;
  }
  statistics.underflowCount += std::abs(value) <= kFloat16UnderflowThreshold ? 1 : 0;
  statistics.overflowCount += std::abs(value) >= kFloat16OverflowThreshold ? 1 : 0;
  ++statistics.histogram[static_cast<size_t>(
      std::clamp(std::ilogb(value) - Statistics::kMinExponent, 0, Statistics::kBinCount - 1))];
}

double computeKlDivergence(const Tensor& actual, const Tensor& reference) {
  const auto makeWeightFunction = [](const Tensor& x) {
    const Statistics statistics = computeStatistics(x);
    return [&x, min = statistics.min, range = statistics.max - statistics.min](int64_t i) {
      const double scaled = range > 0 && std::isfinite(x.getElement(i)) ? (x.getElement(i) - min) / range : 0;
      return std::max<double>(scaled, std::numeric_limits<float>::epsilon());
    };
  };
  const auto p = makeWeightFunction(actual);
  const auto q = makeWeightFunction(reference);
  double pTotal = 0;
  double qTotal = 0;
  double sum = 0;
  for (int64_t i = 0; i < actual.getElementCount(); ++i) {
    pTotal += p(i);
    qTotal += q(i);
    sum += p(i) * std::log(p(i) / q(i));
  }
  return (sum / pTotal) + std::log(qTotal / pTotal);
}

}  // namespace

Statistics computeStatistics(const Tensor& tensor) {
  Statistics statistics{.elementCount = tensor.getElementCount(), .min = kNan, .max = kNan};
  tensor.visitData([&](const auto* values) {
    for (int64_t i = 0; i < statistics.elementCount; ++i) accumulateValue(statistics, static_cast<double>(values[i]));
  });
  const int64_t finiteCount = statistics.elementCount - statistics.nanCount - statistics.infinityCount;
  statistics.mean = finiteCount > 0 ? statistics.mean / static_cast<double>(finiteCount) : kNan;
  statistics.norm = finiteCount > 0 ? std::sqrt(statistics.norm) : kNan;
  return statistics;
}

bool AccuracyMetrics::isWithinTolerance() const {
  return cosineSimilarity >= 0.9 && maxAbsoluteError <= 1 && (cosineSimilarity >= 0.99 || maxAbsoluteError <= 0.001);
}

std::optional<AccuracyMetrics> computeAccuracyMetrics(const Tensor& actual, const Tensor& reference) {
  checkShapesCompatible(actual.getElementCount() == reference.getElementCount(), actual.getShape(),
                        reference.getShape());
  AccuracyMetrics metrics;
  if (actual.getElementCount() == 0) return metrics;
  double dotProduct = 0;
  double actualSquareSum = 0;
  double referenceSquareSum = 0;
  metrics.fractionWithinOneThousandth = metrics.fractionWithinFiveThousandths = 0;
  for (int64_t i = 0; i < actual.getElementCount(); ++i) {
    double a = actual.getElement(i);
    double b = reference.getElement(i);
    if (!std::isfinite(a) || !std::isfinite(b)) {
      if (a != b && !(std::isnan(a) && std::isnan(b))) return {};
      a = b = 0;
    }
    const double error = std::abs(a - b);
    const double relativeError = error / (b == 0 ? std::numeric_limits<float>::epsilon() : std::abs(b));
    dotProduct += a * b;
    actualSquareSum += a * a;
    referenceSquareSum += b * b;
    metrics.euclideanDistance += error * error;
    metrics.maxAbsoluteError = std::max(metrics.maxAbsoluteError, error);
    metrics.maxRelativeError = std::max(metrics.maxRelativeError, relativeError);
    metrics.meanRelativeError += relativeError;
    metrics.fractionWithinOneThousandth += relativeError < 0.001 ? 1 : 0;
    metrics.fractionWithinFiveThousandths += relativeError < 0.005 ? 1 : 0;
  }
  const auto elementCount = static_cast<double>(actual.getElementCount());
  for (double* total :
       {&metrics.meanRelativeError, &metrics.fractionWithinOneThousandth, &metrics.fractionWithinFiveThousandths})
    *total /= elementCount;
  metrics.rootMeanSquareError = std::sqrt(metrics.euclideanDistance / elementCount);
  metrics.euclideanDistance = std::sqrt(metrics.euclideanDistance);
  if (metrics.euclideanDistance == 0) return metrics;
  metrics.klDivergence = computeKlDivergence(actual, reference);
  metrics.relativeEuclideanDistance = metrics.euclideanDistance / std::sqrt(referenceSquareSum);
  metrics.cosineSimilarity = dotProduct / std::sqrt(actualSquareSum * referenceSquareSum);
  return metrics;
}

}  // namespace passlens::sim
