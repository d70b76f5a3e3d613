#include "app/gui/widgets/histogram.h"

#include <algorithm>
#include <cmath>

#include <QPainter>

#include "app/render/theme.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

// The exponents at which float16 values become subnormal, normal and infinite.
constexpr int kMinSubnormalExponent = -25;
constexpr int kMinNormalExponent = -14;
constexpr int kOverflowExponent = 16;

}  // namespace

Histogram::Histogram() {
  setFixedHeight(64);
  setAccessibleName(formatMessage(makeMessage("Histogram")));
  setToolTip(
      formatMessage(makeMessage("Magnitudes by power of two, with counts on a log scale. Values in the red zones "
                                "underflow or overflow in float16.")));
}

void Histogram::setStatistics(const sim::Statistics& statistics) {
  statistics_ = statistics;
  update();
}

void Histogram::paintEvent(QPaintEvent* /*event*/) {
  using sim::Statistics;
  const Theme& theme = Theme::fromPalette(palette());
  const QRectF plot(0, 2, width(), height() - 17);
  const auto mapExponentToX = [&](int exponent) {
    return plot.width() * (exponent - Statistics::kMinExponent) / Statistics::kBinCount;
  };
  QPainter painter(this);
  const auto fillExponentRange = [&](int from, int to, QColor color) {
    painter.fillRect(QRectF(mapExponentToX(from), plot.top(), mapExponentToX(to) - mapExponentToX(from), plot.height()),
                     color);
  };
  painter.fillRect(plot, theme.blendWithSurface(theme.getColor(DiffStatus::Removed), 0.14));
  fillExponentRange(kMinSubnormalExponent, kMinNormalExponent,
                    theme.blendWithSurface(theme.getColor(DiffStatus::Changed), 0.14));
  fillExponentRange(kMinNormalExponent, kOverflowExponent, theme.blendWithSurface(theme.edge, 0.12));

  const double maxLogCount =
      std::log1p(static_cast<double>(std::max<int64_t>(1, std::ranges::max(statistics_.histogram))));
  for (int exponent = Statistics::kMinExponent; const int64_t count : statistics_.histogram) {
    const double barHeight = plot.height() * std::log1p(static_cast<double>(count)) / maxLogCount;
    const bool isOutOfRange = exponent < kMinSubnormalExponent || exponent >= kOverflowExponent;
    painter.fillRect(QRectF(mapExponentToX(exponent), plot.bottom() - barHeight,
                            std::max(1.0, mapExponentToX(exponent + 1) - mapExponentToX(exponent) - 1), barHeight),
                     isOutOfRange ? theme.getColor(DiffStatus::Removed) : theme.accent);
    ++exponent;
  }
  QFont smallFont = font();
  smallFont.setPixelSize(11);
  painter.setFont(smallFont);
  painter.setPen(theme.secondaryText);
  for (const auto& [exponent, label] :
       {std::pair(kMinSubnormalExponent, "3e-8"), {kMinNormalExponent, "6e-5"}, {0, "1"}, {kOverflowExponent, "65504"}})
    painter.drawText(QRectF(mapExponentToX(exponent) - 30, plot.bottom() + 1, 60, 14), Qt::AlignCenter, label);
}

}  // namespace passlens
