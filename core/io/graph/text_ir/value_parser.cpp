#include "core/io/graph/text_ir/value_parser.h"

#include <algorithm>

#include "core/io/graph/text_ir/type_parser.h"
#include "core/io/text_scanning.h"

namespace passlens::text_ir {
namespace {

using std::string_view;

constexpr int kMaxSequenceDepth = 32;

/// Returns `text` without the spaces and carriage returns that an editor may have added before its line breaks.
std::string trimLineEnds(string_view text) {
  if (text.find('\n') == kNotFound) return std::string(text);
  std::string normalized;
  for (LineReader lines(text); !lines.isAtEnd();) (normalized += lines.readLine()) += '\n';
  normalized.pop_back();
  return normalized;
}

/// Collapses the whitespace in `text`, because releases pad and wrap tensor elements differently.
std::string collapseWhitespace(string_view text) {
  std::string normalized;
  for (const char c : trimWhitespace(text)) {
    if (!isSpace(c)) {
      normalized += c;
    } else if (normalized.back() != ' ' && normalized.back() != '[') {
      normalized += ' ';
    }
  }
  return normalized;
}

std::optional<Value> parseNumberValue(string_view text) {
  if (const auto integer = parseNumber<int64_t>(text)) return Value{*integer};
  if (const auto floatingPoint = parseNumber<double>(text)) return Value{*floatingPoint};
  return {};
}

/// Parses the arguments of `Tensor(shape=[2], dtype=Int32, value=[4 5])`. Returns `std::nullopt` if they are malformed.
std::optional<Value> parseTensor(string_view text) {
  const auto shape = consumePrefix(text, "shape=") ? consumeGroup(text) : std::nullopt;
  constexpr string_view kValuePrefix = ", value=";
  if (!shape || !consumePrefix(text, ", dtype=")) return {};
  const size_t valueOffset = text.find(kValuePrefix);
  if (valueOffset == kNotFound) return {};
  const string_view elements = text.substr(valueOffset + kValuePrefix.size());
  return Value{TensorLiteral{.dtype = DType::fromName(text.substr(0, valueOffset)),
                             .shape = parseDimensions(*shape),
                             .elements = collapseWhitespace(elements.substr(0, elements.find(", name=")))}};
}

/// Parses `Tensor(43)[2, 3]`, which has a type id and a shape but no elements. Returns `std::nullopt` for other text.
std::optional<Value> parseTensorPlaceholder(string_view text) {
  const auto id = consumePrefix(text, "Tensor(") ? consumeNumber<int64_t>(text) : std::nullopt;
  const auto shape = id && consumePrefix(text, ")") ? consumeGroup(text) : std::nullopt;
  const auto dtype = shape ? DType::findByTypeId(*id) : std::nullopt;
  if (!shape || !dtype) return {};
  return Value{TensorLiteral{*dtype, parseDimensions(*shape), "[...]"}};
}

/// Parses `kind(content)`, such as `I64(3)`. Returns `std::nullopt` if it is not a typed value.
std::optional<Value> parseTypedValue(string_view kind, string_view content) {
  if (kind == "Tensor") return parseTensor(content);
  const auto dtype = DType::findByName(kind);
  if (!dtype) return {};
  if (*dtype == DType::Bool) return Value{content == "1" || content == "true"};
  if (!dtype->isFloatingPoint()) return parseNumberValue(content);
  const auto floatingPoint = parseNumber<double>(content);
  return floatingPoint ? std::optional(Value{*floatingPoint}) : std::nullopt;
}

std::optional<Value> parseKeyword(string_view text) {
  if (text == "true" || text == "false") return Value{text == "true"};
  if (text == "None" || text == "null") return Value{};
  if (text == "UMonad[U]") return Value{"U"};
  if (text == "IOMonad[IO]") return Value{"IO"};
  if (const auto dtype = DType::findByName(text)) return Value{std::string(dtype->getName())};
  return {};
}

Value parseNestedValue(string_view text, int depth) {
  if (text.empty()) return {std::string()};
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"') {
    return {trimLineEnds(text.substr(1, text.size() - 2))};
  }
  if (auto placeholder = parseTensorPlaceholder(text)) return std::move(*placeholder);
  if (text.front() == '(' || text.front() == '[') {
    string_view rest = text;
    if (const auto content = consumeGroup(rest); content && rest.empty() && depth < kMaxSequenceDepth) {
      const std::vector<string_view> substrings = splitTopLevel(*content, ", ");
      Value::Sequence items;
      items.reserve(substrings.size());
      for (const string_view substring : substrings) items.push_back(parseNestedValue(substring, depth + 1));
      return {std::move(items)};
    }
  } else if (const size_t openOffset = text.back() == ')' ? text.find('(') : kNotFound; openOffset != kNotFound) {
    if (auto typed =
            parseTypedValue(text.substr(0, openOffset), text.substr(openOffset + 1, text.size() - openOffset - 2))) {
      return std::move(*typed);
    }
  } else if (auto simple = isDigit(text.front()) || text.front() == '-' ? parseNumberValue(text) : parseKeyword(text)) {
    return std::move(*simple);
  }
  return {trimLineEnds(text)};
}

/// Returns the length of the key if `substring` starts with `key: ` or `key=`, and 0 otherwise.
size_t getKeyLength(string_view substring) {
  const auto* end =
      std::ranges::find_if(substring, [](char c) { return c == ':' || c == '=' || c == '"' || isSpace(c); });
  const string_view suffix(end, substring.end());
  const bool isKey = suffix.starts_with(": ") || suffix.starts_with('=') || suffix == ":";
  return isKey ? substring.size() - suffix.size() : 0;
}

}  // namespace

Value parseValue(string_view text) { return parseNestedValue(text, 0); }

AttributeSet parseAttributes(string_view text) {
  const std::vector<string_view> substrings = splitTopLevel(text, ", ");
  std::vector<Attribute> attributes;
  attributes.reserve(substrings.size());
  for (size_t first = 0, end = 1; first < substrings.size(); first = end++) {
    // An unquoted string can contain commas, so a value extends to the next substring that starts with a key.
    while (end < substrings.size() && getKeyLength(substrings[end]) == 0) ++end;
    const string_view pair = trimWhitespace(joinViews(substrings[first], substrings[end - 1]));
    if (const size_t keyLength = getKeyLength(pair); keyLength > 0) {
      attributes.push_back(
          {std::string(pair.substr(0, keyLength)), parseValue(trimWhitespace(pair.substr(keyLength + 1)))});
    }
  }
  return AttributeSet(std::move(attributes));
}

}  // namespace passlens::text_ir
