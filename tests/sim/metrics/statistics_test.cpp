#include "sim/metrics/statistics.h"

#include <cmath>

#include <gmock/gmock.h>

#include "tests/support/simulations.h"

namespace passlens::test {
namespace {

TEST(Statistics, CountsFloat16UnderflowsAndOverflows) {
  const sim::Statistics statistics =
      sim::computeStatistics(makeFloatTensor({NAN, HUGE_VALF, 0, 0x1p-25F, 0x1p-24F, -65520, 65519}));
  EXPECT_THAT((std::array{statistics.nanCount, statistics.infinityCount, statistics.zeroCount,
                          statistics.underflowCount, statistics.overflowCount}),
              testing::Each(1));
  EXPECT_EQ(statistics.min, -65520);
  EXPECT_EQ(statistics.histogram[15 - sim::Statistics::kMinExponent], 2);
}

TEST(Statistics, AccuracyMetricsMatchDefinitions) {
  const sim::AccuracyMetrics metrics =
      sim::computeAccuracyMetrics(makeFloatTensor({3, 4, NAN}), makeFloatTensor({4, 3, NAN}))
          .value_or(sim::AccuracyMetrics());
  EXPECT_DOUBLE_EQ(metrics.cosineSimilarity, 0.96);
  EXPECT_DOUBLE_EQ(metrics.maxRelativeError, 1.0 / 3);
  EXPECT_DOUBLE_EQ(metrics.relativeEuclideanDistance, std::sqrt(2) / 5);
  EXPECT_FALSE(metrics.isWithinTolerance());
  // After rescaling, these are the distributions (0, 1/2, 1/2) and (0, 1/3, 2/3).
  EXPECT_NEAR(sim::computeAccuracyMetrics(makeFloatTensor({5, 7, 7}), makeFloatTensor({0, 1, 2}))
                  .value_or(metrics)
                  .klDivergence,
              std::log(9.0 / 8) / 2, 1e-6);
  EXPECT_FALSE(sim::computeAccuracyMetrics(makeFloatTensor({NAN}), makeFloatTensor({1})));
}

}  // namespace
}  // namespace passlens::test
