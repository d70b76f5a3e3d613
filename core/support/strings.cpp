#include "core/support/strings.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <format>
#include <ranges>

namespace passlens {
namespace {

template <std::floating_point Float>
std::string formatShortestDigits(Float number) {
  const Float magnitude = std::abs(number);
  const bool isFixed = magnitude >= static_cast<Float>(1e-4) && magnitude < static_cast<Float>(1e16);
  std::array<char, 32> buffer{};
  char* const end = std::to_chars(buffer.begin(), buffer.end(), number, std::chars_format::scientific).ptr;
  if (!isFixed) return number == 0 ? std::format("{}", number) : std::string(buffer.begin(), end);

  // Move the decimal point here, because `chars_format::fixed` prints the exact digits of a large number, not zeros.
  char* const exponentMarker = std::find(buffer.begin(), end, 'e');
  int exponent = 0;
  std::from_chars(exponentMarker + (exponentMarker[1] == '+' ? 2 : 1), end, exponent);
  std::string text(buffer.begin() + (number < 0 ? 1 : 0), exponentMarker);
  std::erase(text, '.');
  if (exponent < 0) text.insert(0, static_cast<size_t>(-exponent), '0');
  const auto integerDigitCount = static_cast<size_t>(std::max(exponent, 0)) + 1;
  if (text.size() > integerDigitCount) {
    text.insert(integerDigitCount, 1, '.');
  } else {
    text.resize(integerDigitCount, '0');
  }
  return number < 0 ? '-' + text : text;
}

}  // namespace

std::vector<std::string_view> splitString(std::string_view text, char separator) {
  std::vector<std::string_view> substrings;
  for (const auto substring : text | std::views::split(separator)) substrings.emplace_back(substring);
  return substrings;
}

std::vector<std::string_view> splitTokens(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> tokens;
  for (size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
    tokens.push_back(text.substr(start, text.find_first_of(separators, start) - start));
    start += tokens.back().size();
  }
  return tokens;
}

bool containsListItem(std::string_view list, char separator, std::string_view item) {
  return std::ranges::any_of(list | std::views::split(separator),
                             [item](const auto& substring) { return std::string_view(substring) == item; });
}

std::string formatFloat(double number) { return formatShortestDigits(number); }

std::string formatFloat(float number) { return formatShortestDigits(number); }

}  // namespace passlens
