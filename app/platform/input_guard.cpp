#include "app/platform/input_guard.h"

#include <sys/stat.h>

#include "core/io/tensor/dump_iteration.h"
#include "core/timeline/directory_listing.h"
#include "core/timeline/dump_name.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;

/// Returns the device and inode numbers of `path`, or `std::nullopt` if it does not exist.
std::optional<std::pair<uint64_t, uint64_t>> findFileId(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  return {{status.st_dev, status.st_ino}};
}

bool hasDumpCounter(const fs::path& path) { return parseDumpName(path.filename().string()).counter.has_value(); }

/// Returns the element of `directories` that is `path` or one of its ancestors, or null.
const fs::path* findEnclosingDirectory(const std::set<fs::path>& directories, fs::path path) {
  for (;; path = path.parent_path()) {
    if (const auto found = directories.find(path); found != directories.end()) return &*found;
    if (!path.has_relative_path()) return nullptr;
  }
}

}  // namespace

InputGuard::InputGuard(const InputSet& inputs) {
  for (const Run& run : inputs.runs) addRun(run);
  for (const fs::path& path : inputs.paths) addPath(path);
}

void InputGuard::addRun(const Run& run) {
  if (run.getOriginPath() != run.getDirectory()) {
    addFile(run.getOriginPath());
    return;
  }
  std::set<std::string> directories;
  for (const StepId step : run.getTimeline().steps.getIds()) {
    if (run.findInMemoryStep(step)) continue;
    addFile(run.getFilePath(step));
    if (hasDumpCounter(run[step].file)) directories.insert(getProcessDirectory(run[step].file));
  }
  for (const std::string& directory : directories)
    (run.getOriginPath().empty() ? stepDirectories_ : dumpDirectories_)
        .insert(resolveOutputPath(run.getDirectory() / directory / "."));
}

void InputGuard::addPath(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) {
    addFile(path);
    return;
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(path, ignored)) {
    if (entry.is_regular_file(ignored)) addFile(entry.path());
  }
  for (const fs::path& iteration : device_dump::findIterations(path))
    dumpDirectories_.insert(resolveOutputPath(iteration));
}

void InputGuard::addFile(const fs::path& path) {
  if (const auto id = findFileId(path)) fileIds_.insert(*id);
}

void InputGuard::checkOutputPath(const fs::path& path) const {
  const fs::path target = resolveOutputPath(path);
  const auto id = findFileId(target);
  if (id && fileIds_.contains(*id))
    throw Error(path.string(), makeMessage("the output would overwrite an input; choose another output path"));
  const fs::path* directory = findEnclosingDirectory(dumpDirectories_, target);
  if (directory == nullptr && id && hasDumpCounter(target))
    directory = findEnclosingDirectory(stepDirectories_, target);
  if (directory != nullptr) {
    throw Error(path.string(), makeMessage("the output is inside the dump directory %1; choose a path outside it",
                                           directory->string()));
  }
}

fs::path resolveOutputPath(const fs::path& path) {
  constexpr int kMaxLinkCount = 40;  // Linux's limit for one path.
  std::error_code errorCode;
  fs::path target = fs::absolute(path, errorCode);
  for (int count = 0; count < kMaxLinkCount && fs::is_symlink(target, errorCode); ++count)
    target = target.parent_path() / fs::read_symlink(target, errorCode);
  target = fs::weakly_canonical(target, errorCode);
  if (errorCode) throw Error(path.string(), makeMessage("cannot resolve the path: %1", errorCode.message()));
  return target.has_filename() ? target : target.parent_path();
}

}  // namespace passlens
