// Scanning primitives for text IR and other dump text. Text IR has no escaping, so only brackets and quotes delimit its
// tokens.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>
#include <vector>

namespace passlens::text_ir {

inline constexpr size_t kNotFound = std::string_view::npos;

constexpr bool isSpace(char c) { return c == ' ' || c == '\r' || c == '\n' || c == '\t'; }
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }

constexpr std::string_view trimTrailingWhitespace(std::string_view text) {
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::string_view trimWhitespace(std::string_view text) {
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  return trimTrailingWhitespace(text);
}

/// Removes `prefix` from the start of `text`. Returns false, leaving `text` unchanged, if it does not start with
/// `prefix`.
constexpr bool consumePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Removes the number at the start of `text` and returns it. Returns `std::nullopt` if `text` does not start with a
/// number.
template <class Number>
std::optional<Number> consumeNumber(std::string_view& text) {
  Number number{};
  const auto [end, errorCode] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (errorCode != std::errc()) return {};
  text.remove_prefix(static_cast<size_t>(end - text.data()));
  return number;
}

/// Parses all of `text` as a number. Returns `std::nullopt` if it is invalid or has trailing characters.
template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
  const auto number = consumeNumber<Number>(text);
  return text.empty() ? number : std::nullopt;
}

/// Returns the offset of the bracket that closes the `(`, `[` or `{` at `openOffset`, or `kNotFound`. Skips string
/// literals. Ignores angle brackets, because `->` and Python source text leave them unbalanced.
size_t findClosingBracket(std::string_view text, size_t openOffset);

/// Removes the bracketed group at the start of `text` and returns its content. Returns `std::nullopt` if there is no
/// group or it is not closed.
std::optional<std::string_view> consumeGroup(std::string_view& text);

/// Returns the offset of the first `separator` in `text` outside brackets and string literals, or `kNotFound`.
size_t findTopLevel(std::string_view text, std::string_view separator);

/// Splits `text` at each `separator` outside brackets and string literals. Returns an empty list for an empty `text`.
std::vector<std::string_view> splitTopLevel(std::string_view text, std::string_view separator);

/// Like `splitTopLevel`, but for text that a user typed: only parentheses nest, and every `"` opens or closes a string.
/// Returns `std::nullopt` if the parentheses or quotes of `text` are unbalanced.
std::optional<std::vector<std::string_view>> splitOutsideParentheses(std::string_view text, std::string_view separator);

/// Reads text line by line, removing line terminators and trailing whitespace.
class LineReader {
 public:
  explicit LineReader(std::string_view text) : remainingText_(text) {}

  [[nodiscard]] bool isAtEnd() const { return remainingText_.empty(); }
  /// Returns the text after the last line read.
  [[nodiscard]] std::string_view getRemainingText() const { return remainingText_; }
  /// Returns the 1-based number of the last line read.
  [[nodiscard]] int getLineNumber() const { return lineNumber_; }

  std::string_view readLine() {
    const std::string_view line = remainingText_.substr(0, remainingText_.find('\n'));
    remainingText_.remove_prefix(std::min(line.size() + 1, remainingText_.size()));
    ++lineNumber_;
    return trimTrailingWhitespace(line);
  }

 private:
  std::string_view remainingText_;
  int lineNumber_ = 0;
};

/// Returns the view from the start of `first` to the end of `last`, which must be views of the same buffer.
inline std::string_view joinViews(std::string_view first, std::string_view last) { return {first.begin(), last.end()}; }

}  // namespace passlens::text_ir
