#include "core/support/parallel.h"

#include <atomic>
#include <exception>

#include "core/support/diagnostic.h"

namespace passlens {

void forEachInParallel(size_t count, absl::FunctionRef<void(size_t)> function, const std::stop_token& stop,
                       Schedule schedule) {
  // An exception that leaves an OpenMP region terminates the process.
  std::atomic<bool> hasFailed = false;
  std::exception_ptr firstException;
  const auto runTask = [&](size_t index) {
    try {
      throwIfCanceled(stop);
      if (!hasFailed) function(index);
    } catch (...) {
      if (!hasFailed.exchange(true)) firstException = std::current_exception();
    }
  };
  if (schedule == Schedule::Static) {  // NOLINT(bugprone-branch-clone): the pragmas differ
#pragma omp parallel for schedule(static) default(none) shared(count, runTask)
    for (size_t index = 0; index < count; ++index) runTask(index);
  } else {
#pragma omp parallel for schedule(dynamic) default(none) shared(count, runTask)
    for (size_t index = 0; index < count; ++index) runTask(index);
  }
  if (firstException) std::rethrow_exception(firstException);
}

}  // namespace passlens
