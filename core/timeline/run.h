// An open dump: its timeline, and the graph of each step on demand.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <stop_token>

#include "core/diff/diff.h"
#include "core/timeline/timeline.h"

namespace passlens {

class GraphStore;
class UnpackedArchive;

/// A step that a built-in pass produced and that exists only in memory.
struct InMemoryStep {  // NOLINT(cppcoreguidelines-special-member-functions): an interface without state
  virtual ~InMemoryStep() = default;

  [[nodiscard]] virtual const GraphPtr& getOutputGraph() const = 0;
  /// Returns the diff against the pass's input graph, with the exact node mapping.
  [[nodiscard]] virtual Diff computeDiff() const = 0;
};

/// Reports that the file of a step was modified or removed after its run was listed.
class FileChangedError : public Error {
 public:
  using Error::Error;
};

struct OpenOptions {
  std::filesystem::path cacheDirectory;  ///< The directory for extracted archives and the step summary cache.
  std::function<void(double)> onProgress;
  std::stop_token stop;
};

/// Is immutable, cheap to copy and thread-safe. It never writes into the dump directory.
///
/// A run is a snapshot: a step has the same graph every time, so a `NodeId` stays valid for its step. If the file of
/// the step has changed, reading it throws a `FileChangedError`, and `refreshed` returns the new snapshot.
class Run {
 public:
  /// Opens one directory, archive or graph file, or several graph files as successive steps. Reads only headers. Throws
  /// an `Error` if a path cannot be opened or a directory or archive contains no step.
  static Run open(const std::vector<std::filesystem::path>& paths, const OpenOptions& options = {});

  /// Returns a new snapshot without what-if steps, or `std::nullopt` if no file has changed or the run is an archive.
  [[nodiscard]] std::optional<Run> reloadIfChanged(const std::stop_token& stop = {}) const;

  /// Returns true if `other` was listed from the same files in the same state, whatever its what-if steps.
  [[nodiscard]] bool isSameSnapshot(const Run& other) const {
    return originPath_ == other.originPath_ && listingFingerprint_ == other.listingFingerprint_;
  }

  /// Returns a copy of this run with the what-if `step` appended. No file is modified.
  [[nodiscard]] Run copyWithStep(const Step& step, std::shared_ptr<const InMemoryStep> inMemoryStep) const;
  /// Returns the in-memory data of `step`, or null if it was read from a file.
  [[nodiscard]] std::shared_ptr<const InMemoryStep> findInMemoryStep(StepId step) const;

  [[nodiscard]] const Timeline& getTimeline() const { return *timeline_; }
  const Step& operator[](StepId step) const { return timeline_->steps[step]; }

  /// Returns the directory or archive path that the user gave, or an empty path for a run of individual files.
  [[nodiscard]] const std::filesystem::path& getOriginPath() const { return originPath_; }
  /// Returns the path of `file` to show to the user. For an archive, this is not a readable path.
  [[nodiscard]] std::string getDisplayPath(const std::string& file) const;
  /// Returns the directory from which the run's files are read.
  [[nodiscard]] const std::filesystem::path& getDirectory() const { return directory_; }
  [[nodiscard]] std::filesystem::path getFilePath(StepId step) const { return directory_ / (*this)[step].file; }

  [[nodiscard]] const std::filesystem::path& getCacheDirectory() const { return cacheDirectory_; }

  /// `getStepFingerprint` and `loadGraph` throw an `Error` that names the file of `step` if it cannot be read.
  [[nodiscard]] Fingerprint getStepFingerprint(StepId step) const;
  [[nodiscard]] GraphPtr loadGraph(StepId step) const;

  /// Returns null if the file cannot be read or parsed. Still throws a `FileChangedError`.
  [[nodiscard]] GraphPtr tryLoadGraph(StepId step) const;
  /// Throws a `FileChangedError` if the file of `step` differs from the one that was listed. Call it after reading.
  void checkFileUnchanged(StepId step) const;
  /// Returns the step of `file`, or an invalid id if there is none.
  [[nodiscard]] StepId findStepByFile(std::string_view file) const;

  /// Returns the diagnostics of `graph`, with their file name set to the display path of `step`.
  [[nodiscard]] std::vector<Diagnostic> getStepDiagnostics(StepId step, const Graph& graph) const;

  /// Returns the step that `step` is compared with: its nearest readable, untruncated ancestor, or an invalid id.
  /// Comparing with a truncated file would report all of its missing nodes as added by the next pass.
  [[nodiscard]] StepId findBaseline(StepId step) const;

 private:
  struct BaselineCache;

  Run();

  std::filesystem::path originPath_;
  std::filesystem::path directory_;
  std::filesystem::path cacheDirectory_;
  Fingerprint listingFingerprint_ = 0;
  std::shared_ptr<const Timeline> timeline_;
  std::shared_ptr<GraphStore> store_;
  std::shared_ptr<BaselineCache> baselineCache_;
  std::shared_ptr<const UnpackedArchive> archive_;
  std::map<StepId, std::pair<std::shared_ptr<const InMemoryStep>, Fingerprint>> inMemorySteps_;
};

}  // namespace passlens
