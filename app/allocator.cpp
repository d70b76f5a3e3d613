// The global allocation functions, on top of mimalloc. A failed allocation throws `std::bad_alloc`.
//
// mimalloc's own `operator new` aborts when it is compiled as C, as Debian's is. And a cgroup does not fail an
// allocation: the kernel kills the process when it touches the pages, so the resident set is checked beforehand.
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <tuple>

#include <mimalloc.h>

#include "app/cli/exit_code.h"
#include "core/support/memory_limit.h"
#include "sim/tensor/memory_pool.h"

namespace passlens {
namespace {

/// A thread reads the size of the resident set each time that it has requested this many bytes.
constexpr size_t kCheckIntervalBytes = size_t{4} << 20U;

/// Leaves a margin for code, page tables, `malloc` and the requests between two checks. Is 0 until it is initialized.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
const size_t kMaxResidentBytes = getMemoryLimit() / 16 * 15;

bool isWithinLimit(size_t byteCount) {
  return kMaxResidentBytes == 0 ||
         (byteCount <= kMaxResidentBytes && readAnonymousMemoryBytes() <= kMaxResidentBytes - byteCount);
}

/// Returns the result of `allocateBlock`, which allocates `byteCount` bytes or returns null. Frees cached memory and
/// retries once before it throws.
template <class AllocateBlock>
void* allocateOrThrow(size_t byteCount, const AllocateBlock& allocateBlock) {
  thread_local size_t uncheckedBytes = 0;
  const bool isCheckDue = byteCount >= kCheckIntervalBytes - uncheckedBytes;
  uncheckedBytes = isCheckDue ? 0 : uncheckedBytes + byteCount;
  if (void* block = !isCheckDue || isWithinLimit(byteCount) ? allocateBlock() : nullptr) return block;
  sim::releasePooledMemory();
  mi_collect(true);
  if (void* block = isWithinLimit(byteCount) ? allocateBlock() : nullptr) return block;
  throw std::bad_alloc();
}

[[noreturn]] void handleTermination();

const std::terminate_handler kDefaultTerminateHandler = std::set_terminate(handleTermination);

/// Reports a `std::bad_alloc` that cannot be caught, as in a destructor or in one of oneDNN's OpenMP regions.
void handleTermination() {
  try {
    if (const std::exception_ptr failure = std::current_exception()) std::rethrow_exception(failure);
  } catch (const std::bad_alloc&) {
    std::ignore = std::fputs("passlens: out of memory\n", stderr);  // Translating the text would allocate.
    std::_Exit(static_cast<int>(cli::ExitCode::Failure));
  } catch (...) {  // NOLINT(bugprone-empty-catch): the default handler reports any other exception
  }
  kDefaultTerminateHandler();
  std::abort();
}

}  // namespace
}  // namespace passlens

// mimalloc's `nothrow` overloads return null on failure, and are not replaced.
void* operator new(size_t byteCount) {
  return passlens::allocateOrThrow(byteCount, [=] { return mi_malloc(byteCount); });
}

void* operator new(size_t byteCount, std::align_val_t alignment) {
  return passlens::allocateOrThrow(byteCount,
                                   [=] { return mi_malloc_aligned(byteCount, static_cast<size_t>(alignment)); });
}

void* operator new[](size_t byteCount) { return operator new(byteCount); }
void* operator new[](size_t byteCount, std::align_val_t alignment) { return operator new(byteCount, alignment); }

void operator delete(void* block) noexcept { mi_free(block); }
void operator delete(void* block, size_t /*byteCount*/) noexcept { mi_free(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { mi_free(block); }
void operator delete(void* block, size_t /*byteCount*/, std::align_val_t /*alignment*/) noexcept { mi_free(block); }
void operator delete[](void* block) noexcept { mi_free(block); }
void operator delete[](void* block, size_t /*byteCount*/) noexcept { mi_free(block); }
void operator delete[](void* block, std::align_val_t /*alignment*/) noexcept { mi_free(block); }
void operator delete[](void* block, size_t /*byteCount*/, std::align_val_t /*alignment*/) noexcept { mi_free(block); }
