// Converts the bytes of a text file to what the parsers expect: UTF-8 with LF or CRLF line endings.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/support/diagnostic.h"

namespace passlens {

/// Returns `bytes` without a byte-order mark, with UTF-16 and UTF-32 converted to UTF-8 and CR line endings to LF. The
/// result is a view of `bytes` if they need no conversion, and otherwise of `storage`, which may also own `bytes`.
/// Throws an `Error` without a file name if the conversion fails.
std::string_view decodeText(std::string_view bytes, std::string& storage);

/// Reads, decompresses and decodes `path`. Throws an `Error` without a file name.
std::string readTextFile(const std::filesystem::path& path);

/// Returns a diagnostic without a file name for the first byte of `text` that is not UTF-8, or `std::nullopt`.
std::optional<Diagnostic> findInvalidUtf8(std::string_view text);

}  // namespace passlens
