// Kernels for loss functions and their gradients.
#include <algorithm>
#include <cmath>

#include "sim/kernels/elementwise.h"
#include "sim/kernels/kernel_registry.h"

namespace passlens::sim {
namespace {

constexpr float kEpsilon = 1e-12F;

/// The values are MindSpore's encoding.
enum class LossReduction : uint8_t { Sum = 0, Mean = 1, None = 2 };

LossReduction getLossReduction(const KernelContext& context) {
  return static_cast<LossReduction>(context.getEnum("reduction", "SUM MEAN NONE", 1));
}
Tensor sumAllElements(const Tensor& x) { return sum(x, makeAxisRange(x)).reshape({}); }

/// Applies the `reduction` argument to `losses`. A mean divides the sum by `meanDivisor`.
Tensor reduceLosses(const KernelContext& context, const Tensor& losses, const Tensor& meanDivisor) {
  if (getLossReduction(context) == LossReduction::None) return losses;
  return getLossReduction(context) == LossReduction::Mean ? sumAllElements(losses) / meanDivisor
                                                          : sumAllElements(losses);
}
Tensor reduceLosses(const KernelContext& context, const Tensor& losses) {
  return reduceLosses(context, losses, static_cast<float>(losses.getElementCount()));
}
Tensor scaleLossGradient(const KernelContext& context, const Tensor& dy, const Tensor& meanDivisor) {
  return getLossReduction(context) == LossReduction::Mean ? dy / meanDivisor : dy;
}
Tensor scaleLossGradient(const KernelContext& context, const Tensor& dy) {
  return scaleLossGradient(context, dy, static_cast<float>(context.getTensor("x").getElementCount()));
}

Tensor getLossWeight(const KernelContext& context) {
  return context.hasArgument("weight") ? context.getTensor("weight") : 1.0F;
}

/// Returns the one-hot encoding of `labels`, in the shape of `logits`.
Tensor makeOneHotLabels(const Tensor& logits, const Tensor& labels) {
  return mapElements(std::equal_to(), labels.reshape({logits.getDimSize(0), 1}), makeIota({logits.getDimSize(1)}));
}

/// Returns the loss of each row and its gradient with respect to `logits`.
KernelOutputs computeSoftmaxCrossEntropy(const Tensor& logits, const Tensor& labels) {
  const Tensor logProbabilities = logSoftmax(logits, {-1});
  return {(sum(selectElements(labels, labels * logProbabilities, 0.0F), {-1}) * -1.0F).reshape({-1}),
          exp(logProbabilities) - labels};
}

KernelOutputs computeSparseSoftmaxCrossEntropy(const KernelContext& context) {
  const Tensor logits = context.getTensor("logits");
  const Tensors lossAndGradient =
      computeSoftmaxCrossEntropy(logits, makeOneHotLabels(logits, context.getTensor("labels"))).tensors;
  return (context.getBool("is_grad") ? lossAndGradient[1] : sumAllElements(lossAndGradient[0])) /
         static_cast<float>(logits.getDimSize(0));
}

/// Returns the one-hot labels multiplied by the class weights, with zeros in rows whose label is `ignore_index`.
Tensor makeWeightedLabels(const KernelContext& context) {
  const Tensor isIncluded =
      mapElements([ignoreIndex = context.getFloat("ignore_index", -100)](float label) { return label != ignoreIndex; },
                  context.getTensor("labels"));
  return makeOneHotLabels(context.getTensor("x"), context.getTensor("labels")) * getLossWeight(context) *
         expandDims(isIncluded, 1);
}

KernelOutputs computeNllLoss(const KernelContext& context) {
  const Tensor weights = makeWeightedLabels(context);
  const Tensor losses = sum(selectElements(weights, weights * context.getTensor("x"), 0.0F), {1}) * -1.0F;
  return {reduceLosses(context, losses.reshape({-1}), sumAllElements(weights)), sumAllElements(weights)};
}

KernelOutputs computeBinaryCrossEntropy(const KernelContext& context) {
  const auto computeLoss = [](float x, float y) {
    return -((y * std::log(x + kEpsilon)) + ((1 - y) * std::log(1 - x + kEpsilon)));
  };
  return reduceLosses(
      context, mapElements(computeLoss, context.getTensor("x"), context.getTensor("y")) * getLossWeight(context));
}

KernelOutputs computeBinaryCrossEntropyGrad(const KernelContext& context) {
  return mapElements([](float x, float y) { return (x - y) / std::max(x * (1 - x), kEpsilon); }, context.getTensor("x"),
                     context.getTensor("y")) *
         getLossWeight(context) * scaleLossGradient(context, context.getTensor("dy"));
}

KernelOutputs computeSmoothL1Loss(const KernelContext& context) {
  const auto computeLoss = [beta = context.getFloat("beta")](float d) {
    return std::abs(d) < beta ? d * d / (2 * beta) : std::abs(d) - (beta / 2);
  };
  const Tensor losses = mapElements(computeLoss, context.getTensor("x") - context.getTensor("y"));
  return context.hasArgument("reduction") ? reduceLosses(context, losses) : losses;
}

KernelOutputs computeSmoothL1LossGrad(const KernelContext& context) {
  const Tensor dy = context.getTensor("dy");
  const Tensor slope =
      mapElements([beta = context.getFloat("beta")](float d) { return std::clamp(d / beta, -1.0F, 1.0F); },
                  context.getTensor("x") - context.getTensor("y"));
  return slope * (context.hasArgument("reduction") ? scaleLossGradient(context, dy) : dy);
}

}  // namespace

KernelTable makeLossKernels() {
  using ContextRef = const KernelContext&;
  return {
      {"SoftmaxCrossEntropyWithLogits",
       [](ContextRef context) {
         return computeSoftmaxCrossEntropy(context.getTensor("logits"), context.getTensor("labels"));
       }},
      {"SparseSoftmaxCrossEntropyWithLogits", computeSparseSoftmaxCrossEntropy},
      makeFloatKernel<"logits", "labels">("SigmoidCrossEntropyWithLogits",
                                          [](float logit, float label) {
                                            return std::max(logit, 0.0F) - (logit * label) +
                                                   std::log1p(std::exp(-std::abs(logit)));
                                          }),
      {"SigmoidCrossEntropyWithLogitsGrad",
       [](ContextRef context) -> KernelOutputs {
         return (sigmoid(context.getTensor("logits")) - context.getTensor("labels")) * context.getTensor("dy");
       }},
      {"NLLLoss", computeNllLoss},
      {"NLLLossGrad",
       [](ContextRef context) -> KernelOutputs {
         return makeWeightedLabels(context) *
                scaleLossGradient(context, context.getTensor("dy"), context.getTensor("total")).reshape({-1, 1}) *
                -1.0F;
       }},
      {"BinaryCrossEntropy", computeBinaryCrossEntropy},
      {"BinaryCrossEntropyGrad", computeBinaryCrossEntropyGrad},
      {"SmoothL1Loss", computeSmoothL1Loss},
      {"SmoothL1LossGrad", computeSmoothL1LossGrad},
  };
}

}  // namespace passlens::sim
