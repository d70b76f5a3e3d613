#include "core/io/text_encoding.h"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <format>
#include <memory>

#include <absl/strings/str_replace.h>
#include <google/protobuf/stubs/common.h>
#include <iconv.h>

#include "core/io/compression.h"
#include "core/io/file.h"
#include "core/io/text_scanning.h"

namespace passlens {
namespace {

using namespace std::string_view_literals;

/// Returns the name of the encoding that the byte-order mark of `bytes` declares, or null for UTF-8 and for no mark.
const char* findDeclaredEncoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ? "UTF-16" : nullptr;
}

/// Drops an incomplete last character, since `bytes` may be the head of a file.
std::string convertToUtf8(std::string_view bytes, const char* encoding) {
  iconv_t descriptor = iconv_open("UTF-8", encoding);
  if (std::bit_cast<intptr_t>(descriptor) == -1)
    throw Error(makeMessage("the C library cannot convert %1 text", encoding));
  const std::unique_ptr<void, decltype(&iconv_close)> converter(descriptor, iconv_close);
  std::string text(bytes.size() / 2 * 3, '\0');  // A 16-bit code unit takes at most 3 bytes in UTF-8.
  char* input = const_cast<char*>(bytes.data());
  char* output = text.data();
  size_t unreadByteCount = bytes.size();
  size_t freeByteCount = text.size();
  if (iconv(descriptor, &input, &unreadByteCount, &output, &freeByteCount) == SIZE_MAX && errno == EILSEQ)
    throw Error(makeMessage("invalid %1 text at byte offset %2", encoding, bytes.size() - unreadByteCount));
  text.resize(text.size() - freeByteCount);
  return text;
}

/// Returns true if every other byte of the first characters is NUL, as in UTF-16 text that starts with ASCII.
bool startsWithUtf16Ascii(std::string_view bytes) {
  constexpr size_t kSampleByteCount = 16;
  if (bytes.size() < kSampleByteCount) return false;
  for (size_t index = 0; index + 1 < kSampleByteCount; ++index) {
    if ((bytes[index] == '\0') == (bytes[index + 1] == '\0')) return false;
  }
  return true;
}

bool isAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }

/// Returns the index of the first byte of `text` at or after `offset` that is not ASCII, or the size of `text`.
size_t skipAscii(std::string_view text, size_t offset) {
  constexpr size_t kBlockSize = 128;
  for (; offset + kBlockSize <= text.size(); offset += kBlockSize) {
    unsigned char bits = 0;  // A loop without an early exit is vectorized.
    for (size_t index = 0; index < kBlockSize; ++index) bits |= static_cast<unsigned char>(text[offset + index]);
    if (bits >= 0x80) break;
  }
  while (offset < text.size() && isAscii(text[offset])) ++offset;
  return offset;
}

/// Returns the length of the longest prefix of `text` that is UTF-8. Only runs of non-ASCII bytes go to the validator,
/// which would add a fifth to the parse time if it read all of a dump.
size_t measureUtf8Prefix(std::string_view text) {
  size_t offset = 0;
  while ((offset = skipAscii(text, offset)) < text.size()) {
    const std::string_view rest = text.substr(offset, INT32_MAX);
    const auto runLength = static_cast<size_t>(std::ranges::find_if(rest, isAscii) - rest.begin());
    const std::string_view run = rest.substr(0, runLength);
    const auto validLength =
        static_cast<size_t>(google::protobuf::internal::UTF8SpnStructurallyValid({run.data(), run.size()}));
    offset += validLength;
    if (validLength < runLength) break;
  }
  return offset;
}

}  // namespace

std::string_view decodeText(std::string_view bytes, std::string& storage) {
  if (const char* encoding = findDeclaredEncoding(bytes)) {
    storage = convertToUtf8(bytes, encoding);
    bytes = storage;
  } else if (startsWithUtf16Ascii(bytes)) {
    throw Error(makeMessage("expected UTF-8 text, got UTF-16 without a byte-order mark; save the file as UTF-8"));
  }
  bytes = stripByteOrderMark(bytes);
  if (!text_ir::LineReader(bytes).readLine().contains('\r')) return bytes;
  storage = absl::StrReplaceAll({bytes.data(), bytes.size()}, {{"\r\n", "\n"}, {"\r", "\n"}});
  return storage;
}

std::string readTextFile(const std::filesystem::path& path) {
  FileBuffer buffer;
  std::string storage;
  return std::string(decodeText(buffer.readDecompressed(path), storage));
}

std::optional<Diagnostic> findInvalidUtf8(std::string_view text) {
  const size_t offset = measureUtf8Prefix(text);
  if (offset == text.size()) return std::nullopt;
  return Diagnostic{
      .line = static_cast<int>(std::ranges::count(text.substr(0, offset), '\n')) + 1,
      .cause = makeMessage("expected UTF-8 text, got byte 0x%1; convert the file from its encoding, as in "
                           "\"iconv -f GBK -t UTF-8\"",
                           std::format("{:02X}", static_cast<unsigned char>(text[offset])))};
}

}  // namespace passlens
