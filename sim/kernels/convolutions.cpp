// Kernels for the convolution operators, which differ in their operand order and axis order.
#include <cmath>

#include "core/ops/attributes.h"
#include "core/ops/operators.h"
#include "sim/kernels/kernel_registry.h"
#include "sim/tensor/convolution.h"

namespace passlens::sim {
namespace {

/// Returns the attributes of a Graph Engine Conv2D, which takes its kernel size from the OIHW shape `filter` and lists
/// strides and dilations in the image's axis order. Throws an `Error` for another operator or a non-positive stride or
/// dilation.
ConvolutionAttributes readGraphEngineAttributes(const KernelContext& context, const Shape& filter) {
  if (context.getNode().op != "Conv2D")
    throw Error(makeMessage("operator %1 is not supported by the simulator", context.getNode().op));
  ConvolutionAttributes attributes{.isChannelsLast = context.getEnum(kImageOrderKey, "NCHW NHWC ND", 0) == 1};
  const Tensor pads = context.getTensor("pads");
  for (int64_t i = 0; i < 2; ++i) {
    const auto getSpatialAttribute = [&](const char* key) {
      return static_cast<int64_t>(
          context.getTensor(key).getElement(static_cast<int64_t>(attributes.getHeightAxis()) + i));
    };
    if (getSpatialAttribute("strides") <= 0 || getSpatialAttribute("dilations") <= 0)
      throw Error(makeMessage("invalid convolution attributes: expected positive kernel_size, strides and dilations"));
    attributes.windows[static_cast<size_t>(i)] = {
        filter[static_cast<size_t>(2 + i)], getSpatialAttribute("strides"), getSpatialAttribute("dilations"),
        static_cast<int64_t>(pads.getElement(2 * i)), static_cast<int64_t>(pads.getElement((2 * i) + 1))};
  }
  if (pads.getElement(0) < 0 || context.getEnum("padding", "EXPLICIT SAME VALID ", 0) == 1)
    attributes.padMode = PadMode::Same;
  return attributes;
}

/// Returns the permutation that transposes a Graph Engine filter to OIHW.
Integers getGraphEngineFilterAxes(const KernelContext& context) {
  const int64_t filterFormat = context.getEnum(kFilterOrderKey, "NHWC HWCN NCHW ND", 2);
  if (filterFormat == 0) return {0, 3, 1, 2};
  return filterFormat == 1 ? Integers{3, 2, 0, 1} : Integers{0, 1, 2, 3};
}

/// Converts a kernel's operands to NCHW and OIHW, and its result back to the original format.
class ConvolutionAdapter {
 public:
  explicit ConvolutionAdapter(const KernelContext& context)
      : context_(&context), isDepthwise_(context.getNode().op.starts_with("Depthwise")) {
    if (context.hasArgument(kFilterOrderKey)) {
      filterAxes_ = getGraphEngineFilterAxes(context);
      attributes_ = readGraphEngineAttributes(context, toOihwShape(context.getTensor("filter").getShape()));
      return;
    }
    const auto attributes = parseConvolutionAttributes(context.getNode());
    if (!attributes)
      throw Error(makeMessage("invalid convolution attributes: expected positive kernel_size, strides and dilations"));
    if (const int64_t multiplier = context.getInt("channel_multiplier", 1); multiplier != 1)
      throw Error(makeMessage("unsupported channel_multiplier: expected 1, got %1", multiplier));
    attributes_ = *attributes;
    if (attributes_.isChannelsLast) filterAxes_ = {0, 3, 1, 2};
  }

  [[nodiscard]] bool isChannelsLast() const { return attributes_.isChannelsLast; }

  [[nodiscard]] Tensor computeForward(const Tensor& x, const Tensor& filter) const {
    return restoreImageFormat(
        makeConvolution(x.getShape(), filter.getShape()).computeForward(prepareImage(x), prepareFilter(filter)));
  }
  [[nodiscard]] Tensor computeInputGradient(const Tensor& dy, const Tensor& filter, const Shape& inputShape) const {
    return restoreImageFormat(
        makeConvolution(inputShape, filter.getShape()).computeInputGradient(prepareImage(dy), prepareFilter(filter)));
  }
  [[nodiscard]] Tensor computeFilterGradient(const Tensor& dy, const Tensor& x, const Shape& filter) const {
    return restoreImageFormat(
               makeConvolution(x.getShape(), filter).computeFilterGradient(prepareImage(dy), prepareImage(x)))
        .reshape(filter);
  }

 private:
  [[nodiscard]] Shape toNchwShape(const Shape& shape) const {
    return attributes_.isChannelsLast ? StridedView(shape).permuteAxes({0, 3, 1, 2}).shape : shape;
  }
  /// Returns the filter shape `shape` in OIHW order. A depthwise filter (1, C, h, w) has the memory layout of (C, 1, h,
  /// w).
  [[nodiscard]] Shape toOihwShape(const Shape& shape) const {
    return StridedView(shape).permuteAxes(isDepthwise_ ? Integers{1, 0, 2, 3} : filterAxes_).shape;
  }
  [[nodiscard]] Tensor prepareImage(const Tensor& x) const {
    return context_->toCubeOperand(attributes_.isChannelsLast ? transposeTensor(x, {0, 3, 1, 2}) : x, true);
  }
  [[nodiscard]] Tensor prepareFilter(const Tensor& filter) const {
    return context_
        ->toCubeOperand(std::ranges::is_sorted(filterAxes_) ? filter : transposeTensor(filter, filterAxes_), true)
        .reshape(toOihwShape(filter.getShape()));
  }
  [[nodiscard]] Tensor restoreImageFormat(Tensor y) const {
    return attributes_.isChannelsLast ? transposeTensor(y, {0, 2, 3, 1}) : std::move(y);
  }

  [[nodiscard]] Convolution makeConvolution(const Shape& imageShape, const Shape& filter) const {
    const Shape inputShape = toNchwShape(imageShape);
    checkShapesCompatible(inputShape.size() == 4, imageShape, filter);
    std::array windows = attributes_.windows;
    for (size_t i = 0; i < 2 && attributes_.padMode == PadMode::Same; ++i)
      windows[i] = windows[i].applySamePadding(inputShape[2 + i]);
    return {inputShape, toOihwShape(filter), windows};
  }

  const KernelContext* context_;
  bool isDepthwise_;
  ConvolutionAttributes attributes_;
  Integers filterAxes_{0, 1, 2, 3};
};

/// Computes a convolution, followed by the bias and activation that Lite fuses into it.
KernelOutputs computeConv2d(const KernelContext& context) {
  const ConvolutionAdapter adapter(context);
  Tensor y = adapter.computeForward(context.getTensor("x"), context.getTensor("filter"));
  if (context.hasArgument("bias"))
    y = y + context.getTensor("bias").reshape(adapter.isChannelsLast() ? Shape{-1} : Shape{-1, 1, 1});
  const int64_t activation = context.getEnum("activation_type", "NO_ACTIVATION RELU SIGMOID RELU6", 0);
  if (activation == 0) return y;
  return activation == 2 ? sigmoid(y) : minimum(maximum(y, 0.0F), activation == 1 ? HUGE_VALF : 6);
}

KernelOutputs computeConv2dBackpropInput(const KernelContext& context) {
  return ConvolutionAdapter(context).computeInputGradient(context.getTensor("dy"), context.getTensor("filter"),
                                                          context.getInts("size"));
}
KernelOutputs computeConv2dBackpropFilter(const KernelContext& context) {
  return ConvolutionAdapter(context).computeFilterGradient(context.getTensor("dy"), context.getTensor("x"),
                                                           context.getInts("size"));
}

}  // namespace

KernelTable makeConvolutionKernels() {
  constexpr auto kCube = Kernel::Unit::Cube;
  return {
      {"Conv2D", computeConv2d, kCube},
      {"DepthwiseConv2dNative", computeConv2d, kCube},
      {"Conv2DBackpropInput", computeConv2dBackpropInput, kCube},
      {"Conv2DBackpropFilter", computeConv2dBackpropFilter, kCube},
      {"DepthwiseConv2dNativeBackpropInput", computeConv2dBackpropInput, kCube},
      {"DepthwiseConv2dNativeBackpropFilter", computeConv2dBackpropFilter, kCube},
  };
}

}  // namespace passlens::sim
