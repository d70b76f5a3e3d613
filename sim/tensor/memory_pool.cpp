#include "sim/tensor/memory_pool.h"

#include <array>
#include <map>
#include <mutex>
#include <new>
#include <utility>

#include "core/support/huge_pages.h"
#include "core/support/memory_limit.h"

namespace passlens::sim {
namespace {

constexpr size_t kMinPooledBytes = size_t{1} << 17U;
constexpr size_t kCacheLineBytes = 64;

std::align_val_t getAlignment(size_t bytes) {
  return std::align_val_t{bytes >= kHugePageBytes ? kHugePageBytes : kCacheLineBytes};
}

class MemoryPool {
 public:
  /// Returns a block of at least `bytes` bytes, and its actual size.
  std::pair<void*, size_t> acquireBlock(size_t bytes) {
    if (bytes >= kMinPooledBytes) {
      const std::scoped_lock lock(mutex_);
      if (const auto bestFit = freeBlocks_.lower_bound(bytes);
          bestFit != freeBlocks_.end() && bestFit->first <= 2 * bytes) {
        const auto block = freeBlocks_.extract(bestFit);
        freeBytes_ -= block.key();
        return {block.mapped(), block.key()};
      }
    }
    void* block = ::operator new(bytes, getAlignment(bytes));
    adviseHugePages(block, bytes);
    return {block, bytes};
  }

  void releaseBlock(void* block, size_t bytes) noexcept {
    if (bytes < kMinPooledBytes || !tryCacheBlock(block, bytes)) ::operator delete(block, getAlignment(bytes));
  }

  void freeAllBlocks() {
    const std::scoped_lock lock(mutex_);
    for (const auto& [bytes, block] : std::exchange(freeBlocks_, {})) ::operator delete(block, getAlignment(bytes));
    freeBytes_ = 0;
  }

 private:
  bool tryCacheBlock(void* block, size_t bytes) noexcept try {
    // The map node is allocated before `mutex_` is locked, because a failing allocation calls `freeAllBlocks`.
    std::multimap<size_t, void*> entry{{bytes, block}};
    const size_t maxFreeBytes = getMemoryLimit() / 4;
    const std::scoped_lock lock(mutex_);
    if (freeBytes_ + bytes > maxFreeBytes) return false;
    // Insert before blocks of equal size, so that the next block acquired is the most likely to be in the cache.
    freeBlocks_.insert(freeBlocks_.lower_bound(bytes), entry.extract(entry.begin()));
    freeBytes_ += bytes;
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  }

  std::mutex mutex_;
  std::multimap<size_t, void*> freeBlocks_;
  size_t freeBytes_ = 0;
};

/// Returns the global pool, which is never destroyed because tensors may outlive any other static object.
MemoryPool& getMemoryPool() {
  alignas(MemoryPool) static std::array<std::byte, sizeof(MemoryPool)> storage;
  static MemoryPool& instance = *new (storage.data()) MemoryPool;
  return instance;
}

}  // namespace

std::shared_ptr<void> allocateTensorMemory(size_t bytes) {
  checkMemoryLimit(bytes);
  const auto [block, size] = getMemoryPool().acquireBlock(bytes);
  return {block, [size](void* released) { getMemoryPool().releaseBlock(released, size); }};
}

void releasePooledMemory() { getMemoryPool().freeAllBlocks(); }

}  // namespace passlens::sim
