// The fonts of a diagram, and text measurement.
#pragma once

#include <string>

#include <absl/container/flat_hash_map.h>

#include <QFont>
#include <QFontMetricsF>

namespace passlens {

/// Diagrams fall back to the system font if this font is not installed.
inline constexpr const char* kFontFamily = "Inter";

enum class TextStyle : uint8_t { Title, Small, SmallBold, Body, Heading };

/// Returns the font for `style`. It is unhinted and sized in pixels, so that text has the same width at every zoom and
/// in every export.
QFont makeFont(TextStyle style);

struct MeasuredText {
  QString string;
  double width = 0;
};

/// Measures text and caches the results, because graphs repeat their labels. Not thread-safe.
class TextMeasurer {
 public:
  TextMeasurer();

  /// Returns `text` and its width, elided in the middle to fit `maxWidth`.
  MeasuredText measureText(const std::string& text, TextStyle style, double maxWidth);
  [[nodiscard]] MeasuredText measureText(const QString& text, TextStyle style, double maxWidth) const;

 private:
  /// Returns the sum of the character advances of `text`. The fonts have no kerning, so this equals the width and is
  /// much faster than shaping.
  [[nodiscard]] double computeWidth(const QString& text, TextStyle style) const;

  std::vector<QFontMetricsF> metrics_;
  absl::flat_hash_map<std::tuple<std::string, TextStyle, double>, MeasuredText> cache_;
};

}  // namespace passlens
