// Loads graphs on demand and caches them by file content. Most files of a run equal an adjacent file, so each distinct
// content is parsed once.
#pragma once

#include <array>
#include <filesystem>
#include <future>
#include <list>
#include <mutex>
#include <string>

#include <absl/container/flat_hash_map.h>

#include "core/io/file.h"
#include "core/ir/graph.h"

namespace passlens {

/// Thread-safe. Its errors carry no file name. A file that changes on disk is read again.
class GraphStore {
 public:
  /// Unreferenced graphs are evicted, least recently used first, when the cached graphs have more than `nodeBudget`
  /// nodes.
  explicit GraphStore(size_t nodeBudget = getDefaultNodeBudget()) : nodeBudget_(nodeBudget) {}

  /// Returns the fingerprint of the bytes of the file at `path`.
  Fingerprint getFileFingerprint(const std::filesystem::path& path);
  /// Returns the graph in the file at `path`. Files with equal bytes share one object while it is cached.
  GraphPtr loadGraph(const std::filesystem::path& path);

 private:
  struct CacheEntry {
    std::shared_future<GraphPtr> graph;
    size_t nodeCount = 0;                          ///< 0 while the graph is being parsed.
    std::list<Fingerprint>::iterator lruPosition;  ///< Valid if `nodes` is not 0.
  };

  static size_t getDefaultNodeBudget();
  std::optional<Fingerprint> findCachedFingerprint(const std::filesystem::path& path, const FileStamp& stamp);
  Fingerprint cacheFingerprint(const std::filesystem::path& path, const FileStamp& stamp, Fingerprint digest);
  std::shared_future<GraphPtr> findCachedGraph(Fingerprint digest);
  GraphPtr parseOnce(Fingerprint digest, std::string_view bytes);
  void registerGraphAndEvict(Fingerprint digest, size_t nodeCount);

  size_t nodeBudget_;
  std::array<std::mutex, 256> readMutexes_;  ///< Indexed by a hash of the path.
  std::mutex mutex_;
  absl::flat_hash_map<std::string, std::pair<FileStamp, Fingerprint>> files_;
  absl::flat_hash_map<Fingerprint, CacheEntry> cache_;
  size_t cachedNodeCount_ = 0;
  std::list<Fingerprint> lruOrder_;  ///< The digests of the parsed graphs, least recently used first.
};

}  // namespace passlens
