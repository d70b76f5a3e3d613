#include "app/platform/output_files.h"

#include <ranges>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <QIODevice>
#include <QUuid>

#include "core/support/diagnostic.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;

std::error_code getLastError() { return {errno, std::generic_category()}; }

Error makeWriteError(const fs::path& path, std::error_code errorCode) {
  return {path.string(), makeMessage("cannot write the file: %1", errorCode.message())};
}

/// A new file that records its first error. Qt 6.4's `QSaveFile` commits after a failed flush, and cannot name a path
/// that is not UTF-8.
class CheckedFile : public QIODevice {
 public:
  explicit CheckedFile(const fs::path& path)
      : descriptor_(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE)) {
    if (descriptor_ < 0) error_ = getLastError();
    open(WriteOnly);
  }
  ~CheckedFile() override {
    if (descriptor_ >= 0) ::close(descriptor_);
  }
  Q_DISABLE_COPY_MOVE(CheckedFile)

  [[nodiscard]] bool isSequential() const override { return true; }
  [[nodiscard]] std::error_code getError() const { return error_; }

  /// Flushes and closes the file. Network file systems and quotas may report a failed write only here.
  void finish() {
    if (!error_ && (fdatasync(descriptor_) != 0 || ::close(std::exchange(descriptor_, -1)) != 0))
      error_ = getLastError();
  }

 protected:
  qint64 readData(char* /*data*/, qint64 /*size*/) override { return -1; }

  qint64 writeData(const char* data, qint64 size) override {
    for (std::span remaining(data, static_cast<size_t>(size)); !error_ && !remaining.empty();) {
      const ssize_t writtenSize = ::write(descriptor_, remaining.data(), remaining.size());
      if (writtenSize >= 0) {
        remaining = remaining.subspan(static_cast<size_t>(writtenSize));
      } else if (errno != EINTR) {
        error_ = getLastError();
      }
    }
    return error_ ? -1 : size;
  }

 private:
  int descriptor_;
  std::error_code error_;
};

}  // namespace

OutputFiles::OutputFiles(const InputSet& inputs)
    : guard_(inputs), stagingName_(".passlens-" + QUuid::createUuid().toString(QUuid::Id128).toStdString()) {}

OutputFiles::~OutputFiles() {
  std::error_code ignored;
  for (const fs::path& directory : stagingDirectories_ | std::views::keys) fs::remove_all(directory, ignored);
  for (const fs::path& directory : createdDirectories_ | std::views::reverse) fs::remove(directory, ignored);
}

void OutputFiles::addDirectory(const fs::path& path) {
  guard_.checkOutputPath(path);
  fs::path directory;
  for (const fs::path& component : resolveOutputPath(path)) {
    directory /= component;
    std::error_code errorCode;
    if (fs::create_directory(directory, errorCode)) createdDirectories_.push_back(directory);
    if (errorCode) throw Error(path.string(), makeMessage("cannot create the directory: %1", errorCode.message()));
  }
}

fs::path OutputFiles::stageFile(const fs::path& targetPath) {
  const std::scoped_lock lock(mutex_);
  const fs::path directory = targetPath.parent_path() / stagingName_;
  if (stagingDirectories_.try_emplace(directory, directory).second) {
    std::error_code errorCode;
    fs::create_directory(directory, errorCode);
    if (errorCode) throw makeWriteError(targetPath, errorCode);
  }
  return stagedFiles_.emplace_back(directory / std::to_string(stagedFiles_.size()), targetPath).temporaryPath;
}

void OutputFiles::addFile(const fs::path& path, const std::function<void(QIODevice&)>& write) {
  guard_.checkOutputPath(path);
  const fs::path target = resolveOutputPath(path);
  std::error_code ignored;
  const fs::file_status status = fs::status(target, ignored);
  if (fs::exists(status) && !fs::is_regular_file(status))
    throw Error(path.string(),
                makeMessage("cannot write the file: expected a regular file, got a directory or a device"));
  if (fs::exists(status) && access(target.c_str(), W_OK) != 0) throw makeWriteError(path, getLastError());

  const fs::path temporaryPath = stageFile(target);
  CheckedFile file(temporaryPath);
  if (fs::exists(status)) fs::permissions(temporaryPath, status.permissions(), ignored);
  if (!file.getError()) write(file);
  file.finish();
  if (file.getError()) throw makeWriteError(path, file.getError());
}

void OutputFiles::addFile(const fs::path& path, std::initializer_list<std::string_view> chunks) {
  addFile(path, [chunks](QIODevice& file) {
    for (const std::string_view chunk : chunks) file.write(chunk.data(), static_cast<qint64>(chunk.size()));
  });
}

void OutputFiles::removeFile(const fs::path& path) {
  guard_.checkOutputPath(path);
  obsoleteFiles_.insert(resolveOutputPath(path.parent_path()) / path.filename());
}

void OutputFiles::commit() {
  std::error_code errorCode;
  std::set<fs::path> targetPaths;
  for (const auto& [temporaryPath, targetPath] : stagedFiles_) {
    fs::rename(temporaryPath, targetPath, errorCode);
    if (errorCode) throw makeWriteError(targetPath, errorCode);
    targetPaths.insert(targetPath);
  }
  stagedFiles_.clear();
  createdDirectories_.clear();
  for (const fs::path& path : std::exchange(obsoleteFiles_, {})) {
    if (!targetPaths.contains(resolveOutputPath(path))) fs::remove(path, errorCode);
    if (errorCode) throw Error(path.string(), makeMessage("cannot remove the outdated file: %1", errorCode.message()));
  }
}

}  // namespace passlens
