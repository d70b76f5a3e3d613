// Unpacks an archive of dumps into a temporary directory that exists for as long as the archive is open.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <stop_token>
#include <vector>

#include "core/support/diagnostic.h"
#include "core/support/temporary_directory.h"

namespace passlens {

/// Unpacking throws an `Error` if the total size of the files exceeds this limit.
inline constexpr uintmax_t kMaxUnpackedArchiveBytes = uintmax_t{64} << 30U;
inline constexpr size_t kMaxArchiveFileCount = 1'000'000;

/// Returns true if `path` is a regular file whose content is a tar, zip, 7z or RAR archive, compressed or not.
bool isArchive(const std::filesystem::path& path);

/// Returns true if `predicate` accepts the file name of an entry of `archive`. Extracts nothing.
bool containsEntry(const std::filesystem::path& archive, const std::function<bool(std::string_view)>& predicate);

class UnpackedArchive {
 public:
  /// Unpacks `archive` into a new directory under `parentDirectory`, and calls `reportProgress` with the fraction
  /// completed. Creates only regular files, never symbolic links or devices. Throws an `Error` if the archive cannot be
  /// opened or written out, or exceeds a limit.
  UnpackedArchive(const std::filesystem::path& archive, const std::filesystem::path& parentDirectory,
                  const std::function<void(double)>& reportProgress, const std::stop_token& stop);

  [[nodiscard]] const std::filesystem::path& getDirectory() const { return directory_.getPath(); }
  /// Returns one diagnostic for each entry that was skipped or truncated. Its `file` is the entry's name in the
  /// archive.
  [[nodiscard]] const std::vector<Diagnostic>& getRejectedEntries() const { return rejectedEntries_; }

 private:
  TemporaryDirectory directory_;
  std::vector<Diagnostic> rejectedEntries_;
};

}  // namespace passlens
