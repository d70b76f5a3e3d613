#include "core/timeline/run.h"

#include <algorithm>
#include <atomic>

#include "core/io/archive.h"
#include "core/timeline/graph_store.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;

bool isDirectoryOrArchive(const fs::path& path) {
  std::error_code errorCode;
  const fs::file_status status = fs::status(path, errorCode);
  if (errorCode) throw Error(path.string(), makeMessage("cannot open the path: %1", errorCode.message()));
  return fs::is_directory(status) || isArchive(path);
}

Fingerprint computeListingFingerprint(const DirectoryListing& listing) {
  Fingerprint getStepFingerprint = 0;
  for (const GraphFile& loadGraph : listing.graphs)
    getStepFingerprint = combineFingerprints(getStepFingerprint, computeFingerprint(loadGraph.file),
                                             loadGraph.stamp.computeFingerprint());
  for (const SkippedFile& skipped : listing.skipped)
    getStepFingerprint = combineFingerprints(getStepFingerprint, computeFingerprint(skipped.file));
  return getStepFingerprint;
}

Fingerprint computeStampDigest(const Timeline& timeline) {
  Fingerprint getStepFingerprint = 0;
  for (const Step& step : timeline.steps)
    getStepFingerprint =
        combineFingerprints(getStepFingerprint, computeFingerprint(step.file), step.stamp.computeFingerprint());
  return getStepFingerprint;
}

/// Returns `read(path)` for the file of `step`. A change of the file takes precedence over any error of `read`.
template <class Read>
auto readStepFile(const Run& run, StepId step, const Read& ancestorGraph) {
  try {
    auto result =
        runWithFileContext(run.getDisplayPath(run[step].file), [&] { return ancestorGraph(run.getFilePath(step)); });
    run.checkFileUnchanged(step);
    return result;
  } catch (const Error&) {
    run.checkFileUnchanged(step);
    throw;
  }
}

Error makeEmptyRunError(const Run& run) {
  const auto& skipped = run.getTimeline().skipped;
  const auto failedFile = std::ranges::find_if(skipped, &SkippedFile::isError);
  if (failedFile != skipped.end()) return {run.getDisplayPath(failedFile->file), failedFile->reason};
  if (const auto archive = std::ranges::find_if(skipped, &SkippedFile::isArchive); archive != skipped.end()) {
    return {run.getOriginPath().string(),
            run.getOriginPath() == run.getDirectory()
                ? makeMessage("the directory contains no graph; open the archive %1 in it", archive->file)
                : makeMessage("the archive contains no graph; extract and open the nested archive %1", archive->file)};
  }
  return {run.getOriginPath().string(), makeMessage("no MindSpore IR dump found; set save_graphs=2 to generate one")};
}

}  // namespace

/// The baselines of corrupt steps, so that a sequence of them is traversed once.
struct Run::BaselineCache {
  std::mutex mutex;
  std::map<StepId, StepId> baselines;
};

Run::Run() : baselineCache_(std::make_shared<BaselineCache>()) {}

Run Run::open(const std::vector<fs::path>& paths, const OpenOptions& options) {
  Run run;
  run.store_ = std::make_shared<GraphStore>();
  const auto container = std::ranges::find_if(paths, isDirectoryOrArchive);
  if (container == paths.end()) {
    run.timeline_ = std::make_shared<const Timeline>(makeLinearTimeline(paths));
    run.listingFingerprint_ = computeStampDigest(run.getTimeline());
    return run;
  }
  if (paths.size() > 1)
    throw Error(container->string(), makeMessage("a directory or archive cannot be opened together with other paths"));

  run.originPath_ = run.directory_ = *container;
  run.cacheDirectory_ = options.cacheDirectory;
  if (!fs::is_directory(run.originPath_)) {
    run.archive_ = std::make_shared<const UnpackedArchive>(run.originPath_, options.cacheDirectory, options.onProgress,
                                                           options.stop);
    run.directory_ = run.archive_->getDirectory();
  }
  DirectoryListing listing = listDirectory(run.directory_, options.stop);
  run.listingFingerprint_ = computeListingFingerprint(listing);
  if (run.archive_) {
    for (const Diagnostic& rejection : run.archive_->getRejectedEntries())
      listing.skipped.push_back({rejection.file, rejection.cause, true});
  }
  run.timeline_ = std::make_shared<const Timeline>(buildTimeline(std::move(listing)));
  if (run.getTimeline().steps.empty()) throw makeEmptyRunError(run);
  return run;
}

std::optional<Run> Run::reloadIfChanged(const std::stop_token& stop) const {
  if (archive_) return {};
  Run run = *this;
  run.inMemorySteps_.clear();
  run.baselineCache_ = std::make_shared<BaselineCache>();
  if (originPath_.empty()) {
    std::vector<fs::path> paths;
    for (const StepId step : getTimeline().steps.getIds()) {
      if (!findInMemoryStep(step)) paths.push_back(getFilePath(step));
    }
    run.timeline_ = std::make_shared<const Timeline>(makeLinearTimeline(paths));
    run.listingFingerprint_ = computeStampDigest(run.getTimeline());
    return isSameSnapshot(run) ? std::nullopt : std::optional(run);
  }
  DirectoryListing listing = listDirectory(directory_, stop);
  run.listingFingerprint_ = computeListingFingerprint(listing);
  if (isSameSnapshot(run) || listing.graphs.empty()) return {};
  run.timeline_ = std::make_shared<const Timeline>(buildTimeline(std::move(listing)));
  return run;
}

std::string Run::getDisplayPath(const std::string& file) const {
  return originPath_.empty() ? file : (originPath_ / fs::path(file).relative_path()).string();
}

Run Run::copyWithStep(const Step& step, std::shared_ptr<const InMemoryStep> inMemoryStep) const {
  // Results are cached by digest across snapshots, in which one index may denote different what-if steps.
  static std::atomic<Fingerprint> serialNumber = 0;
  Run extended = *this;
  extended.inMemorySteps_[StepId(getTimeline().steps.size())] = {std::move(inMemoryStep), ++serialNumber};
  extended.timeline_ = std::make_shared<const Timeline>(appendWhatIfStep(getTimeline(), step));
  return extended;
}

std::shared_ptr<const InMemoryStep> Run::findInMemoryStep(StepId step) const {
  const auto iterator = inMemorySteps_.find(step);
  return iterator == inMemorySteps_.end() ? nullptr : iterator->second.first;
}

Fingerprint Run::getStepFingerprint(StepId step) const {
  if (findInMemoryStep(step)) return inMemorySteps_.at(step).second;
  return readStepFile(*this, step, [this](const fs::path& path) { return store_->getFileFingerprint(path); });
}

GraphPtr Run::loadGraph(StepId step) const {
  if (const auto inMemoryStep = findInMemoryStep(step)) return inMemoryStep->getOutputGraph();
  return readStepFile(*this, step, [this](const fs::path& path) { return store_->loadGraph(path); });
}

void Run::checkFileUnchanged(StepId step) const {
  // The inode number is left out, because it is not stable on every network file system.
  const FileStamp current = getFileStamp(getFilePath(step));
  const FileStamp& listed = (*this)[step].stamp;
  if (current.size != listed.size || current.modified != listed.modified)
    throw FileChangedError(getDisplayPath((*this)[step].file),
                           makeMessage("the file was modified or removed after it was opened"));
}

std::vector<Diagnostic> Run::getStepDiagnostics(StepId step, const Graph& graph) const {
  std::vector<Diagnostic> diagnostics(graph.getDiagnostics().begin(), graph.getDiagnostics().end());
  for (Diagnostic& diagnostic : diagnostics) diagnostic.file = getDisplayPath((*this)[step].file);
  return diagnostics;
}

GraphPtr Run::tryLoadGraph(StepId step) const {
  try {
    return loadGraph(step);
  } catch (const FileChangedError&) {
    throw;
  } catch (const Error&) {
    return nullptr;
  }
}

StepId Run::findStepByFile(std::string_view file) const {
  const auto found = std::ranges::find(getTimeline().steps, file, &Step::file);
  return found == getTimeline().steps.end() ? StepId()
                                            : StepId(static_cast<size_t>(found - getTimeline().steps.begin()));
}

StepId Run::findBaseline(StepId step) const {
  const auto isComplete = [this](StepId ancestor) {
    const GraphPtr ancestorGraph = tryLoadGraph(ancestor);
    return ancestorGraph && !ancestorGraph->isTruncated();
  };
  StepId ancestor = (*this)[step].predecessor;
  std::vector<StepId> corruptSteps;
  for (; ancestor && !isComplete(ancestor); ancestor = (*this)[ancestor].predecessor) {
    if (const std::scoped_lock lock(baselineCache_->mutex); baselineCache_->baselines.contains(ancestor)) {
      ancestor = baselineCache_->baselines[ancestor];
      break;
    }
    if (!findInMemoryStep(ancestor)) corruptSteps.push_back(ancestor);
  }
  const std::scoped_lock lock(baselineCache_->mutex);
  for (const StepId corruptStep : corruptSteps) baselineCache_->baselines[corruptStep] = ancestor;
  return ancestor;
}

}  // namespace passlens
