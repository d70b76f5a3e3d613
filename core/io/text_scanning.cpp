#include "core/io/text_scanning.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace passlens::text_ir {
namespace {

enum class CharClass : uint8_t { None, Open, Close, Quote };

constexpr auto kCharClasses = [] {
  std::array<CharClass, 256> charClasses{};
  charClasses['('] = charClasses['['] = charClasses['{'] = CharClass::Open;
  charClasses[')'] = charClasses[']'] = charClasses['}'] = CharClass::Close;
  charClasses['"'] = charClasses['\''] = CharClass::Quote;
  return charClasses;
}();

CharClass getCharClass(char c) { return kCharClasses[static_cast<unsigned char>(c)]; }

/// Skips `"..."` and the `'...'` of `Script['...']`. Other single quotes are not delimiters.
class StringLiteralScanner {
 public:
  explicit StringLiteralScanner(std::string_view text) : text_(text) {}

  /// Returns the offset of the quote that closes the literal at `openOffset`, or `openOffset` if no literal starts
  /// there.
  size_t skipLiteral(size_t openOffset) {
    const bool isScript = text_[openOffset] == '\'';
    bool& hasSearchFailed = isScript ? hasScriptSearchFailed_ : hasStringSearchFailed_;
    if (hasSearchFailed || (isScript && !text_.substr(0, openOffset).ends_with("Script["))) return openOffset;
    for (size_t offset = openOffset; (offset = text_.find(text_[openOffset], offset + 1)) != kNotFound;) {
      const std::string_view suffix = text_.substr(offset + 1);
      if (isScript ? isScriptEnd(suffix) : isStringEnd(suffix)) return offset;
    }
    hasSearchFailed = true;
    return openOffset;
  }

 private:
  static bool isStringEnd(std::string_view suffix) {
    return suffix.empty() || std::string_view(",)]}:").find(suffix.front()) != kNotFound;
  }
  static bool isScriptEnd(std::string_view suffix) {
    return suffix == "]" || suffix.starts_with("], ") || suffix.starts_with("])");
  }

  std::string_view text_;
  // A failed search is not repeated, so scanning stays linear in a text with many unmatched quotes.
  bool hasStringSearchFailed_ = false;
  bool hasScriptSearchFailed_ = false;
};

/// The lexical rules of dump text: every kind of bracket nests.
class DumpSyntax {
 public:
  explicit DumpSyntax(std::string_view text) : literalScanner_(text) {}

  static CharClass classifyChar(char c) { return getCharClass(c); }
  size_t skipLiteral(size_t openOffset) { return literalScanner_.skipLiteral(openOffset); }

 private:
  StringLiteralScanner literalScanner_;
};

/// The lexical rules of text that a user typed: only parentheses nest, and every `"` opens or closes a string.
class UserSyntax {
 public:
  explicit UserSyntax(std::string_view text) : text_(text) {}

  static CharClass classifyChar(char c) { return c == '(' || c == ')' || c == '"' ? getCharClass(c) : CharClass::None; }
  /// Returns the offset of the quote that closes the one at `openOffset`, or `kNotFound`.
  [[nodiscard]] size_t skipLiteral(size_t openOffset) const { return text_.find('"', openOffset + 1); }

 private:
  std::string_view text_;
};

/// Calls `onSeparator(offset)` for each `separator` outside the brackets and string literals of `Syntax`, until it
/// returns false. Returns true if the scanned part of `text` is balanced.
template <class Syntax, class Callback>
bool scanTopLevel(std::string_view text, std::string_view separator, const Callback& onSeparator) {
  Syntax syntax(text);
  int depth = 0;
  bool hasUnmatchedClose = false;
  for (size_t offset = 0; offset < text.size(); ++offset) {
    if (depth == 0 && text[offset] == separator.front() && text.substr(offset).starts_with(separator)) {
      if (!onSeparator(offset)) break;
      offset += separator.size() - 1;
    } else if (const CharClass charClass = Syntax::classifyChar(text[offset]); charClass == CharClass::Quote) {
      offset = syntax.skipLiteral(offset);
      if (offset == kNotFound) return false;
    } else if (charClass != CharClass::None) {
      hasUnmatchedClose |= charClass == CharClass::Close && depth == 0;
      depth = charClass == CharClass::Open ? depth + 1 : std::max(depth - 1, 0);
    }
  }
  return depth == 0 && !hasUnmatchedClose;
}

/// Appends the top-level substrings of `text` to `substrings`. Returns true if `text` is balanced.
template <class Syntax>
bool appendTopLevelSubstrings(std::string_view text, std::string_view separator,
                              std::vector<std::string_view>& substrings) {
  if (text.empty()) return true;
  substrings.reserve(8);
  size_t startOffset = 0;
  const bool isBalanced = scanTopLevel<Syntax>(text, separator, [&](size_t offset) {
    substrings.push_back(text.substr(startOffset, offset - startOffset));
    startOffset = offset + separator.size();
    return true;
  });
  substrings.push_back(text.substr(startOffset));
  return isBalanced;
}

}  // namespace

size_t findClosingBracket(std::string_view text, size_t openOffset) {
  StringLiteralScanner literalScanner(text);
  int depth = 0;
  for (size_t offset = openOffset; offset < text.size(); ++offset) {
    const CharClass charClass = getCharClass(text[offset]);
    if (charClass == CharClass::None) [[likely]]
      continue;
    if (charClass == CharClass::Quote) offset = literalScanner.skipLiteral(offset);
    if (charClass == CharClass::Open) ++depth;
    if (charClass == CharClass::Close && --depth == 0) return offset;
  }
  return kNotFound;
}

std::optional<std::string_view> consumeGroup(std::string_view& text) {
  if (text.empty() || getCharClass(text.front()) != CharClass::Open) return {};
  const size_t closeOffset = findClosingBracket(text, 0);
  if (closeOffset == kNotFound) return {};
  const std::string_view content = text.substr(1, closeOffset - 1);
  text.remove_prefix(closeOffset + 1);
  return content;
}

size_t findTopLevel(std::string_view text, std::string_view separator) {
  size_t firstOffset = kNotFound;
  scanTopLevel<DumpSyntax>(text, separator, [&firstOffset](size_t offset) {
    firstOffset = offset;
    return false;
  });
  return firstOffset;
}

std::vector<std::string_view> splitTopLevel(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> substrings;
  appendTopLevelSubstrings<DumpSyntax>(text, separator, substrings);
  return substrings;
}

std::optional<std::vector<std::string_view>> splitOutsideParentheses(std::string_view text,
                                                                     std::string_view separator) {
  std::vector<std::string_view> substrings;
  if (!appendTopLevelSubstrings<UserSyntax>(text, separator, substrings)) return std::nullopt;
  return substrings;
}

}  // namespace passlens::text_ir
