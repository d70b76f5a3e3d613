#include "core/timeline/graph_store.h"

#include <algorithm>
#include <thread>

#include "core/io/file.h"
#include "core/io/graph/format_registry.h"
#include "core/support/memory_limit.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;

/// A file buffer borrowed from a pool. The pool keeps at most one buffer per core, regardless of the number of threads.
class PooledBuffer {
 public:
  PooledBuffer() {
    const std::scoped_lock lock(getPoolMutex());
    getPool().reserve(getMaxSpareCount());  // The destructor must not allocate.
    if (getPool().empty()) return;
    buffer_ = std::move(getPool().back());
    getPool().pop_back();
  }

  ~PooledBuffer() {
    const std::scoped_lock lock(getPoolMutex());
    if (size_ <= kMaxPooledBytes && getPool().size() < getMaxSpareCount()) getPool().push_back(std::move(buffer_));
  }

  PooledBuffer(const PooledBuffer&) = delete;
  PooledBuffer(PooledBuffer&&) = delete;
  PooledBuffer& operator=(const PooledBuffer&) = delete;
  PooledBuffer& operator=(PooledBuffer&&) = delete;

  std::string_view readFile(const fs::path& path) {
    const std::string_view bytes = buffer_.readFile(path);
    size_ = bytes.size();
    return bytes;
  }

 private:
  static constexpr size_t kMaxPooledBytes = size_t{48} << 20U;

  static size_t getMaxSpareCount() {
    static const size_t kCount =
        std::min<size_t>(std::thread::hardware_concurrency(), getMemoryLimit() / 8 / kMaxPooledBytes);
    return kCount;
  }

  static std::mutex& getPoolMutex() {
    static std::mutex instance;
    return instance;
  }

  static std::vector<FileBuffer>& getPool() {
    static std::vector<FileBuffer> instance;
    return instance;
  }

  FileBuffer buffer_;
  size_t size_ = 0;
};

}  // namespace

size_t GraphStore::getDefaultNodeBudget() {
  constexpr size_t kMaxNodeCount = 128'000;
  constexpr size_t kEstimatedBytesPerNode = 1024;
  return std::min(kMaxNodeCount, getMemoryLimit() / 4 / kEstimatedBytesPerNode);
}

std::optional<Fingerprint> GraphStore::findCachedFingerprint(const fs::path& path, const FileStamp& stamp) {
  const std::scoped_lock lock(mutex_);
  const auto cached = files_.find(path.string());
  if (cached == files_.end() || cached->second.first != stamp) return {};
  return cached->second.second;
}

Fingerprint GraphStore::cacheFingerprint(const fs::path& path, const FileStamp& stamp, Fingerprint digest) {
  const std::scoped_lock lock(mutex_);
  files_[path.string()] = {stamp, digest};
  return digest;
}

Fingerprint GraphStore::getFileFingerprint(const fs::path& path) {
  const FileStamp stamp = getFileStamp(path);
  if (const auto cached = findCachedFingerprint(path, stamp)) return *cached;
  return cacheFingerprint(path, stamp, computeFileFingerprint(path));
}

GraphPtr GraphStore::loadGraph(const fs::path& path) {
  // A thread that requests a file that is being read waits for that read instead of repeating it.
  const std::scoped_lock readLock(readMutexes_[computeFingerprint(path.string()) % readMutexes_.size()]);
  const FileStamp stamp = getFileStamp(path);
  if (const auto cached = findCachedFingerprint(path, stamp)) {
    if (const auto loadGraph = findCachedGraph(*cached); loadGraph.valid()) return loadGraph.get();
  }
  PooledBuffer buffer;
  const std::string_view bytes = buffer.readFile(path);
  return parseOnce(cacheFingerprint(path, stamp, computeFingerprint(bytes)), bytes);
}

std::shared_future<GraphPtr> GraphStore::findCachedGraph(Fingerprint digest) {
  const std::scoped_lock lock(mutex_);
  const auto cacheEntry = cache_.find(digest);
  if (cacheEntry == cache_.end()) return {};
  if (cacheEntry->second.nodeCount > 0) lruOrder_.splice(lruOrder_.end(), lruOrder_, cacheEntry->second.lruPosition);
  return cacheEntry->second.graph;
}

GraphPtr GraphStore::parseOnce(Fingerprint digest, std::string_view bytes) {
  std::packaged_task<GraphPtr()> parseTask([bytes] { return std::make_shared<const Graph>(readGraph(bytes)); });
  std::unique_lock lock(mutex_);
  const auto [cacheEntry, isNew] = cache_.try_emplace(digest, CacheEntry{parseTask.get_future().share()});
  const std::shared_future<GraphPtr> result = cacheEntry->second.graph;
  lock.unlock();
  if (!isNew) return result.get();
  parseTask();
  GraphPtr loadGraph;
  try {
    loadGraph = result.get();
  } catch (const std::bad_alloc&) {
    // Unlike a parse error, this is not a property of the content, so the next request retries.
    lock.lock();
    cache_.erase(digest);
    throw;
  }
  registerGraphAndEvict(digest, std::max<size_t>(1, loadGraph->getNodes().size()));
  return loadGraph;
}

void GraphStore::registerGraphAndEvict(Fingerprint digest, size_t nodeCount) {
  // Bounds the work of one call when many graphs are in use. The next call continues after the skipped ones.
  constexpr size_t kMaxSkipCount = 64;
  std::vector<CacheEntry> evicted;  // Freed after the lock is released.
  const std::scoped_lock lock(mutex_);
  cache_[digest].lruPosition = lruOrder_.insert(lruOrder_.end(), digest);
  cache_[digest].nodeCount = nodeCount;
  cachedNodeCount_ += nodeCount;
  for (size_t skipCount = 0; cachedNodeCount_ > nodeBudget_ && skipCount < std::min(kMaxSkipCount, lruOrder_.size());) {
    const auto oldest = cache_.find(lruOrder_.front());
    // Evicting a graph that is in use would free no memory and cause it to be parsed again.
    if (oldest->second.graph.get().use_count() > 1) {
      lruOrder_.splice(lruOrder_.end(), lruOrder_, lruOrder_.begin());
      ++skipCount;
      continue;
    }
    evicted.push_back(std::move(oldest->second));
    cachedNodeCount_ -= evicted.back().nodeCount;
    cache_.erase(oldest);
    lruOrder_.pop_front();
  }
}

}  // namespace passlens
