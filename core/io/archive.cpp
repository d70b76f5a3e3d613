#include "core/io/archive.h"

#include <algorithm>
#include <fstream>
#include <optional>

#include <archive.h>
#include <archive_entry.h>

#include "core/io/archive_reader.h"
#include "core/io/file.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;

constexpr size_t kBlockSize = size_t{1} << 18U;

Message makeEncryptionMessage() { return makeMessage("the archive is encrypted; extract it with its password first"); }

class Unpacker {
 public:
  Unpacker(fs::path archivePath, fs::path directory)
      : archivePath_(std::move(archivePath)), directory_(std::move(directory)) {
    if (!reader_.openFile(archivePath_, kBlockSize)) {
      throw Error(archivePath_.string(), makeMessage("the archive cannot be opened: %1", reader_.getErrorText()));
    }
  }

  std::vector<Diagnostic> unpackEntries(const std::function<void(double)>& reportProgress,
                                        const std::stop_token& stop) && {
    const auto packedSize = static_cast<double>(fs::file_size(archivePath_));
    archive_entry* entry = nullptr;
    for (int status = 0;
         !hasReadFailed_ && (status = archive_read_next_header(reader_.get(), &entry)) != ARCHIVE_EOF;) {
      if (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        unpackEntry(entry, stop);
      } else if (archive_read_has_encrypted_entries(reader_.get()) > 0 && fileCount_ == 0) {
        throw Error(archivePath_.string(), makeEncryptionMessage());
      } else {
        reportReadFailure(archivePath_.filename());
      }
      if (reportProgress) reportProgress(static_cast<double>(archive_filter_bytes(reader_.get(), -1)) / packedSize);
    }
    for (const auto& [name, target] : links_) createHardLink(name, target);
    return std::move(rejectedEntries_);
  }

 private:
  void reportReadFailure(const fs::path& name) {
    hasReadFailed_ = true;
    rejectedEntries_.push_back(
        {.file = name.generic_string(),
         .cause = makeMessage("the archive is truncated or corrupt at this entry: %1", reader_.getErrorText())});
  }

  void unpackEntry(archive_entry* entry, const std::stop_token& stop) {
    if (archive_entry_filetype(entry) == AE_IFDIR) return;
    if (++fileCount_ > kMaxArchiveFileCount)
      throw Error(archivePath_.string(),
                  makeMessage("the archive exceeds the limit of %1 files", kMaxArchiveFileCount));
    const char* pathname = archive_entry_pathname(entry);
    const fs::path name = pathname != nullptr ? pathname : "";
    if (std::ranges::any_of(name, [](const fs::path& component) { return isMacOsMetadata(component.string()); }))
      return;
    std::optional<fs::path> target;
    if (const char* hardLinkTarget = archive_entry_hardlink(entry)) target = hardLinkTarget;
    if (const char* symlinkTarget = archive_entry_symlink(entry)) target = name.parent_path() / symlinkTarget;

    if (!isContainedPath(name) || (target && !isContainedPath(*target))) {
      rejectedEntries_.push_back(
          {.file = name.generic_string(), .cause = makeMessage("entry rejected: the path points outside the archive")});
    } else if (archive_entry_is_encrypted(entry) != 0) {
      rejectedEntries_.push_back({.file = name.generic_string(), .cause = makeEncryptionMessage()});
    } else if (target) {
      links_.emplace_back(name, *target);
    } else if (archive_entry_filetype(entry) == AE_IFREG) {
      checkSizeLimit(static_cast<uintmax_t>(archive_entry_size(entry)));
      copyContent(name, stop);
      std::error_code ignoredErrorCode;  // Modification times only distinguish two runs in one directory.
      fs::last_write_time(
          getOutputPath(name),
          std::chrono::file_clock::from_sys(std::chrono::system_clock::from_time_t(archive_entry_mtime(entry))),
          ignoredErrorCode);
    } else {
      rejectedEntries_.push_back({.file = name.generic_string(), .cause = makeMessage("not a regular file")});
    }
  }

  [[nodiscard]] fs::path getOutputPath(const fs::path& name) const { return directory_ / name.lexically_normal(); }

  void checkSizeLimit(uintmax_t additionalBytes) const {
    if (writtenByteCount_ + additionalBytes > kMaxUnpackedArchiveBytes)
      throw Error(archivePath_.string(), makeMessage("the unpacked size of the archive exceeds the limit of %1 GiB",
                                                     kMaxUnpackedArchiveBytes >> 30U));
  }

  /// Never creates `directory_` itself, which a signal handler may have removed. A failure shows when `name` is
  /// written.
  void createParentDirectories(const fs::path& name) const {
    std::error_code ignoredErrorCode;
    if (fs::is_directory(getOutputPath(name).parent_path(), ignoredErrorCode)) return;
    fs::path directory = directory_;
    for (const fs::path& component : name.lexically_normal().parent_path())
      fs::create_directory(directory /= component, ignoredErrorCode);
  }

  void copyContent(const fs::path& name, const std::stop_token& stop) {
    createParentDirectories(name);
    std::ofstream file(getOutputPath(name), std::ios::binary);
    for (la_ssize_t size = 0; file && (size = archive_read_data(reader_.get(), block_.data(), block_.size())) != 0;) {
      throwIfCanceled(stop);
      if (size < 0) {
        if (size == ARCHIVE_FATAL) {
          reportReadFailure(name);
        } else {
          rejectedEntries_.push_back(
              {.file = name.generic_string(),
               .cause = makeMessage("the archive entry cannot be extracted: %1", reader_.getErrorText())});
        }
        // An empty file would be reported as a second, wrong cause.
        if (std::error_code ignoredErrorCode; file.tellp() == 0) fs::remove(getOutputPath(name), ignoredErrorCode);
        break;
      }
      writtenByteCount_ += static_cast<uintmax_t>(size);
      checkSizeLimit(0);
      file.write(block_.data(), size);
    }
    if (!file.flush()) {
      throw Error(archivePath_.string(), makeMessage("%1 cannot be unpacked into %2: %3", name.string(),
                                                     directory_.string(), std::generic_category().message(errno)));
    }
  }

  /// Creates `name` as a hard link to the unpacked file `target`. Symbolic links are never created, so no path can
  /// resolve outside the directory.
  void createHardLink(const fs::path& name, const fs::path& target) {
    std::error_code errorCode;
    createParentDirectories(name);
    fs::create_hard_link(getOutputPath(target), getOutputPath(name), errorCode);
    if (errorCode)
      rejectedEntries_.push_back(
          {.file = name.generic_string(), .cause = makeMessage("the link target is not a file in the archive")});
  }

  fs::path archivePath_;
  fs::path directory_;
  ArchiveReader reader_{ArchiveReader::Formats::Archives};
  std::vector<char> block_ = std::vector<char>(kBlockSize);
  std::vector<std::pair<fs::path, fs::path>> links_;
  std::vector<Diagnostic> rejectedEntries_;
  uintmax_t writtenByteCount_ = 0;
  size_t fileCount_ = 0;
  bool hasReadFailed_ = false;
};

}  // namespace

bool isArchive(const fs::path& path) {
  std::error_code ignoredErrorCode;
  ArchiveReader reader(ArchiveReader::Formats::Any);
  if (!fs::is_regular_file(path, ignoredErrorCode) || !reader.openFile(path)) return false;
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(reader.get(), &entry);
  const auto format = static_cast<unsigned>(archive_format(reader.get())) & unsigned{ARCHIVE_FORMAT_BASE_MASK};
  // libarchive reads any file that starts with 512 NUL bytes as a tar archive without entries.
  if (status == ARCHIVE_EOF) return format == ARCHIVE_FORMAT_ZIP || format == ARCHIVE_FORMAT_7ZIP;
  return format != ARCHIVE_FORMAT_RAW;
}

bool containsEntry(const fs::path& archive, const std::function<bool(std::string_view)>& predicate) {
  ArchiveReader reader(ArchiveReader::Formats::Archives);
  if (!reader.openFile(archive, kBlockSize)) return false;
  archive_entry* entry = nullptr;
  for (size_t entryCount = 0; entryCount < kMaxArchiveFileCount; ++entryCount) {
    const int status = archive_read_next_header(reader.get(), &entry);
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) break;
    const char* name = archive_entry_pathname(entry);
    if (name != nullptr && predicate(fs::path(name).filename().string())) return true;
  }
  return false;
}

UnpackedArchive::UnpackedArchive(const fs::path& archive, const fs::path& parentDirectory,
                                 const std::function<void(double)>& reportProgress, const std::stop_token& stop)
    : directory_(parentDirectory),
      rejectedEntries_(Unpacker(archive, directory_.getPath()).unpackEntries(reportProgress, stop)) {}

}  // namespace passlens
