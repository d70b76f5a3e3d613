// Writes a figure as a PNG of any size. An entire training graph is taller than Qt can paint at once, so the image is
// painted and encoded in strips.
#include <cmath>

#include <spng.h>

#include <QIODevice>
#include <QImage>
#include <QPainter>

#include "app/export/writers.h"

namespace passlens {
namespace {

constexpr double kMaxPixelCountAtDoubleScale = 100e6;
constexpr double kMaxPixelCountInMemory = 250e6;
constexpr double kMaxPixelCount = 4e9;
constexpr double kMaxSideLength = 1e7;
constexpr int kTileWidth = 16'384;
constexpr int kPixelsPerStrip = 4'000'000;

double computePixelCount(const Figure& figure, double scale) {
  return figure.size().width() * figure.size().height() * scale * scale;
}
double computeDefaultScale(const Figure& figure) {
  return computePixelCount(figure, 2) <= kMaxPixelCountAtDoubleScale ? 2 : 1;
}

QSize computeImageSize(const Figure& figure, double scale, double maxPixelCount) {
  const QSizeF size(std::ceil(figure.size().width() * scale), std::ceil(figure.size().height() * scale));
  if (computePixelCount(figure, scale) > maxPixelCount || std::max(size.width(), size.height()) > kMaxSideLength) {
    throw Error(
        makeMessage("an image of %1 × %2 pixels is too large; export a smaller part of the graph, or use SVG or PDF",
                    std::llround(size.width()), std::llround(size.height())));
  }
  return size.toSize();
}

/// Paints `figure` at `scale` into `strip`, starting at pixel row `top`.
void paintStrip(const Figure& figure, double scale, int top, QImage& strip) {
  for (int y = 0; y < strip.height(); y += kTileWidth) {
    for (int x = 0; x < strip.width(); x += kTileWidth) {
      const QRect area = QRect(x, y, kTileWidth, kTileWidth) & strip.rect();
      QImage tile(strip.scanLine(y) + (qsizetype{x} * 4), area.width(), area.height(), strip.bytesPerLine(),
                  strip.format());
      tile.fill(Qt::white);
      QPainter painter(&tile);
      painter.translate(-x, -(top + y));
      painter.scale(scale, scale);
      figure.paint(painter, painter.transform().inverted().mapRect(QRectF(tile.rect())));
    }
  }
}

class PngEncoder {
 public:
  PngEncoder(QIODevice& out, QSize size) {
    const auto writeBytes = [](spng_ctx* /*context*/, void* device, void* bytes, size_t byteCount) {
      static_cast<QIODevice*>(device)->write(static_cast<const char*>(bytes), static_cast<qint64>(byteCount));
      return 0;
    };
    spng_ihdr header{.width = static_cast<uint32_t>(size.width()),
                     .height = static_cast<uint32_t>(size.height()),
                     .bit_depth = 8,
                     .color_type = SPNG_COLOR_TYPE_TRUECOLOR};
    checkStatus(spng_set_png_stream(context_.get(), writeBytes, &out));
    checkStatus(spng_set_ihdr(context_.get(), &header));
    // Diagrams are mostly flat color, which compresses equally well without trying every filter on every row.
    checkStatus(spng_set_option(context_.get(), SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING));
    checkStatus(spng_set_option(context_.get(), SPNG_IMG_COMPRESSION_LEVEL, 3));
    checkStatus(
        spng_encode_image(context_.get(), nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
  }

  void addRows(const QImage& rows) {
    const QImage rgbRows = rows.convertToFormat(QImage::Format_RGB888);
    for (int y = 0; y < rgbRows.height(); ++y) {
      checkStatus(spng_encode_row(context_.get(), rgbRows.constScanLine(y), static_cast<size_t>(rgbRows.width()) * 3));
    }
  }

 private:
  static void checkStatus(int status) {
    if (status != SPNG_OK && status != SPNG_EOI)
      throw Error(makeMessage("cannot encode the PNG: %1", spng_strerror(status)));
  }

  std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context_{spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free};
};

QImage allocateImage(QSize size) {
  QImage image(size, QImage::Format_ARGB32_Premultiplied);  // An alpha channel prevents color fringes on text.
  if (image.isNull()) throw std::bad_alloc();
  return image;
}

}  // namespace

void writePng(const Figure& figure, QIODevice& out, const ExportOptions& options) {
  const double scale = options.scale.value_or(computeDefaultScale(figure));
  const QSize size = computeImageSize(figure, scale, kMaxPixelCount);
  const int stripHeight = std::max(1, kPixelsPerStrip / size.width());
  PngEncoder encoder(out, size);
  QImage strip;
  for (int top = 0; top < size.height(); top += stripHeight) {
    throwIfCanceled(options.stop);
    if (options.progress) options.progress(static_cast<double>(top) / size.height());
    if (const QSize stripSize(size.width(), std::min(stripHeight, size.height() - top)); strip.size() != stripSize) {
      strip = allocateImage(stripSize);
    }
    paintStrip(figure, scale, top, strip);
    encoder.addRows(strip);
  }
}

QImage renderImage(const Figure& figure) {
  const double scale = computeDefaultScale(figure);
  QImage image = allocateImage(computeImageSize(figure, scale, kMaxPixelCountInMemory));
  paintStrip(figure, scale, 0, image);
  return image;
}

}  // namespace passlens
