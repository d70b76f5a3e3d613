// A parallel loop over independent tasks on all cores.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stop_token>

#include <absl/functional/function_ref.h>

namespace passlens {

/// How the indices of a parallel loop are assigned to threads.
enum class Schedule : uint8_t {
  Dynamic,  ///< An idle thread takes the next index. Suits tasks of unequal cost.
  Static,   ///< Each thread takes one contiguous range. Suits many small tasks of equal cost.
};

/// Calls `function(0)` to `function(count - 1)` in parallel. After the first exception, skips the remaining calls and
/// rethrows it. Throws `Canceled` if `stop` is requested.
void forEachInParallel(size_t count, absl::FunctionRef<void(size_t)> function, const std::stop_token& stop = {},
                       Schedule schedule = Schedule::Dynamic);

}  // namespace passlens
