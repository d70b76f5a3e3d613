// Reads file contents and file system metadata.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "core/support/fingerprint.h"

namespace passlens {

/// Larger graph files are rejected. The largest known dumps have tens of megabytes, and 2 GiB is protobuf's limit.
inline constexpr uintmax_t kMaxGraphFileBytes = uintmax_t{2} << 30U;
inline constexpr uintmax_t kMaxTensorFileBytes = uintmax_t{16} << 30U;

/// Stores one file at a time and reuses its memory for the next, because faulting in new pages costs more than reading.
/// Files are not memory-mapped: a compiler may be rewriting them, and accessing a truncated mapping kills the process.
class FileBuffer {
 public:
  explicit FileBuffer(uintmax_t maxBytes = kMaxGraphFileBytes) : maxBytes_(maxBytes) {}

  /// Returns up to `limit` bytes from the start of `path`. The view is valid until the next call. Like the reading
  /// functions below, throws an `Error` without a file name on failure.
  std::string_view readFile(const std::filesystem::path& path, size_t limit = SIZE_MAX);
  /// Like `readFile`, but decompresses a compressed file. The size limit also applies to the result.
  std::string_view readDecompressed(const std::filesystem::path& path);

 private:
  uintmax_t maxBytes_;
  std::unique_ptr<char[]> bytes_;  // NOLINT(*-avoid-c-arrays): a vector would zero its memory first
  size_t capacity_ = 0;
  std::string decompressed_;
};

uint64_t getFileSize(const std::filesystem::path& path);
/// Returns `size` bytes of `path` starting at `offset`. Throws an `Error` if the range extends past the end of the
/// file.
std::string readFileRange(const std::filesystem::path& path, uint64_t offset, uint64_t size);

/// Returns the fingerprint of the contents of `path`, read in chunks that fit in the CPU cache.
Fingerprint computeFileFingerprint(const std::filesystem::path& path);

/// The metadata that changes when a file is written or replaced.
struct FileStamp {
  uintmax_t size = 0;
  std::filesystem::file_time_type modified;
  uint64_t inode = 0;
  int64_t statusChanged = 0;  ///< The ctime in seconds, which programs cannot reset.

  [[nodiscard]] Fingerprint computeFingerprint() const;
  /// Returns true if `statusChanged` is more than one second old, so that a later write must change the stamp.
  [[nodiscard]] bool isStable() const;
  bool operator==(const FileStamp&) const = default;
};

/// Returns the stamp of `path`, or a default stamp if the file does not exist.
FileStamp getFileStamp(const std::filesystem::path& path);

/// Returns true if `path` is relative and lexically stays at or below its base directory. Does not resolve links.
bool isContainedPath(const std::filesystem::path& path);

/// Returns true if `name` is that of an AppleDouble file (`._NAME`) or of the directory in which macOS archives them.
inline bool isMacOsMetadata(std::string_view name) { return name.starts_with("._") || name == "__MACOSX"; }

/// Returns a sort key for `name` that orders digit runs numerically: `rank_2` before `rank_10`.
std::string makeNaturalSortKey(std::string_view name);

inline std::string_view stripByteOrderMark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// Returns the little-endian integer at `offset` in `bytes`. Bytes past the end read as zero.
template <class Number>
Number readLittleEndian(std::string_view bytes, size_t offset) {
  Number number = 0;
  for (size_t i = 0; i < sizeof number && offset + i < bytes.size(); ++i)
    number |= static_cast<Number>(static_cast<unsigned char>(bytes[offset + i])) << (8 * i);
  return number;
}

}  // namespace passlens
