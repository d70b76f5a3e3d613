// Writes a figure as SVG or PDF, preserving text as text.
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "app/export/writers.h"

namespace passlens {
namespace {

constexpr int kPixelsPerInch = 96;
constexpr double kPointsPerPixel = 0.75;
/// PDF readers reject a page with a longer side. Scaling a page down is lossless, since it contains only vector
/// graphics.
constexpr double kMaxPageSizeInPoints = 14'400;

}  // namespace

void writeSvg(const Figure& figure, QIODevice& out, const ExportOptions& /*options*/) {
  const QRectF bounds(QPointF(), figure.size());
  QBuffer buffer;
  QSvgGenerator svg;
  svg.setOutputDevice(&buffer);
  svg.setResolution(kPixelsPerInch);
  svg.setSize(figure.size().toSize());
  svg.setViewBox(bounds);
  // `QSvgGenerator` does not escape the title and description, so they must not contain text from a dump.
  svg.setTitle("PassLens");
  svg.setDescription("A MindSpore graph");
  QPainter painter(&svg);
  figure.paint(painter, bounds);
  painter.end();
  // Adds fallback fonts: `QSvgGenerator` names only one, and a browser without that font would use a serif.
  const QByteArray fontAttribute = QByteArray("font-family=\"") + kFontFamily;
  out.write(buffer.buffer().replace(fontAttribute + '"', fontAttribute + ", Helvetica, Arial, sans-serif\""));
}

void writePdf(const Figure& figure, QIODevice& out, const ExportOptions& /*options*/) {
  const QSizeF sizeInPoints = figure.size() * kPointsPerPixel;
  const double scale = std::min(1.0, kMaxPageSizeInPoints / std::max(sizeInPoints.width(), sizeInPoints.height()));
  QPdfWriter pdf(&out);
  pdf.setTitle(figure.getTitle());
  pdf.setCreator("PassLens");
  pdf.setResolution(kPixelsPerInch);
  pdf.setPageSize(QPageSize(sizeInPoints * scale, QPageSize::Point, {}, QPageSize::ExactMatch));
  pdf.setPageMargins({});
  QPainter painter(&pdf);
  painter.scale(scale, scale);
  figure.paint(painter, QRectF(QPointF(), figure.size()));
}

}  // namespace passlens
