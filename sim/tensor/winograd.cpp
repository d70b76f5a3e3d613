// A tile is 2 x 2 outputs and the 4 x 4 input pixels that they read. Tiles and filters are each transformed into 4 x 4
// terms, one axis at a time. Each term needs one matrix product over the channels, and the output transform combines
// the products into outputs.
#include "sim/tensor/winograd.h"

#include <algorithm>
#include <array>

#include "sim/tensor/matmul.h"
#include "sim/tensor/parallel_for.h"
#include "sim/tensor/tensor_math.h"

namespace passlens::sim::winograd {
namespace {

constexpr int64_t kTileSize = 4;
constexpr int64_t kTermCount = kTileSize * kTileSize;
constexpr int64_t kTapCount = 9;

/// One row of a transform along one axis: pixel `first` of the tile's four, plus `factor` times pixel `second`.
struct Term {
  int64_t first;
  int64_t second;
  float factor;
};

using AxisTransform = std::array<Term, kTileSize>;

constexpr AxisTransform kInputTransform{{{0, 2, -1}, {1, 2, 1}, {2, 1, -1}, {3, 1, -1}}};
/// The transpose of `applyOutputTransform`.
constexpr AxisTransform kGradientTransform{{{1, 1, 0}, {1, 2, 1}, {1, 2, -1}, {2, 2, 0}}};

template <int64_t kStride>
void computeTermRow(const float* first, const float* second, float factor, float* __restrict out, int64_t count) {
  for (int64_t i = 0; i < count; ++i) out[i] = first[kStride * i] + (factor * second[kStride * i]);
}

/// Transforms four runs of `count` terms, `termStride` apart, into two runs of outputs along one axis.
void applyOutputTransform(const float* terms, int64_t termStride, float* __restrict out, int64_t count) {
  for (int64_t i = 0; i < count; ++i) {
    const auto getTerm = [=](int64_t index) { return terms[(index * termStride) + i]; };
    out[i] = getTerm(0) + getTerm(1) + getTerm(2);
    out[count + i] = getTerm(1) - getTerm(2) + getTerm(3);
  }
}

/// Returns the coefficient of each filter tap in each term, with the axes (term, tap).
const Tensor& getFilterTransform() {
  static const Tensor kAxisTransform =
      Tensor::fromIntegers({2, 0, 0, 1, 1, 1, 1, -1, 1, 0, 0, 2}, {kTileSize, 1, 3}) / 2.0F;
  static const Tensor kFilterTransform =
      (expandDims(kAxisTransform, -1) * kAxisTransform).reshape({kTermCount, kTapCount});
  return kFilterTransform;
}

/// Returns the terms of `filter`, with the axes (term, output channel, input channel).
Tensor transformFilter(const Tensor& filter, const Tensor& filterTransform) {
  return matmul(filterTransform, filter.reshape({-1, kTapCount}), false, true)
      .reshape({kTermCount, filter.getDimSize(0), -1});
}

/// The tiles of consecutive images of a batch. Their terms have the axes (term, channel, tile).
class Tiling {
 public:
  /// Splits the batch `images` into partitions that are large enough for efficient matrix products and small enough for
  /// the cache.
  static std::vector<Tiling> partitionBatch(const Tensor& images) {
    constexpr int64_t kTilesPerPartition = 1024;
    Tiling partition(images);
    const int64_t imagesPerPartition = std::max<int64_t>(1, kTilesPerPartition / partition.tilesPerImage_);
    std::vector<Tiling> partitions;
    for (; partition.firstImage_ < images.getDimSize(0); partition.firstImage_ += imagesPerPartition) {
      partition.imageCount_ = std::min(imagesPerPartition, images.getDimSize(0) - partition.firstImage_);
      partitions.push_back(partition);
    }
    return partitions;
  }

  template <const AxisTransform& kTransform>
  [[nodiscard]] Tensor transformTiles(const Tensor& images) const {
    const int64_t channelCount = images.getDimSize(1);
    const int64_t tileCount = imageCount_ * tilesPerImage_;
    Tensor transformed(DType::Float32, {kTermCount, channelCount, tileCount});
    runParallelForEach(channelCount, kTermCount * tileCount, [&](int64_t channel) {
      std::vector<float> paddedRow(static_cast<size_t>((2 * tilesPerRow_) + 2));
      std::vector<float> intermediate(static_cast<size_t>(kTileSize * 2 * (tilesPerImage_ + tilesPerRow_)));
      // Even and odd rows are stored separately, so that the same row of all tiles is contiguous.
      const auto getIntermediateRow = [&](int64_t column, int64_t row) {
        return intermediate.data() + (((2 * column) + (row % 2)) * (tilesPerImage_ + tilesPerRow_)) +
               (row / 2 * tilesPerRow_);
      };
      float* pixels = paddedRow.data();
      for (int64_t image = 0; image < imageCount_; ++image) {
        const float* plane = images.data() + getPlaneOffset(images, image, channel);
        for (int64_t row = 0; row < height_; ++row) {
          std::copy_n(plane + (row * width_), width_, pixels + 1);
          for (int64_t column = 0; const auto& [first, second, factor] : kTransform)
            computeTermRow<2>(pixels + first, pixels + second, factor, getIntermediateRow(column++, row + 1),
                              tilesPerRow_);
        }
        float* out = transformed.getMutableData() + (channel * tileCount) + (image * tilesPerImage_);
        for (int64_t term = 0; const auto& [first, second, factor] : kTransform) {
          for (int64_t column = 0; column < kTileSize; ++column)
            computeTermRow<1>(getIntermediateRow(column, first), getIntermediateRow(column, second), factor,
                              out + (term++ * channelCount * tileCount), tilesPerImage_);
        }
      }
    });
    return transformed;
  }

  void writeOutputs(const Tensor& terms, Tensor& images) const {
    const int64_t channelCount = terms.getDimSize(1);
    const int64_t tileCount = terms.getDimSize(2);
    runParallelForEach(channelCount, kTermCount * tileCount, [&](int64_t channel) {
      std::vector<float> intermediate(static_cast<size_t>(kTileSize * 2 * tileCount));
      std::vector<float> tileOutputs(static_cast<size_t>(4 * tileCount));
      for (int64_t row = 0; row < kTileSize; ++row) {
        applyOutputTransform(terms.data() + (((row * kTileSize * channelCount) + channel) * tileCount),
                             channelCount * tileCount, intermediate.data() + (row * 2 * tileCount), tileCount);
      }
      applyOutputTransform(intermediate.data(), 2 * tileCount, tileOutputs.data(), 2 * tileCount);
      for (int64_t image = 0; image < imageCount_; ++image) {
        float* out = images.getMutableData() + getPlaneOffset(images, image, channel);
        for (int64_t row = 0; row < height_; ++row, out += width_) {
          const float* left =
              tileOutputs.data() + (row % 2 * 2 * tileCount) + (image * tilesPerImage_) + (row / 2 * tilesPerRow_);
          for (int64_t i = 0; i < width_ / 2; ++i) {
            out[2 * i] = left[i];
            out[(2 * i) + 1] = left[tileCount + i];
          }
          if (width_ % 2 != 0) out[width_ - 1] = left[tilesPerRow_ - 1];
        }
      }
    });
  }

 private:
  explicit Tiling(const Tensor& images)
      : height_(images.getDimSize(2)),
        width_(images.getDimSize(3)),
        tilesPerRow_((width_ + 1) / 2),
        tilesPerImage_((height_ + 1) / 2 * tilesPerRow_) {}

  [[nodiscard]] int64_t getPlaneOffset(const Tensor& images, int64_t image, int64_t channel) const {
    return (((firstImage_ + image) * images.getShape()[1]) + channel) * height_ * width_;
  }

  int64_t height_;
  int64_t width_;
  int64_t tilesPerRow_;    ///< The width in tiles.
  int64_t tilesPerImage_;  ///< The tile count of one image.
  int64_t firstImage_ = 0;
  int64_t imageCount_ = 0;
};

Tensor convolveTiles(const Tensor& x, const Tensor& filterTerms, bool swapsChannels) {
  Tensor y(DType::Float32,
           {x.getDimSize(0), filterTerms.getDimSize(swapsChannels ? 2 : 1), x.getDimSize(2), x.getDimSize(3)});
  for (const Tiling& partition : Tiling::partitionBatch(x))
    partition.writeOutputs(matmul(filterTerms, partition.transformTiles<kInputTransform>(x), swapsChannels), y);
  return y;
}

}  // namespace

bool isOverflowSafe(const Tensor& a, const Tensor& b) {
  // A term sums at most four pixels, so a sum of 2^40 products of terms stays below 2^124.
  constexpr float kLimit = 0x1p40F;
  return a.getMaxAbs().value_or(kLimit) < kLimit && b.getMaxAbs().value_or(kLimit) < kLimit;
}

Tensor computeForward(const Tensor& x, const Tensor& filter) {
  return convolveTiles(x, transformFilter(filter, getFilterTransform()), false);
}

Tensor computeInputGradient(const Tensor& dy, const Tensor& filter) {
  const Tensor flippedTransform =
      readView(getFilterTransform(), StridedView({kTermCount, kTapCount}).narrowAxis(1, kTapCount - 1, kTapCount, -1));
  return convolveTiles(dy, transformFilter(filter, flippedTransform), true);
}

Tensor computeFilterGradient(const Tensor& dy, const Tensor& x) {
  std::optional<Tensor> total;
  for (const Tiling& partition : Tiling::partitionBatch(x)) {
    const Tensor products = matmul(partition.transformTiles<kGradientTransform>(dy),
                                   partition.transformTiles<kInputTransform>(x), false, true);
    total = total ? *total + products : products;
  }
  return matmul(total->reshape({kTermCount, -1}), getFilterTransform(), true)
      .reshape({dy.getDimSize(1), x.getDimSize(1), 3, 3});
}

}  // namespace passlens::sim::winograd
