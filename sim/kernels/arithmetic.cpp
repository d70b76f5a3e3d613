// Kernels for element-wise arithmetic, comparison and logic.
#include <cmath>
#include <numeric>

#include "sim/kernels/elementwise.h"
#include "sim/kernels/kernel_registry.h"

namespace passlens::sim {
namespace {

/// Returns the remainder of `a / b`, with the sign of `a`. Integer division by zero returns 0.
template <class T>
T computeRemainder(T a, T b) {
  if constexpr (std::is_integral_v<T>) {
    return b == 0 || b == -1 ? 0 : a % b;
  } else {
    return std::fmod(a, b);
  }
}

template <class T>
T computeFloorRemainder(T a, T b) {
  const T truncatedRemainder = computeRemainder(a, b);
  return truncatedRemainder != 0 && (truncatedRemainder < 0) != (b < 0) ? truncatedRemainder + b : truncatedRemainder;
}

template <class T>
T computeFloorQuotient(T a, T b) {
  if constexpr (std::is_integral_v<T>) {
    return b == 0 || (b == -1 && a == INT64_MIN)
               ? 0
               : (a / b) - (computeRemainder(a, b) != computeFloorRemainder(a, b) ? 1 : 0);
  } else {
    return std::floor(a / b);
  }
}

/// Routes the gradient to the first operand where `Compare` is true, and to the second operand elsewhere.
template <class Compare>
KernelOutputs computeMinMaxGrad(const KernelContext& context) {
  const Tensor a = context.getTensor("a");
  const Tensor b = context.getTensor("b");
  const Tensor dy = context.getTensor("dy");
  const Tensor isFirstSelected = mapElements(Compare(), a, b);
  return {sumToShape(selectElements(isFirstSelected, dy, 0.0F), a.getShape()),
          sumToShape(selectElements(isFirstSelected, 0.0F, dy), b.getShape())};
}

KernelOutputs computeAddN(const KernelContext& context) {
  const Tensors terms = context.getVariadicTensors("inputs");
  return terms.empty() ? context.getTensor("inputs") : std::accumulate(terms.begin() + 1, terms.end(), terms.front());
}

/// Returns `a * b + addend`. The product is rounded separately, so it can overflow even if the sum would not.
Tensor computeMultiplyAdd(const KernelContext& context, const Tensor& a, const Tensor& b, const Tensor& addend) {
  return context.getDeviceState().roundAndCheckOverflow(a * b, context.getOutputDtype(), Overflow::Cause::Arithmetic) +
         addend;
}

KernelOutputs computeRound(const KernelContext& context) {
  const float scale = std::pow(10.0F, context.getFloat("decimals", 0));
  return mapElements([scale](float x) { return std::nearbyint(x * scale) / scale; }, context.getTensor("x"));
}

Tensor negateTensor(const Tensor& x) { return x * Tensor::fromIntegers({-1}, {}); }
Tensor getScaledSecondOperand(const KernelContext& context) {
  const Tensor b = context.getTensor("b");
  return context.hasArgument("alpha") ? b * context.getTensor("alpha") : b;
}

}  // namespace

KernelTable makeArithmeticKernels() {
  using ContextRef = const KernelContext&;
  return {
      {"Add",
       [](ContextRef context) -> KernelOutputs { return context.getTensor("a") + getScaledSecondOperand(context); }},
      {"Sub",
       [](ContextRef context) -> KernelOutputs { return context.getTensor("a") - getScaledSecondOperand(context); }},
      {"Mul", [](ContextRef context) -> KernelOutputs { return context.getTensor("a") * context.getTensor("b"); }},
      {"Div", [](ContextRef context) -> KernelOutputs { return context.getTensor("a") / context.getTensor("b"); }},
      {"AddN", computeAddN},
      {"FusedMulAdd",
       [](ContextRef context) -> KernelOutputs {
         return computeMultiplyAdd(context, context.getTensor("a"), context.getTensor("b"),
                                   context.getTensor("addend"));
       }},
      {"FusedMulAddN",
       [](ContextRef context) -> KernelOutputs {
         return computeMultiplyAdd(context, context.getTensor("a"), context.getTensor("b"),
                                   context.getTensor("addend"));
       }},
      {"Neg", [](ContextRef context) -> KernelOutputs { return negateTensor(context.getTensor("x")); }},
      {"Abs",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return maximum(negateTensor(x), x);
       }},
      {"Square",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return x * x;
       }},
      {"Maximum",
       [](ContextRef context) -> KernelOutputs { return maximum(context.getTensor("a"), context.getTensor("b")); }},
      {"Minimum",
       [](ContextRef context) -> KernelOutputs { return minimum(context.getTensor("a"), context.getTensor("b")); }},
      {"MaximumGrad", computeMinMaxGrad<std::greater_equal<>>},
      {"MinimumGrad", computeMinMaxGrad<std::less_equal<>>},
      {"Exp", [](ContextRef context) -> KernelOutputs { return exp(context.getTensor("x")); }},
      {"Log", [](ContextRef context) -> KernelOutputs { return log(context.getTensor("x")); }},
      {"Sqrt", [](ContextRef context) -> KernelOutputs { return sqrt(context.getTensor("x")); }},
      {"Round", computeRound},
      {"Select",
       [](ContextRef context) -> KernelOutputs {
         return selectElements(context.getTensor("condition"), context.getTensor("a"), context.getTensor("b"));
       },
       Kernel::Unit::Copy},
      {"MaskedFill",
       [](ContextRef context) -> KernelOutputs {
         return selectElements(context.getTensor("mask"), context.getTensor("value"), context.getTensor("x"));
       },
       Kernel::Unit::Copy},
      makeNumericKernel<"x">("Sign", [](auto x) { return (x > 0 ? 1 : 0) - (x < 0 ? 1 : 0); }),
      makeNumericKernel<"a", "b">("Mod", [](auto a, auto b) { return computeRemainder(a, b); }),
      makeNumericKernel<"a", "b">("FloorMod", [](auto a, auto b) { return computeFloorRemainder(a, b); }),
      makeNumericKernel<"a", "b">("FloorDiv", [](auto a, auto b) { return computeFloorQuotient(a, b); }),
      makeNumericKernel<"a", "b">("Equal", std::equal_to()),
      makeNumericKernel<"a", "b">("NotEqual", std::not_equal_to()),
      makeNumericKernel<"a", "b">("Less", std::less()),
      makeNumericKernel<"a", "b">("LessEqual", std::less_equal()),
      makeNumericKernel<"a", "b">("Greater", std::greater()),
      makeNumericKernel<"a", "b">("GreaterEqual", std::greater_equal()),
      makeNumericKernel<"a", "b">("LogicalAnd", [](auto a, auto b) { return a != 0 && b != 0; }),
      makeNumericKernel<"a", "b">("LogicalOr", [](auto a, auto b) { return a != 0 || b != 0; }),
      makeNumericKernel<"x">("LogicalNot", [](auto x) { return x == 0; }),
      makeFloatKernel<"x">("IsFinite", [](float x) { return std::isfinite(x); }),
      makeFloatKernel<"x">("IsInf", [](float x) { return std::isinf(x); }),
      makeFloatKernel<"x">("IsNan", [](float x) { return std::isnan(x); }),
      makeFloatKernel<"x">("Ceil", [](float x) { return std::ceil(x); }),
      makeFloatKernel<"x">("Floor", [](float x) { return std::floor(x); }),
      makeFloatKernel<"x">("Cos", [](float x) { return std::cos(x); }),
      makeFloatKernel<"x">("Sin", [](float x) { return std::sin(x); }),
      makeFloatKernel<"x">("Erf", [](float x) { return std::erf(x); }),
      makeFloatKernel<"x">("Expm1", [](float x) { return std::expm1(x); }),
      makeFloatKernel<"x">("Log1p", [](float x) { return std::log1p(x); }),
      makeFloatKernel<"x">("Reciprocal", [](float x) { return 1 / x; }),
      makeFloatKernel<"x">("Rsqrt", [](float x) { return 1 / std::sqrt(x); }),
      makeFloatKernel<"a", "b">("Pow", [](float a, float b) { return std::pow(a, b); }),
      makeFloatKernel<"a", "b">("DivNoNan", [](float a, float b) { return b == 0 ? 0 : a / b; }),
      makeFloatKernel<"a", "b">("SquaredDifference", [](float a, float b) { return (a - b) * (a - b); }),
      makeFloatKernel<"x", "dy">("AbsGrad", [](float x, float dy) { return x == 0 ? 0 : std::copysign(1.0F, x) * dy; }),
      makeFloatKernel<"y", "dy">("ReciprocalGrad", [](float y, float dy) { return -dy * y * y; }),
      makeFloatKernel<"y", "dy">("RsqrtGrad", [](float y, float dy) { return -dy * y * y * y / 2; }),
      makeFloatKernel<"y", "dy">("SqrtGrad", [](float y, float dy) { return dy / (2 * y); }),
  };
}

}  // namespace passlens::sim
