#include "core/timeline/run_generations.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace passlens {

std::vector<int> computeRunGenerations(std::span<const NumberedFile> files) {
  constexpr int kMaxGenerationCount = 8;
  constexpr size_t kMinFileCount = 3;
  std::vector<size_t> newestFirst(files.size());
  std::ranges::iota(newestFirst, 0);
  std::ranges::sort(newestFirst, std::greater(),
                    [&](size_t i) { return std::pair(files[i].modified, files[i].counter); });

  std::vector<int> generations(files.size());
  std::set<uint64_t> latestCounters;
  std::set<uint64_t> earlierCounters;
  int generation = 0;
  for (const NumberedFile* newerFile = nullptr; const size_t i : newestFirst) {
    if (newerFile != nullptr && files[i].counter >= newerFile->counter && files[i].modified < newerFile->modified)
      ++generation;
    generations[i] = generation;
    newerFile = &files[i];
    (generation == 0 ? latestCounters : earlierCounters).insert(newerFile->counter);
  }
  if (generation == 0) return generations;

  const bool repeatsCounter =
      std::ranges::any_of(earlierCounters, [&](uint64_t counter) { return latestCounters.contains(counter); });
  const bool overwroteFirstFiles =
      latestCounters.size() >= kMinFileCount && *latestCounters.rbegin() < *earlierCounters.begin() && generation == 1;
  const bool restartsCounter = *latestCounters.begin() <= *earlierCounters.begin();
  return generation < kMaxGenerationCount && restartsCounter && (repeatsCounter || overwroteFirstFiles)
             ? generations
             : std::vector<int>(files.size());
}

}  // namespace passlens
