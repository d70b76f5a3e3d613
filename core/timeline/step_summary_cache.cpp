#include "core/timeline/step_summary_cache.h"

#include <format>
#include <fstream>
#include <random>
#include <sstream>

namespace passlens {
namespace {

namespace fs = std::filesystem;

/// Calls `visit` for each numeric field of `entry`, in file order.
template <class Entry, class Visitor>
void forEachNumber(Entry& entry, const Visitor& visit) {
  auto& changes = entry.changes;
  for (auto* number : {&entry.callCount, &changes.addedCount, &changes.removedCount, &changes.rewiredCount,
                       &changes.changedCount, &changes.parameterCount, &changes.replacedKernelCount})
    visit(*number);
  visit(changes.isFullRewrite);
}

/// Returns the checksum that ends each line, so that a corrupt line is ignored.
template <class Entry>
Fingerprint computeChecksum(Fingerprint key, const Entry& entry) {
  forEachNumber(entry, [&](auto number) { key = combineFingerprints(key, static_cast<Fingerprint>(number)); });
  return key;
}

}  // namespace

StepSummaryCache::StepSummaryCache(const Run& run) : run_(&run) {
  for (const StepId step : run.getTimeline().steps.getIds()) keys_.add(computeKey(step));
  if (run.getCacheDirectory().empty() || run.getOriginPath() != run.getDirectory() || run.getOriginPath().empty())
    return;
  file_ = run.getCacheDirectory() / "index" /
          std::format("{:016x}", computeFingerprint(fs::absolute(run.getDirectory()).lexically_normal().string()));
  std::ifstream stream(file_);
  for (Fingerprint key = 0, checksum = 0; stream >> key;) {
    Entry entry;
    forEachNumber(entry, [&](auto& number) { stream >> number; });
    if (stream >> checksum && checksum == computeChecksum(key, entry)) loadedEntries_[key] = entry;
  }
}

std::optional<Fingerprint> StepSummaryCache::computeKey(StepId step) const {
  static const Fingerprint kBuildFingerprint =
      combineFingerprints(computeFingerprint(PASSLENS_VERSION), getFileStamp("/proc/self/exe").computeFingerprint());
  const Step& currentStep = (*run_)[step];
  const FileStamp predecessorStamp = currentStep.predecessor ? (*run_)[currentStep.predecessor].stamp : FileStamp();
  if (run_->findInMemoryStep(step) || !currentStep.stamp.isStable() || !predecessorStamp.isStable()) return {};
  return combineFingerprints(kBuildFingerprint, currentStep.stamp.computeFingerprint(),
                             predecessorStamp.computeFingerprint());
}

std::optional<StepSummary> StepSummaryCache::find(StepId step) const {
  const auto found = keys_[step] ? loadedEntries_.find(*keys_[step]) : loadedEntries_.end();
  if (found == loadedEntries_.end()) return {};
  return StepSummary{.isReadable = true,
                     .baseline = (*run_)[step].predecessor,
                     .callCount = found->second.callCount,
                     .changes = found->second.changes};
}

void StepSummaryCache::add(StepId step, const StepSummary& summary) {
  if (!keys_[step] || !summary.diagnostics.empty() || summary.baseline != (*run_)[step].predecessor) return;
  const std::scoped_lock lock(mutex_);
  addedEntries_[*keys_[step]] = {summary.callCount, summary.changes};
}

void StepSummaryCache::save() const {
  if (file_.empty() ||
      std::ranges::all_of(addedEntries_, [this](const auto& entry) { return loadedEntries_.contains(entry.first); }))
    return;
  std::error_code errorCode;
  fs::create_directories(file_.parent_path(), errorCode);
  const fs::path temporaryPath = file_.string() + "." + std::to_string(std::random_device()());
  std::ofstream stream(temporaryPath);
  for (const auto& [key, entry] : addedEntries_) {
    stream << key;
    forEachNumber(entry, [&](auto number) { stream << ' ' << number; });
    stream << ' ' << computeChecksum(key, entry) << '\n';
  }
  stream.close();
  fs::rename(temporaryPath, file_, errorCode);
}

}  // namespace passlens
