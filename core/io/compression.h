// Single compressed files, such as `graph.ir.gz`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace passlens {

/// Returns the decompressed `bytes`, or `std::nullopt` if they are not compressed. Throws an `Error` without a file
/// name if they are corrupt or expand to more than `maxByteCount`.
std::optional<std::string> decompressBytes(std::string_view bytes, uintmax_t maxByteCount);

/// Returns at most the first `byteCount` decompressed bytes of `path`, or `std::nullopt` if it is not compressed.
/// Throws an `Error` without a file name if they are corrupt.
std::optional<std::string> decompressFileHead(const std::filesystem::path& path, size_t byteCount);

/// Returns `graph.ir` for `graph.ir.gz`, and `fileName` itself if it has no compressor's extension.
std::string_view removeCompressionExtension(std::string_view fileName);

/// Returns true if `path` is `NAME.gz` or the like and `NAME` exists too, as after `gzip --keep`.
bool hasUncompressedCopy(const std::filesystem::path& path);

}  // namespace passlens
