// Splits strings and formats numbers. Debian's Abseil has its own `string_view`, so `absl::StrSplit` does not accept
// ours.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace passlens {

/// Splits `text` at each `separator`, and keeps empty substrings. Returns no substring for an empty `text`.
std::vector<std::string_view> splitString(std::string_view text, char separator);

/// Returns the non-empty substrings of `text` between any of the characters in `separators`.
std::vector<std::string_view> splitTokens(std::string_view text, std::string_view separators);

/// Returns true if `item` is one of the substrings of `list` that `separator` delimits.
bool containsListItem(std::string_view list, char separator, std::string_view item);

/// Returns the shortest digits that round-trip to `number`, in fixed notation from 1e-04 up to but excluding 1e+16, and
/// otherwise in scientific notation. In contrast, `std::format` prints `1e-04` for 0.0001 and `1e+05` for 100000.
std::string formatFloat(double number);
std::string formatFloat(float number);

}  // namespace passlens
