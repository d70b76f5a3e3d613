// Kernels for assignments and optimizers.
#include "sim/kernels/kernel_registry.h"

namespace passlens::sim {
namespace {

/// Returns `a * x + b * y`, in a single pass if `a` and `b` are scalars.
Tensor computeWeightedSum(const Tensor& a, const Tensor& x, const Tensor& b, const Tensor& y) {
  if (a.getElementCount() != 1 || b.getElementCount() != 1) return (a * x) + (b * y);
  return mapElements([p = static_cast<float>(a.getElement(0)), q = static_cast<float>(b.getElement(0))](
                         float u, float v) { return (p * u) + (q * v); },
                     x, y);
}

Tensor computeMovingAverage(const Tensor& average, const Tensor& decay, const Tensor& sample) {
  return computeWeightedSum(decay, average, 1.0F - decay, sample);
}

/// Subtracts `learningRate * direction` from the operand `weight` and returns the updated weight.
Tensor applyDescentStep(const KernelContext& context, const Tensor& learningRate, const Tensor& direction) {
  return context.updateOperand("weight",
                               computeWeightedSum(1.0F, context.getTensor("weight"), learningRate * -1.0F, direction));
}

/// Assigns `value` to `target`. In a fused kernel, ElemAny only ever stores a 1, so that checks that share a flag do
/// not overwrite each other.
Tensor computeAssign(const KernelContext& context) {
  const Tensor value = context.getTensor("value");
  const Node* producer = context.findOperandNode("value");
  return context.updateOperand(
      "target", producer != nullptr && producer->op == "ElemAny" ? maximum(context.getTensor("target"), value) : value);
}

Tensor applyMomentumStep(const KernelContext& context, const Tensor& gradient) {
  const Tensor momentum = context.getTensor("momentum");
  const Tensor velocity =
      context.updateOperand("velocity", computeWeightedSum(momentum, context.getTensor("velocity"), 1.0F, gradient));
  return applyDescentStep(
      context, context.getTensor("learning_rate"),
      context.getBool("use_nesterov") ? computeWeightedSum(1.0F, gradient, momentum, velocity) : velocity);
}

KernelOutputs computeSgd(const KernelContext& context) {
  const Tensor learningRate = context.getTensor("learning_rate");
  const Tensor momentum = context.getTensor("momentum");
  const Tensor gradient = computeWeightedSum(1.0F, context.getTensor("gradient"), context.getFloat("weight_decay", 0),
                                             context.getTensor("weight"));
  if (momentum.getElement(0) == 0) return applyDescentStep(context, learningRate, gradient);
  const Tensor isFirstStep =
      mapElements([](float firstStepFlag) { return firstStepFlag > 0; }, context.getTensor("first_step_flag"));
  const Tensor velocity = context.updateOperand(
      "velocity", selectElements(isFirstStep, gradient,
                                 computeWeightedSum(momentum, context.getTensor("velocity"),
                                                    1 - context.getFloat("dampening", 0), gradient)));
  context.updateOperand("first_step_flag", selectElements(isFirstStep, 0.0F, context.getTensor("first_step_flag")));
  return applyDescentStep(
      context, learningRate,
      context.getBool("nesterov") ? computeWeightedSum(1.0F, gradient, momentum, velocity) : velocity);
}

KernelOutputs computeAdam(const KernelContext& context) {
  const Tensor beta1Power = context.getTensor("beta1_power");
  const Tensor beta2Power = context.getTensor("beta2_power");
  const Tensor learningRate = context.getTensor("learning_rate");
  const Tensor beta1 = context.getTensor("beta1");
  const Tensor beta2 = context.getTensor("beta2");
  const Tensor epsilon = context.getTensor("epsilon");
  const Tensor gradient = context.getTensor("gradient");
  const Tensor m = context.updateOperand("m", computeMovingAverage(context.getTensor("m"), beta1, gradient));
  const Tensor v = context.updateOperand("v", computeMovingAverage(context.getTensor("v"), beta2, gradient * gradient));
  const Tensor direction =
      (context.getBool("use_nesterov") ? computeMovingAverage(m, beta1, gradient) : m) / (sqrt(v) + epsilon);
  return {applyDescentStep(context, learningRate * sqrt(1.0F - beta2Power) / (1.0F - beta1Power), direction), m, v};
}

KernelOutputs computeAdamWeightDecay(const KernelContext& context) {
  const Tensor gradient = context.getTensor("gradient");
  const Tensor m =
      context.updateOperand("m", computeMovingAverage(context.getTensor("m"), context.getTensor("beta1"), gradient));
  const Tensor v = context.updateOperand(
      "v", computeMovingAverage(context.getTensor("v"), context.getTensor("beta2"), gradient * gradient));
  return {applyDescentStep(context, context.getTensor("learning_rate"),
                           computeWeightedSum(1.0F, m / (sqrt(v) + context.getTensor("epsilon")),
                                              context.getTensor("decay"), context.getTensor("weight"))),
          m, v};
}

/// Computes Ascend's fusion of an Adam step that was expressed in primitive operators. Returns the new v, m and weight
/// without assigning them.
KernelOutputs computeAdamApplyOne(const KernelContext& context) {
  const Tensor gradient = context.getTensor("gradient");
  const Tensor weight = context.getTensor("weight");
  const Tensor m = computeWeightedSum(context.getTensor("beta1"), context.getTensor("m"),
                                      context.getTensor("one_minus_beta1"), gradient);
  const Tensor v = computeWeightedSum(context.getTensor("beta2"), context.getTensor("v"),
                                      context.getTensor("one_minus_beta2"), gradient * gradient);
  const Tensor direction = m / (sqrt(v) + context.getTensor("epsilon"));
  return {
      v, m,
      weight - (context.getTensor("learning_rate") *
                (context.hasArgument("decay") ? computeWeightedSum(1.0F, direction, context.getTensor("decay"), weight)
                                              : direction))};
}

KernelOutputs computeAdagrad(const KernelContext& context) {
  const Tensor gradient = context.getTensor("gradient");
  const Tensor squareSum =
      context.getInt("update_slots", 1) != 0
          ? context.updateOperand("square_sum", context.getTensor("square_sum") + (gradient * gradient))
          : context.getTensor("square_sum");
  return {applyDescentStep(context, context.getTensor("learning_rate"), gradient / sqrt(squareSum)), squareSum};
}

KernelOutputs computeRmsProp(const KernelContext& context) {
  const Tensor gradient = context.getTensor("gradient");
  const Tensor meanSquare = context.updateOperand(
      "mean_square",
      computeMovingAverage(context.getTensor("mean_square"), context.getTensor("rho"), gradient * gradient));
  return applyDescentStep(
      context, 1.0F,
      context.updateOperand("velocity",
                            computeWeightedSum(context.getTensor("momentum"), context.getTensor("velocity"),
                                               context.getTensor("learning_rate"),
                                               gradient / sqrt(meanSquare + context.getTensor("epsilon")))));
}

}  // namespace

KernelTable makeOptimizerKernels() {
  using ContextRef = const KernelContext&;
  return {
      {"Assign", [](ContextRef context) -> KernelOutputs { return computeAssign(context); }},
      {"InplaceAssign",
       [](ContextRef context) -> KernelOutputs {
         computeAssign(context);
         return context.getTensor("result");
       }},
      {"AssignAdd",
       [](ContextRef context) -> KernelOutputs {
         return context.updateOperand("target", context.getTensor("target") + context.getTensor("value"));
       }},
      {"AssignSub",
       [](ContextRef context) -> KernelOutputs {
         return context.updateOperand("target", context.getTensor("target") - context.getTensor("value"));
       }},
      {"ApplyGradientDescent",
       [](ContextRef context) -> KernelOutputs {
         return applyDescentStep(context, context.getTensor("learning_rate"), context.getTensor("gradient"));
       }},
      {"ApplyMomentum",
       [](ContextRef context) -> KernelOutputs {
         return {applyMomentumStep(context, context.getTensor("gradient")), context.getTensor("velocity")};
       }},
      {"FusedMulApplyMomentum",
       [](ContextRef context) -> KernelOutputs {
         return {applyMomentumStep(context, context.getTensor("gradient") * context.getTensor("gradient_scale")),
                 context.getTensor("velocity")};
       }},
      {"SGD", computeSgd},
      {"Adam", computeAdam},
      {"AdamWeightDecay", computeAdamWeightDecay},
      {"AdamApplyOne", computeAdamApplyOne},
      {"AdamApplyOneWithDecay", computeAdamApplyOne},
      {"ApplyAdagrad", computeAdagrad},
      {"ApplyRMSProp", computeRmsProp},
  };
}

}  // namespace passlens::sim
