// Runs loops over index ranges in parallel when they are large enough to benefit.
#pragma once

#include <cstdint>

#include <absl/functional/function_ref.h>

namespace passlens::sim {

/// A chunk of this many elements fits in the L1 cache.
inline constexpr int64_t kChunkSize = 2048;

/// Calls `function(begin, end)` for chunks that cover [0, `count`). Each item costs about as much as `costPerItem`
/// elements, and no chunk has more than `kChunkSize` items. Rethrows the first exception on the calling thread.
void runParallelFor(int64_t count, int64_t costPerItem, absl::FunctionRef<void(int64_t, int64_t)> function);

/// Like `runParallelFor` over `count` elements, where `function` returns `computeMaxAbsBits` of its chunk. Returns the
/// maximum absolute value over all chunks.
float computeParallelMaxAbs(int64_t count, absl::FunctionRef<int32_t(int64_t, int64_t)> function);

/// Like `runParallelFor`, but calls `function(index)` for each item.
template <class Function>
void runParallelForEach(int64_t count, int64_t costPerItem, const Function& function) {
  runParallelFor(count, costPerItem, [&](int64_t begin, int64_t end) {
    for (int64_t index = begin; index < end; ++index) function(index);
  });
}

}  // namespace passlens::sim
