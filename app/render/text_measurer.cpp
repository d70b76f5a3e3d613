#include "app/render/text_measurer.h"

#include "app/text/formatting.h"

namespace passlens {
namespace {

constexpr auto kStyles = std::to_array<std::pair<int, QFont::Weight>>({
    {13, QFont::DemiBold},  // Title
    {11, QFont::Normal},    // Small
    {11, QFont::DemiBold},  // SmallBold
    {13, QFont::Normal},    // Body
    {20, QFont::Bold},      // Heading
});

/// No node is wide enough for more characters, and measuring a megabyte of kernel source takes seconds.
constexpr qsizetype kMaxTextLength = 400;

}  // namespace

QFont makeFont(TextStyle style) {
  QFont font(kFontFamily);
  font.setStyleHint(QFont::SansSerif);
  font.setHintingPreference(QFont::PreferNoHinting);
  font.setKerning(false);
  font.setPixelSize(kStyles[static_cast<size_t>(style)].first);
  font.setWeight(kStyles[static_cast<size_t>(style)].second);
  return font;
}

TextMeasurer::TextMeasurer() {
  for (size_t style = 0; style < kStyles.size(); ++style)
    metrics_.emplace_back(makeFont(static_cast<TextStyle>(style)));
}

MeasuredText TextMeasurer::measureText(const std::string& text, TextStyle style, double maxWidth) {
  if (text.empty()) return {};
  MeasuredText& cached = cache_[{text, style, maxWidth}];
  if (cached.string.isEmpty()) cached = measureText(sanitizeText(text), style, maxWidth);
  return cached;
}

MeasuredText TextMeasurer::measureText(const QString& text, TextStyle style, double maxWidth) const {
  QString string = text.left(kMaxTextLength);
  if (const double width = computeWidth(string, style); width <= maxWidth) return {string, width};
  string = metrics_[static_cast<size_t>(style)].elidedText(string, Qt::ElideMiddle, maxWidth);
  return {string, computeWidth(string, style)};
}

double TextMeasurer::computeWidth(const QString& text, TextStyle style) const {
  const QFontMetricsF& metrics = metrics_[static_cast<size_t>(style)];
  double width = 0;
  for (const QChar c : text) {
    if (c.isSurrogate()) return metrics.horizontalAdvance(text);
    width += metrics.horizontalAdvance(c);
  }
  return width;
}

}  // namespace passlens
