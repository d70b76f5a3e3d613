// Kernels for pooling and resizing NCHW images. oneDNN's pooling is not used because it drops NaNs, which users need to
// trace.
#include <algorithm>
#include <cmath>

#include "core/ops/attributes.h"
#include "sim/kernels/kernel_registry.h"
#include "sim/tensor/matmul.h"
#include "sim/tensor/parallel_for.h"

namespace passlens::sim {
namespace {

class Pooling {
 public:
  explicit Pooling(const KernelContext& context) : x_(context.getTensor("x").toFloat()), outputShape_(x_.getShape()) {
    if (x_.getRank() != 4 || context.getEnum("format", "NCHW NHWC", 0) != 0)
      throw Error(makeMessage("unsupported pooling input: expected a rank-4 tensor in NCHW format"));
    const bool isSamePadding = context.getEnum("pad_mode", "PAD SAME VALID", 2) == 1;
    for (size_t i = 0; i < 2; ++i) {
      const auto getSpatialAttribute = [&](const char* key) {
        const Tensor values = context.getTensor(key);
        const int64_t first = context.getNode().op.ends_with("Argmax") && values.getElementCount() == 4
                                  ? 1
                                  : values.getElementCount() - 2;
        return std::max<int64_t>(
            1, static_cast<int64_t>(values.getElement(std::max<int64_t>(0, first + static_cast<int64_t>(i)))));
      };
      const Window window{getSpatialAttribute("kernel_size"), getSpatialAttribute("strides")};
      windows_[i] = isSamePadding ? window.applySamePadding(outputShape_[2 + i]) : window;
      checkShapesCompatible(isSamePadding || window.kernelSize <= outputShape_[2 + i], x_.getShape(),
                            {window.kernelSize});
      outputShape_[2 + i] = windows_[i].computeOutputSize(outputShape_[2 + i]);
    }
  }

  /// Returns, for each element of `maxValues`, the flat input index of the first element in its window that has that
  /// value.
  [[nodiscard]] Tensor findMaxIndices(const Tensor& maxValues) const {
    Tensor indices(DType::Int64, outputShape_);
    forEachWindow([x = x_.data(), y = maxValues.data(), out = indices.getMutableData<int64_t>()](
                      int64_t outputIndex, const ClippedWindow& clippedWindow) {
      int64_t first = INT64_MAX;
      // A branch would often be mispredicted.
      clippedWindow.forEachElement([&](int64_t i) {
        const int64_t isNotMax = static_cast<int64_t>(x[i] != y[outputIndex]) & static_cast<int64_t>(!std::isnan(x[i]));
        first = std::min(first, i | (INT64_MAX * isNotMax));
      });
      out[outputIndex] = first;
    });
    return indices;
  }

  /// Returns the maximum of each window. Processes entire rows so that the loops vectorize.
  [[nodiscard]] Tensor computeMaxValues() const {
    const int64_t height = x_.getShape()[2];
    const int64_t width = x_.getShape()[3];
    const auto maxPropagatingNan = [](float a, float b) { return a > b || std::isnan(a) ? a : b; };
    Tensor y(DType::Float32, outputShape_);
    runParallelForEach(outputShape_[0] * outputShape_[1], height * width, [&](int64_t plane) {
      const auto& [verticalWindow, horizontalWindow] = windows_;
      std::vector<float> columnMaxima(
          static_cast<size_t>(horizontalWindow.padBefore + width + horizontalWindow.padAfter));
      for (int64_t row = 0; row < outputShape_[2]; ++row) {
        std::ranges::fill(columnMaxima, -HUGE_VALF);
        const int64_t top = (row * verticalWindow.stride) - verticalWindow.padBefore;
        for (int64_t inputRow = std::max<int64_t>(top, 0); inputRow < std::min(top + verticalWindow.kernelSize, height);
             ++inputRow) {
          const float* in = x_.data() + (((plane * height) + inputRow) * width);
          std::transform(in, in + width, columnMaxima.begin() + horizontalWindow.padBefore,
                         columnMaxima.begin() + horizontalWindow.padBefore, maxPropagatingNan);
        }
        float* out = y.getMutableData() + (plane * getOutputPixelCount()) + (row * outputShape_[3]);
        std::fill_n(out, outputShape_[3], -HUGE_VALF);
        for (int64_t shift = 0; shift < horizontalWindow.kernelSize; ++shift) {
          for (int64_t i = 0; i < outputShape_[3]; ++i)
            out[i] =
                maxPropagatingNan(out[i], columnMaxima[static_cast<size_t>((i * horizontalWindow.stride) + shift)]);
        }
      }
    });
    return y;
  }

  [[nodiscard]] Tensor computeMaxGradient(const Tensor& maxIndices, const Tensor& dy) const {
    const Tensor outputGradient = dy.toFloat().reshape(outputShape_);
    Tensor dx = Tensor::makeZeros(DType::Float32, x_.getShape());
    for (int64_t i = 0; i < outputGradient.getElementCount(); ++i) {
      const int64_t maxIndex = maxIndices.data<int64_t>()[i];
      if (maxIndex < 0 || maxIndex >= dx.getElementCount())
        throw Error(
            makeMessage("argmax index out of range: expected 0 to %1, got %2", dx.getElementCount() - 1, maxIndex));
      dx.getMutableData()[maxIndex] += outputGradient.data()[i];
    }
    return dx;
  }

  /// Returns the mean of each window, excluding padding.
  [[nodiscard]] Tensor computeAverage() const {
    Tensor y = Tensor::makeZeros(DType::Float32, outputShape_);
    forEachWindow([&](int64_t outputIndex, const ClippedWindow& clippedWindow) {
      clippedWindow.forEachElement(
          [&](int64_t i) { y.getMutableData()[outputIndex] += x_.data()[i] / clippedWindow.getArea(); });
    });
    return y;
  }

  [[nodiscard]] Tensor computeAverageGradient(const Tensor& dy) const {
    const Tensor outputGradient = dy.toFloat().reshape(outputShape_);
    Tensor dx = Tensor::makeZeros(DType::Float32, x_.getShape());
    forEachWindow([&](int64_t outputIndex, const ClippedWindow& clippedWindow) {
      clippedWindow.forEachElement(
          [&](int64_t i) { dx.getMutableData()[i] += outputGradient.data()[outputIndex] / clippedWindow.getArea(); });
    });
    return dx;
  }

  /// Converts `maxIndices` to the argmax output. Before lowering, that is an index within each batch item. On Ascend
  /// (`isBitMask`), it is one bit per position of each window.
  [[nodiscard]] Tensor encodeArgmax(const Tensor& maxIndices, bool isBitMask) const {
    if (!isBitMask) return maxIndices - computeBatchOffsets();
    Tensor mask = Tensor::makeZeros(DType::Int64, getMaskShape());
    forEachWindow(
        [&](int64_t outputIndex, const ClippedWindow& clippedWindow) {
          mask.getMutableData<int64_t>()[getMaskWordIndex(
              outputIndex, clippedWindow, maxIndices.data<int64_t>()[outputIndex])] |= getMaskBit(outputIndex);
        },
        kLaneCount);
    return mask;
  }

  [[nodiscard]] Tensor decodeArgmax(const Tensor& argmax, bool isBitMask) const {
    if (!isBitMask) return argmax.toInteger().reshape(outputShape_) + computeBatchOffsets();
    const Tensor mask = argmax.toInteger().reshape(getMaskShape());
    Tensor indices(DType::Int64, outputShape_);
    forEachWindow([&](int64_t outputIndex, const ClippedWindow& clippedWindow) {
      int64_t& maxIndex = indices.getMutableData<int64_t>()[outputIndex] = -1;
      clippedWindow.forEachElement([&](int64_t i) {
        if ((mask.data<int64_t>()[getMaskWordIndex(outputIndex, clippedWindow, i)] & getMaskBit(outputIndex)) != 0)
          maxIndex = i;
      });
    });
    return indices;
  }

  /// Returns the host shape that the compiler declares for the mask. The mask's words are nevertheless in device order.
  [[nodiscard]] Shape getMaskShape() const {
    return {outputShape_[0], getChannelBlockCount() * kLaneCount, windows_[0].kernelSize * windows_[1].kernelSize,
            ((getOutputPixelCount() + kLaneCount - 1) / kLaneCount) + 1};
  }

 private:
  static constexpr int64_t kLaneCount = 16;

  /// The part of a window that lies inside the image.
  struct ClippedWindow {
    int64_t firstIndex;
    int64_t rowCount;
    int64_t columnCount;
    int64_t rowStride;
    int64_t windowOffset;  ///< The offset of `firstIndex` in the unclipped window.

    [[nodiscard]] float getArea() const { return static_cast<float>(rowCount * columnCount); }
    template <class Function>
    void forEachElement(const Function& function) const {
      for (int64_t row = 0; row < rowCount; ++row) {
        for (int64_t column = 0; column < columnCount; ++column) function(firstIndex + (row * rowStride) + column);
      }
    }
  };

  /// Calls `function(outputIndex, clippedWindow)` for each window. Each group of `channelsPerTask` consecutive channels
  /// is processed by one thread.
  template <class Function>
  void forEachWindow(const Function& function, int64_t channelsPerTask = 1) const {
    const int64_t tasksPerImage = (outputShape_[1] + channelsPerTask - 1) / channelsPerTask;
    runParallelForEach(outputShape_[0] * tasksPerImage, getOutputPixelCount() * channelsPerTask, [&](int64_t task) {
      const int64_t firstChannel = task % tasksPerImage * channelsPerTask;
      for (int64_t channel = firstChannel; channel < std::min(firstChannel + channelsPerTask, outputShape_[1]);
           ++channel)
        forEachWindowInPlane((task / tasksPerImage * outputShape_[1]) + channel, function);
    });
  }

  template <class Function>
  void forEachWindowInPlane(int64_t plane, const Function& function) const {
    const int64_t height = x_.getShape()[2];
    const int64_t width = x_.getShape()[3];
    for (int64_t row = 0, outputIndex = plane * getOutputPixelCount(); row < outputShape_[2]; ++row) {
      for (int64_t column = 0; column < outputShape_[3]; ++column) {
        const int64_t top = (row * windows_[0].stride) - windows_[0].padBefore;
        const int64_t left = (column * windows_[1].stride) - windows_[1].padBefore;
        const int64_t y = std::max<int64_t>(top, 0);
        const int64_t x = std::max<int64_t>(left, 0);
        function(outputIndex++,
                 ClippedWindow{(((plane * height) + y) * width) + x, std::min(top + windows_[0].kernelSize, height) - y,
                               std::min(left + windows_[1].kernelSize, width) - x, width,
                               ((y - top) * windows_[1].kernelSize) + x - left});
      }
    }
  }

  [[nodiscard]] int64_t getOutputPixelCount() const { return outputShape_[2] * outputShape_[3]; }
  [[nodiscard]] int64_t getChannelBlockCount() const { return (outputShape_[1] + kLaneCount - 1) / kLaneCount; }
  [[nodiscard]] Tensor computeBatchOffsets() const {
    return makeIota({outputShape_[0], 1, 1, 1}) *
           Tensor::fromIntegers({getCheckedElementCount(std::span(x_.getShape()).subspan(1))}, {});
  }
  [[nodiscard]] int64_t getMaskBit(int64_t outputIndex) const {
    return int64_t{1} << (outputIndex / getOutputPixelCount() % outputShape_[1] % kLaneCount);
  }
  [[nodiscard]] int64_t getMaskWordIndex(int64_t outputIndex, const ClippedWindow& clippedWindow,
                                         int64_t inputIndex) const {
    const int64_t plane = outputIndex / getOutputPixelCount();
    const int64_t block = (plane / outputShape_[1] * getChannelBlockCount()) + (plane % outputShape_[1] / kLaneCount);
    const int64_t distance = inputIndex - clippedWindow.firstIndex;
    const int64_t windowOffset = clippedWindow.windowOffset +
                                 (distance / clippedWindow.rowStride * windows_[1].kernelSize) +
                                 (distance % clippedWindow.rowStride);
    const int64_t wordCount = kLaneCount * (((getOutputPixelCount() + kLaneCount - 1) / kLaneCount) + 1);
    return (((block * windows_[0].kernelSize * windows_[1].kernelSize) + windowOffset) * wordCount) +
           (outputIndex % getOutputPixelCount());
  }

  Tensor x_;
  Shape outputShape_;
  std::array<Window, 2> windows_;
};

KernelOutputs computeMaxPoolWithArgmax(const KernelContext& context) {
  const Pooling pooling(context);
  const Tensor maxValues = pooling.computeMaxValues();
  return {maxValues,
          pooling.encodeArgmax(pooling.findMaxIndices(maxValues), context.getDeclaredDtype(1) == DType::UInt16)};
}

KernelOutputs computeMaxPoolGrad(const KernelContext& context) {
  const Pooling pooling(context);
  return pooling.computeMaxGradient(pooling.findMaxIndices(pooling.computeMaxValues()), context.getTensor("dy"));
}

KernelOutputs computeMaxPoolGradWithArgmax(const KernelContext& context) {
  const Tensor argmax = context.getTensor("argmax");
  const Pooling pooling(context);
  return pooling.computeMaxGradient(pooling.decodeArgmax(argmax, argmax.getDtype() == DType::UInt16),
                                    context.getTensor("dy"));
}

/// Returns the (`outputSize`, `inputSize`) matrix that resizes one axis. Resizing is a linear map along each axis.
Tensor makeResizeMatrix(const KernelContext& context, int64_t inputSize, int64_t outputSize) {
  checkShapesCompatible(inputSize > 0 && outputSize > 0, {inputSize}, {outputSize});
  const bool alignsCorners = context.getBool("align_corners");
  const bool isNearest = context.getNode().op.contains("Nearest");
  const float scale = alignsCorners && outputSize > 1
                          ? static_cast<float>(inputSize - 1) / static_cast<float>(outputSize - 1)
                          : static_cast<float>(inputSize) / static_cast<float>(outputSize);
  const float pixelCenterOffset = context.getBool("half_pixel_centers") ? 0.5F : 0;
  Tensor weights = Tensor::makeZeros(DType::Float32, {outputSize, inputSize});
  for (int64_t i = 0; i < outputSize; ++i) {
    float sourcePosition =
        std::max(0.0F, ((static_cast<float>(i) + pixelCenterOffset) * scale) - (isNearest ? 0 : pixelCenterOffset));
    if (isNearest) sourcePosition = alignsCorners ? std::round(sourcePosition) : std::floor(sourcePosition);
    const float fraction = sourcePosition - std::floor(sourcePosition);
    weights.getMutableData()[(i * inputSize) + std::min(static_cast<int64_t>(sourcePosition), inputSize - 1)] +=
        1 - fraction;
    weights.getMutableData()[(i * inputSize) + std::min(static_cast<int64_t>(sourcePosition) + 1, inputSize - 1)] +=
        fraction;
  }
  return weights;
}

KernelOutputs computeResize(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  const Tensor size = context.getTensor("size");
  const Tensor widthResized =
      matmul(x, makeResizeMatrix(context, x.getDimSize(3), static_cast<int64_t>(size.getElement(1))), false, true);
  return matmul(makeResizeMatrix(context, x.getDimSize(2), static_cast<int64_t>(size.getElement(0))), widthResized);
}

KernelOutputs computeResizeGrad(const KernelContext& context) {
  const Tensor dy = context.getTensor("dy");
  const Shape size = context.hasArgument("x") ? context.getTensor("x").getShape() : context.getInts("size");
  checkShapesCompatible(size.size() >= 2, dy.getShape(), size);
  return matmul(makeResizeMatrix(context, size.end()[-2], dy.getDimSize(2)),
                matmul(dy, makeResizeMatrix(context, size.back(), dy.getDimSize(3))), true);
}

}  // namespace

KernelTable makePoolingKernels() {
  using ContextRef = const KernelContext&;
  return {
      {"MaxPool", [](ContextRef context) -> KernelOutputs { return Pooling(context).computeMaxValues(); }},
      {"MaxPoolWithArgmax", computeMaxPoolWithArgmax},
      {"MaxPoolGrad", computeMaxPoolGrad},
      {"MaxPoolGradWithArgmax", computeMaxPoolGradWithArgmax},
      {"AvgPool", [](ContextRef context) -> KernelOutputs { return Pooling(context).computeAverage(); }},
      {"AvgPoolGrad",
       [](ContextRef context) -> KernelOutputs {
         return Pooling(context).computeAverageGradient(context.getTensor("dy"));
       }},
      {"ResizeBilinear", computeResize},
      {"ResizeNearestNeighbor", computeResize},
      {"ResizeBilinearGrad", computeResizeGrad},
      {"ResizeNearestNeighborGrad", computeResizeGrad},
  };
}

}  // namespace passlens::sim
