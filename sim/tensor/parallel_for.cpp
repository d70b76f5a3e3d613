#include "sim/tensor/parallel_for.h"

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/support/parallel.h"

namespace passlens::sim {

void runParallelFor(int64_t count, int64_t costPerItem, absl::FunctionRef<void(int64_t, int64_t)> function) {
  constexpr int64_t kMinParallelChunkCount = 16;
  if (count <= 0) return;
  const int64_t itemsPerChunk = std::max<int64_t>(1, kChunkSize / std::max<int64_t>(1, costPerItem));
  const auto chunkCount = static_cast<size_t>((count + itemsPerChunk - 1) / itemsPerChunk);
  const auto runChunk = [&](size_t chunkIndex) {
    const int64_t begin = static_cast<int64_t>(chunkIndex) * itemsPerChunk;
    function(begin, std::min(count, begin + itemsPerChunk));
  };
  if (count > 1 && count * costPerItem >= kMinParallelChunkCount * kChunkSize) {
    forEachInParallel(chunkCount, runChunk, {}, Schedule::Static);
    return;
  }
  // Open no OpenMP region: even inside a one-thread region, oneDNN's regions would be nested and would start new
  // threads on every call.
  for (size_t chunkIndex = 0; chunkIndex < chunkCount; ++chunkIndex) runChunk(chunkIndex);
}

float computeParallelMaxAbs(int64_t count, absl::FunctionRef<int32_t(int64_t, int64_t)> function) {
  std::atomic<int32_t> maxAbsBits = 0;
  runParallelFor(count, 1, [&](int64_t begin, int64_t end) {
    const int32_t bits = function(begin, end);
    for (int32_t currentBits = maxAbsBits;
         bits > currentBits && !maxAbsBits.compare_exchange_weak(currentBits, bits);) {
    }
  });
  return std::bit_cast<float>(maxAbsBits.load());
}

}  // namespace passlens::sim
