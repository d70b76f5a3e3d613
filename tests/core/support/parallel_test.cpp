#include "core/support/parallel.h"

#include <atomic>
#include <vector>

#include <gmock/gmock.h>

#include "core/support/diagnostic.h"

namespace passlens {
namespace {

TEST(ParallelLoop, CallsFunctionOnceForEachIndex) {
  for (const Schedule schedule : {Schedule::Dynamic, Schedule::Static}) {
    std::vector<int> callCounts(1001);
    forEachInParallel(callCounts.size(), [&](size_t index) { ++callCounts[index]; }, {}, schedule);
    EXPECT_THAT(callCounts, testing::Each(1));
  }
}

TEST(ParallelLoop, RethrowsExceptionOnCallingThread) {
  const auto throwAtLastIndex = [](size_t index) {
    if (index == 99) throw std::range_error("index 99");
  };
  EXPECT_THROW(forEachInParallel(100, throwAtLastIndex, {}, Schedule::Dynamic), std::range_error);
  EXPECT_THROW(forEachInParallel(100, throwAtLastIndex, {}, Schedule::Static), std::range_error);
}

TEST(ParallelLoop, StopRequestSkipsAllCalls) {
  std::stop_source source;  // NOLINT(misc-const-correctness): `request_stop` is not const in the standard
  source.request_stop();
  std::atomic<int> callCount = 0;
  EXPECT_THROW(forEachInParallel(100, [&](size_t /*index*/) { ++callCount; }, source.get_token()), Canceled);
  EXPECT_EQ(callCount, 0);
}

}  // namespace
}  // namespace passlens
