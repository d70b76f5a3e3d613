#include "core/io/compression.h"

#include <algorithm>

#include <archive.h>

#include "core/io/archive_reader.h"
#include "core/support/diagnostic.h"
#include "core/support/memory_limit.h"

namespace passlens {
namespace {

Error makeDecompressionError(const ArchiveReader& reader) {
  return Error(makeMessage("the compressed file is corrupt or truncated: %1", reader.getErrorText()));
}

/// The last filter of a reader is its source.
bool isCompressed(const ArchiveReader& reader) { return archive_filter_count(reader.get()) > 1; }

/// Returns false if the decompressed data is empty.
bool beginData(const ArchiveReader& reader) {
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(reader.get(), &entry);
  if (status < ARCHIVE_WARN) throw makeDecompressionError(reader);
  return status != ARCHIVE_EOF;
}

/// Returns the next decompressed chunk, which is valid until the next call and is empty at the end.
std::string_view readChunk(const ArchiveReader& reader) {
  const void* data = nullptr;
  size_t size = 0;
  la_int64_t offset = 0;
  if (archive_read_data_block(reader.get(), &data, &size, &offset) < ARCHIVE_OK) throw makeDecompressionError(reader);
  return {static_cast<const char*>(data), size};
}

/// Stores the first `maxStoredByteCount` decompressed bytes in `output`, and returns the decompressed size. Returns
/// `std::nullopt` if `bytes` are not compressed.
std::optional<uintmax_t> decompressInto(std::string& output, std::string_view bytes, size_t maxStoredByteCount,
                                        uintmax_t maxByteCount) {
  ArchiveReader reader(ArchiveReader::Formats::Raw);
  if (!reader.openMemory(bytes)) throw makeDecompressionError(reader);
  if (!isCompressed(reader)) return std::nullopt;
  uintmax_t byteCount = 0;
  if (!beginData(reader)) return byteCount;
  for (std::string_view chunk; !(chunk = readChunk(reader)).empty();) {
    byteCount += chunk.size();
    if (byteCount > maxByteCount)
      throw Error(makeMessage("the decompressed file is larger than the limit of %1 GiB", maxByteCount >> 30U));
    output += chunk.substr(0, maxStoredByteCount - output.size());
  }
  return byteCount;
}

}  // namespace

std::optional<std::string> decompressBytes(std::string_view bytes, uintmax_t maxByteCount) {
  // Larger data is measured first and decompressed again, so that a decompression bomb is rejected in constant memory.
  constexpr size_t kMaxSinglePassBytes = size_t{64} << 20U;
  if (bytes.empty()) return std::nullopt;
  std::string output;
  const std::optional<uintmax_t> byteCount = decompressInto(output, bytes, kMaxSinglePassBytes, maxByteCount);
  if (!byteCount) return std::nullopt;
  if (*byteCount > output.size()) {
    checkMemoryLimit(*byteCount);
    output.clear();
    output.reserve(*byteCount);
    decompressInto(output, bytes, *byteCount, maxByteCount);
  }
  return output;
}

std::optional<std::string> decompressFileHead(const std::filesystem::path& path, size_t byteCount) {
  ArchiveReader reader(ArchiveReader::Formats::Raw);
  if (!reader.openFile(path)) throw makeDecompressionError(reader);
  if (!isCompressed(reader)) return std::nullopt;
  std::string head;
  if (!beginData(reader)) return head;
  for (std::string_view chunk; head.size() < byteCount && !(chunk = readChunk(reader)).empty();)
    head += chunk.substr(0, byteCount - head.size());
  return head;
}

std::string_view removeCompressionExtension(std::string_view fileName) {
  for (const std::string_view extension : {".gz", ".bz2", ".xz", ".lzma", ".lz", ".zst", ".lz4", ".Z"}) {
    if (fileName.ends_with(extension)) return fileName.substr(0, fileName.size() - extension.size());
  }
  return fileName;
}

bool hasUncompressedCopy(const std::filesystem::path& path) {
  const std::string name = path.string();
  const std::string_view uncompressedName = removeCompressionExtension(name);
  std::error_code ignoredErrorCode;
  return uncompressedName.size() < name.size() && std::filesystem::is_regular_file(uncompressedName, ignoredErrorCode);
}

}  // namespace passlens
