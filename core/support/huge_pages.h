// Requests huge pages for large buffers. New memory incurs one page fault per page, which takes longer than filling it.
#pragma once

#include <cstddef>
#include <memory>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace passlens {

inline constexpr size_t kHugePageBytes = size_t{1} << 21U;

inline void adviseHugePages([[maybe_unused]] void* block, [[maybe_unused]] size_t byteCount) {
#ifdef MADV_HUGEPAGE
  if (std::align(kHugePageBytes, kHugePageBytes, block, byteCount) != nullptr) madvise(block, byteCount, MADV_HUGEPAGE);
#endif
}

}  // namespace passlens
