// An on-disk cache of the step summaries of a directory. A missing or corrupt cache file only causes recomputation.
#pragma once

#include <map>
#include <mutex>

#include "core/timeline/step_summary.h"

namespace passlens {

/// An entry is keyed by the stamps of a step's file and its predecessor's file, and by the build of the program.
/// Thread-safe.
class StepSummaryCache {
 public:
  /// `run` must outlive the cache.
  explicit StepSummaryCache(const Run& run);

  [[nodiscard]] std::optional<StepSummary> find(StepId step) const;
  /// Stores `summary` only if it has no diagnostics, its baseline is the predecessor of `step`, and the stamps of both
  /// files are stable.
  void add(StepId step, const StepSummary& summary);
  void save() const;

 private:
  struct Entry {
    size_t callCount = 0;
    ChangeCounts changes;
  };

  [[nodiscard]] std::optional<Fingerprint> computeKey(StepId step) const;

  const Run* run_;
  IndexedVector<StepId, std::optional<Fingerprint>> keys_;
  std::filesystem::path file_;
  std::map<Fingerprint, Entry> loadedEntries_;
  std::mutex mutex_;
  std::map<Fingerprint, Entry> addedEntries_;
};

}  // namespace passlens
