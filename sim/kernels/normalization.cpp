// Kernels for bias and normalization operators, including the stages into which the Ascend backend splits them.
#include <array>
#include <cmath>
#include <numeric>

#include "sim/kernels/kernel_registry.h"
#include "sim/tensor/parallel_for.h"

namespace passlens::sim {
namespace {

/// Returns the sum of `computeTerm(a[i], b[i])` over `count` elements. Independent accumulators hide the latency of
/// floating-point addition.
template <class TermFunction>
float sumPairwiseTerms(const float* a, const float* b, int64_t count, const TermFunction& computeTerm) {
  constexpr int64_t kAccumulatorCount = 16;
  std::array<float, kAccumulatorCount> accumulators{};
  const int64_t vectorizedCount = count - (count % kAccumulatorCount);
  for (int64_t i = 0; i < vectorizedCount; i += kAccumulatorCount) {
    for (int64_t lane = 0; lane < kAccumulatorCount; ++lane)
      accumulators[static_cast<size_t>(lane)] += computeTerm(a[i + lane], b[i + lane]);
  }
  float sum = vectorizedCount > 0 ? std::reduce(accumulators.begin(), accumulators.end()) : 0;
  for (int64_t i = vectorizedCount; i < count; ++i) sum += computeTerm(a[i], b[i]);
  return sum;
}

/// Views a tensor by channel. `operator()` reshapes a per-channel vector to broadcast against the tensor.
class ChannelLayout {
 public:
  ChannelLayout(const KernelContext& context, const Tensor& x) : shape_(x.getShape().size(), 1) {
    const size_t axis = x.normalizeAxis(context.getEnum("format", "NCHW NHWC NCDHW", 0) == 1 ? -1 : 1);
    channelCount_ = shape_[axis] = x.getShape()[axis];
    outerCount_ = getCheckedElementCount(std::span(x.getShape()).first(axis));
    innerCount_ = getCheckedElementCount(std::span(x.getShape()).subspan(axis + 1));
  }

  Tensor operator()(const Tensor& vector) const { return vector.toFloat().reshape(shape_); }
  [[nodiscard]] float getElementsPerChannel() const { return static_cast<float>(outerCount_ * innerCount_); }

  /// Returns the sum of `computeTerm(a, b - center)` for each channel.
  template <class TermFunction>
  [[nodiscard]] Tensor sumPerChannel(const TermFunction& computeTerm, const Tensor& a, const Tensor& b,
                                     const Tensor& center) const {
    const Tensor first = a.toFloat().reshape({outerCount_, channelCount_, innerCount_});
    const Tensor second = b.toFloat().reshape(first.getShape());
    const Tensor centers = broadcastTensor(center, shape_);
    Tensor sums(DType::Float32, shape_);
    runParallelForEach(channelCount_, outerCount_ * innerCount_, [&](int64_t channel) {
      const auto computeCenteredTerm = [&, channelCenter = centers.data()[channel]](float x, float y) {
        return computeTerm(x, y - channelCenter);
      };
      double total = 0;
      for (int64_t start = channel * innerCount_; start < first.getElementCount(); start += channelCount_ * innerCount_)
        total += sumPairwiseTerms(first.data() + start, second.data() + start, innerCount_, computeCenteredTerm);
      sums.getMutableData()[channel] = static_cast<float>(total);
    });
    return sums;
  }
  [[nodiscard]] Tensor sumPerChannel(const Tensor& x) const {
    return sumPerChannel([](float a, float) { return a; }, x, x, 0.0F);
  }
  [[nodiscard]] Tensor sumSquaresPerChannel(const Tensor& x, const Tensor& center) const {
    return sumPerChannel([](float, float b) { return b * b; }, x, x, center);
  }

 private:
  Shape shape_;
  int64_t channelCount_ = 0;
  int64_t outerCount_ = 0;
  int64_t innerCount_ = 0;
};

/// The per-channel mean and variance with which a batch is normalized.
class BatchMoments {
 public:
  BatchMoments(const KernelContext& context, const ChannelLayout& channels, const Tensor& mean, const Tensor& variance)
      : channels_(channels),
        mean_(channels(mean)),
        variance_(channels(variance)),
        standardDeviation_(sqrt(variance_ + context.getFloat("epsilon"))) {}

  [[nodiscard]] Tensor normalizeInput(const Tensor& x, const Tensor& scale, const Tensor& offset) const {
    return mapElements([](float v, float mean, float gain, float shift) { return ((v - mean) * gain) + shift; }, x,
                       mean_, computeGain(scale), channels_(offset));
  }

  /// Updates the running statistics, operands `mean` and `variance`, toward these moments by `updateFactor`.
  /// Returns the outputs of a training step.
  [[nodiscard]] KernelOutputs updateRunningStatistics(const KernelContext& context, const Tensor& y,
                                                      float updateFactor) const {
    const float sampleCount = channels_.getElementsPerChannel();
    const auto updateRunningValue = [&](std::string_view name, const Tensor& batchValue) {
      return context.updateOperand(
          name, (batchValue * updateFactor) + (channels_(context.getTensor(name)) * (1 - updateFactor)));
    };
    return {y, updateRunningValue("mean", mean_),
            updateRunningValue("variance", variance_ * (sampleCount > 1 ? sampleCount / (sampleCount - 1) : 0)),
            flattenTensor(mean_), flattenTensor(variance_)};
  }

  [[nodiscard]] Tensor computeScaleGradient(const Tensor& dy, const Tensor& x) const {
    return flattenTensor(channels_.sumPerChannel(std::multiplies(), dy, x, mean_) / standardDeviation_);
  }

  [[nodiscard]] Tensor computeInputGradient(const Tensor& dy, const Tensor& x, const Tensor& scale,
                                            const Tensor& dScale, const Tensor& dOffset) const {
    const auto computeElement = [](float g, float v, float mean, float gain, float slope, float meanGradient) {
      return gain * (g - meanGradient - (slope * (v - mean)));
    };
    return mapElements(computeElement, dy, x, mean_, computeGain(scale),
                       channels_(dScale) / (standardDeviation_ * channels_.getElementsPerChannel()),
                       channels_(dOffset) / channels_.getElementsPerChannel());
  }

  [[nodiscard]] Tensor computeGain(const Tensor& scale) const { return channels_(scale) / standardDeviation_; }
  static Tensor flattenTensor(const Tensor& x) { return x.reshape({-1}); }

 private:
  ChannelLayout channels_;
  Tensor mean_;
  Tensor variance_;
  Tensor standardDeviation_;
};

KernelOutputs computeBatchNorm(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  const Tensor scale = context.getTensor("scale");
  const Tensor offset = context.getTensor("offset");
  const ChannelLayout channels(context, x);
  if (!context.getBool("is_training")) {
    const Tensor mean = context.getTensor("mean");
    const Tensor variance = context.getTensor("variance");
    return {BatchMoments(context, channels, mean, variance).normalizeInput(x, scale, offset), mean, variance, mean,
            variance};
  }
  const Tensor mean = channels.sumPerChannel(x) / channels.getElementsPerChannel();
  const BatchMoments batchMoments(context, channels, mean,
                                  channels.sumSquaresPerChannel(x, mean) / channels.getElementsPerChannel());
  return batchMoments.updateRunningStatistics(context, batchMoments.normalizeInput(x, scale, offset),
                                              context.getFloat("momentum"));
}

KernelOutputs computeBatchNormGrad(const KernelContext& context) {
  const Tensor dy = context.getTensor("dy");
  const Tensor x = context.getTensor("x");
  const Tensor scale = context.getTensor("scale");
  const ChannelLayout channels(context, x);
  const BatchMoments savedMoments(context, channels, context.getTensor("mean"), context.getTensor("variance"));
  const Tensor dScale = savedMoments.computeScaleGradient(dy, x);
  const Tensor dOffset = BatchMoments::flattenTensor(channels.sumPerChannel(dy));
  return {context.getBool("is_training") ? savedMoments.computeInputGradient(dy, x, scale, dScale, dOffset)
                                         : dy * savedMoments.computeGain(scale),
          dScale, dOffset};
}

KernelOutputs computeBnTrainingReduce(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  const ChannelLayout channels(context, x);
  return {BatchMoments::flattenTensor(channels.sumPerChannel(x)),
          BatchMoments::flattenTensor(channels.sumSquaresPerChannel(x, 0.0F))};
}

KernelOutputs computeBnTrainingUpdate(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  const ChannelLayout channels(context, x);
  const Tensor mean = context.getTensor("sum") / channels.getElementsPerChannel();
  const Tensor variance = (context.getTensor("square_sum") / channels.getElementsPerChannel()) - (mean * mean);
  const BatchMoments batchMoments(context, channels, mean, variance);
  const Tensor y = batchMoments.normalizeInput(x, context.getTensor("scale"), context.getTensor("offset"));
  return context.hasArgument("mean") ? batchMoments.updateRunningStatistics(context, y, context.getFloat("factor"))
                                     : KernelOutputs{y, mean, variance};
}

KernelOutputs computeBnTrainingUpdateGrad(const KernelContext& context) {
  const Tensor dy = context.getTensor("dy");
  const Tensor x = context.getTensor("x");
  const ChannelLayout channels(context, x);
  return {BatchMoments(context, channels, context.getTensor("mean"), context.getTensor("variance"))
              .computeScaleGradient(dy, x),
          BatchMoments::flattenTensor(channels.sumPerChannel(dy))};
}

KernelOutputs computeLayerNorm(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  const Integers axes = makeAxisRange(x, context.getInt("begin_norm_axis"));
  const Tensor average = mean(x, axes);
  const Tensor centered = x - average;
  const Tensor variance = mean(centered * centered, axes);
  return {(centered / sqrt(variance + context.getFloat("epsilon")) * context.getTensor("gamma")) +
              context.getTensor("beta"),
          average, variance};
}

/// Computes the gradients of LayerNorm from the operands `x`, `dy`, `variance` and `mean`. Releases that print no
/// epsilon on the gradient operator use 1e-12.
struct LayerNormGradient {
  explicit LayerNormGradient(const KernelContext& context)
      : dy(context.getTensor("dy")),
        standardDeviation(sqrt(context.getTensor("variance") + context.getFloat("epsilon", 1e-12F))),
        normalized((context.getTensor("x") - context.getTensor("mean")) / standardDeviation) {}

  [[nodiscard]] Tensor computeInputGradient(const Tensor& gamma) const {
    Integers axes = makeAxisRange(normalized);
    std::erase_if(axes, [&](int64_t axis) { return standardDeviation.getDimSize(axis) != 1; });
    const Tensor scaled = dy * gamma;
    return (scaled - mean(scaled, axes) - (normalized * mean(scaled * normalized, axes))) / standardDeviation;
  }
  [[nodiscard]] Tensor computeGammaGradient(const Shape& shape) const { return sumToShape(dy * normalized, shape); }

  Tensor dy;
  Tensor standardDeviation;
  Tensor normalized;
};

KernelOutputs computeLayerNormGrad(const KernelContext& context) {
  const Tensor gamma = context.getTensor("gamma");
  const LayerNormGradient gradient(context);
  return {gradient.computeInputGradient(gamma), gradient.computeGammaGradient(gamma.getShape()),
          sumToShape(context.getTensor("dy"), gamma.getShape())};
}

KernelOutputs computeLayerNormBetaGammaBackprop(const KernelContext& context) {
  return {LayerNormGradient(context).computeGammaGradient(context.getInts("shape_gamma")),
          sumToShape(context.getTensor("dy"), context.getInts("shape_gamma"))};
}

}  // namespace

KernelTable makeNormalizationKernels() {
  using ContextRef = const KernelContext&;
  return {
      {"BiasAdd",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return x + ChannelLayout(context, x)(context.getTensor("bias"));
       }},
      {"BiasAddGrad",
       [](ContextRef context) -> KernelOutputs {
         const Tensor dy = context.getTensor("dy");
         return BatchMoments::flattenTensor(ChannelLayout(context, dy).sumPerChannel(dy));
       }},
      {"BatchNorm", computeBatchNorm},
      {"BatchNormGrad", computeBatchNormGrad},
      {"BNTrainingReduce", computeBnTrainingReduce},
      {"BNTrainingUpdate", computeBnTrainingUpdate},
      {"BNTrainingUpdateV2", computeBnTrainingUpdate},
      {"BNTrainingUpdateGrad", computeBnTrainingUpdateGrad},
      {"BNTrainingReduceGrad",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return BatchMoments(context, {context, x}, context.getTensor("mean"), context.getTensor("variance"))
             .computeInputGradient(context.getTensor("dy"), x, context.getTensor("scale"), context.getTensor("d_scale"),
                                   context.getTensor("d_offset"));
       }},
      {"BNInfer",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return BatchMoments(context, {context, x}, context.getTensor("mean"), context.getTensor("variance"))
             .normalizeInput(x, context.getTensor("scale"), context.getTensor("offset"));
       }},
      {"BNInferGrad",
       [](ContextRef context) -> KernelOutputs {
         const Tensor dy = context.getTensor("dy");
         const Tensor variance = context.getTensor("variance");
         return dy * BatchMoments(context, {context, dy}, variance, variance).computeGain(context.getTensor("scale"));
       }},
      {"LayerNorm", computeLayerNorm},
      {"LayerNormGrad", computeLayerNormGrad},
      {"LayerNormXBackprop",
       [](ContextRef context) -> KernelOutputs {
         return LayerNormGradient(context).computeInputGradient(context.getTensor("gamma"));
       }},
      {"LayerNormBetaGammaBackprop", computeLayerNormBetaGammaBackprop},
      {"L2Normalize",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return x / sqrt(maximum(sum(x * x, context.getInts("axis")), context.getFloat("epsilon")));
       }},
  };
}

}  // namespace passlens::sim
