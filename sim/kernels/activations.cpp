// Kernels for activation functions and their gradients.
#include <algorithm>
#include <bit>
#include <cmath>

#include "sim/kernels/elementwise.h"
#include "sim/kernels/kernel_registry.h"
#include "sim/tensor/parallel_for.h"

namespace passlens::sim {
namespace {

constexpr float kGeluScale = 0.7978845608F;  // sqrt(2 / pi)
constexpr float kGeluCubic = 0.044715F;
constexpr float kFastGeluSlope = 1.702F;

float relu(float x) { return x < 0 ? 0 : x; }
float hardSigmoid(float x) { return std::clamp((x + 3) / 6, 0.0F, 1.0F); }
float computeGeluGate(float x) { return logistic(2 * kGeluScale * (x + (kGeluCubic * x * x * x))); }

/// Returns the derivative of `x * gate`, where `gate` is the logistic of a function whose derivative is `slope`.
float computeGatedDerivative(float x, float gate, float slope) { return gate + (x * gate * (1 - gate) * slope); }

/// The bit layout of the ReLUV2 mask: channel c of pixel p is bit c % 8 of byte (n, c / C0, p, c % C0 / 8).
class ReluMaskLayout {
 public:
  explicit ReluMaskLayout(const Tensor& x)
      : channelCount_(x.getDimSize(1)),
        pixelCount_(getCheckedElementCount(std::span(x.getShape()).subspan(2))),
        bytesPerPixel_(x.getDtype().getByteSize() == 1 ? 4 : 2),
        shape_{x.getDimSize(0), (channelCount_ + (bytesPerPixel_ * 8) - 1) / (bytesPerPixel_ * 8), pixelCount_,
               bytesPerPixel_} {}

  [[nodiscard]] const Shape& getShape() const { return shape_; }

  /// Calls `function(elementIndex, byteIndex, bitIndex)` for each element. All bits of a byte are visited by the same
  /// thread.
  template <class Function>
  void forEachBit(const Function& function) const {
    runParallelForEach(
        shape_[0] * shape_[1], pixelCount_ * bytesPerPixel_ * 8,
        [&, pixelCount = pixelCount_, bytesPerPixel = bytesPerPixel_](int64_t block) {
          const int64_t firstChannel = block % shape_[1] * bytesPerPixel * 8;
          for (int64_t lane = 0; lane < std::min(bytesPerPixel * 8, channelCount_ - firstChannel); ++lane) {
            const int64_t elementIndex = ((block / shape_[1] * channelCount_) + firstChannel + lane) * pixelCount;
            const int64_t byteIndex = (block * pixelCount * bytesPerPixel) + (lane / 8);
            for (int64_t p = 0; p < pixelCount; ++p)
              function(elementIndex + p, byteIndex + (p * bytesPerPixel), lane % 8);
          }
        });
  }

 private:
  int64_t channelCount_;
  int64_t pixelCount_;
  int64_t bytesPerPixel_;
  Shape shape_;
};

KernelOutputs computeReluV2(const KernelContext& context) {
  const Tensor input = context.getTensor("x");
  const ReluMaskLayout maskLayout(input);
  const Tensor x = input.toFloat();
  Tensor mask = Tensor::makeZeros(DType::Int64, maskLayout.getShape());
  maskLayout.forEachBit(
      [in = x.data(), out = mask.getMutableData<int64_t>()](int64_t elementIndex, int64_t byteIndex, int64_t bitIndex) {
        out[byteIndex] |= static_cast<int64_t>(in[elementIndex] > 0) << bitIndex;
      });
  return {mapElements([](float v) { return relu(v); }, x), mask};
}

KernelOutputs computeReluGradV2(const KernelContext& context) {
  const Tensor outputGradient = context.getTensor("dy");
  const ReluMaskLayout maskLayout(outputGradient);
  const Tensor dy = outputGradient.toFloat();
  const Tensor mask = context.getTensor("mask").toInteger().reshape(maskLayout.getShape());
  Tensor dx(DType::Float32, dy.getShape());
  maskLayout.forEachBit([in = dy.data(), maskBytes = mask.data<int64_t>(), out = dx.getMutableData()](
                            int64_t elementIndex, int64_t byteIndex, int64_t bitIndex) {
    const int32_t selectionMask =
        -static_cast<int32_t>((maskBytes[byteIndex] >> bitIndex) & 1);  // A branch would be mispredicted half the time.
    out[elementIndex] = std::bit_cast<float>(std::bit_cast<int32_t>(in[elementIndex]) & selectionMask);
  });
  return dx;
}

/// Reshapes `slopes`, which has one element or one per channel, to broadcast against `x`.
Tensor reshapePreluSlopes(const Tensor& x, const Tensor& slopes) {
  Shape shape(x.getShape().size(), 1);
  if (x.getRank() > 1) shape[1] = slopes.getElementCount();
  return slopes.reshape(shape);
}

KernelOutputs computePreluGrad(const KernelContext& context) {
  const Tensor dy = context.getTensor("dy");
  const Tensor x = context.getTensor("x");
  const Tensor slopes = reshapePreluSlopes(x, context.getTensor("slopes"));
  return {mapElements([](float gradient, float v, float slope) { return v > 0 ? gradient : slope * gradient; }, dy, x,
                      slopes),
          sumToShape(dy * minimum(x, 0.0F), slopes.getShape())};
}

Integers getSoftmaxAxes(const KernelContext& context) {
  return context.hasArgument("axis") ? context.getInts("axis") : Integers{-1};
}

}  // namespace

KernelTable makeActivationKernels() {
  using ContextRef = const KernelContext&;
  return {
      makeFloatKernel<"x">("ReLU", [](float x) { return relu(x); }),
      makeFloatKernel<"dy", "y">("ReluGrad", [](float dy, float y) { return y > 0 ? dy : 0; }),
      {"ReLUV2", computeReluV2},
      {"ReluGradV2", computeReluGradV2},
      makeFloatKernel<"x">("ReLU6", [](float x) { return std::clamp(x, 0.0F, 6.0F); }),
      makeFloatKernel<"dy", "x">("ReLU6Grad", [](float dy, float x) { return x > 0 && x <= 6 ? dy : 0; }),
      {"LeakyRelu",
       [](ContextRef context) -> KernelOutputs {
         return mapElements([slope = context.getFloat("negative_slope", 0)](float x) { return x < 0 ? x * slope : x; },
                            context.getTensor("x"));
       }},
      {"PReLU",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return mapElements([](float v, float slope) { return v > 0 ? v : slope * v; }, x,
                            reshapePreluSlopes(x, context.getTensor("slopes")));
       }},
      {"PReLUGrad", computePreluGrad},
      {"Elu",
       [](ContextRef context) -> KernelOutputs {
         return mapElements([a = context.getFloat("alpha", 1)](float x) { return x > 0 ? x : a * std::expm1(x); },
                            context.getTensor("x"));
       }},
      makeFloatKernel<"dy", "y">("EluGrad", [](float dy, float y) { return y > 0 ? dy : dy * (y + 1); }),
      {"Sigmoid", [](ContextRef context) -> KernelOutputs { return sigmoid(context.getTensor("x")); }},
      makeFloatKernel<"y", "dy">("SigmoidGrad", [](float y, float dy) { return dy * y * (1 - y); }),
      {"Tanh", [](ContextRef context) -> KernelOutputs { return tanh(context.getTensor("x")); }},
      makeFloatKernel<"y", "dy">("TanhGrad", [](float y, float dy) { return dy * (1 - (y * y)); }),
      makeFloatKernel<"x">("GeLU", [](float x) { return x * computeGeluGate(x); }),
      makeFloatKernel<"dy", "x">("GeLUGrad",
                                 [](float dy, float x) {
                                   return dy * computeGatedDerivative(x, computeGeluGate(x),
                                                                      2 * kGeluScale * (1 + (3 * kGeluCubic * x * x)));
                                 }),
      makeFloatKernel<"x">("FastGeLU", [](float x) { return x * logistic(kFastGeluSlope * x); }),
      makeFloatKernel<"dy", "x">("FastGeLUGrad",
                                 [](float dy, float x) {
                                   return dy * computeGatedDerivative(x, logistic(kFastGeluSlope * x), kFastGeluSlope);
                                 }),
      makeFloatKernel<"x">("SiLU", [](float x) { return x * logistic(x); }),
      makeFloatKernel<"dy", "x">("SiLUGrad",
                                 [](float dy, float x) { return dy * computeGatedDerivative(x, logistic(x), 1); }),
      makeFloatKernel<"x">("HSigmoid", [](float x) { return hardSigmoid(x); }),
      makeFloatKernel<"dy", "x">("HSigmoidGrad", [](float dy, float x) { return std::abs(x) < 3 ? dy / 6 : 0; }),
      makeFloatKernel<"x">("HSwish", [](float x) { return x * hardSigmoid(x); }),
      makeFloatKernel<"dy", "x">(
          "HSwishGrad", [](float dy, float x) { return dy * (hardSigmoid(x) + (std::abs(x) < 3 ? x / 6 : 0)); }),
      makeFloatKernel<"x">("Softplus", [](float x) { return relu(x) + std::log1p(std::exp(-std::abs(x))); }),
      makeFloatKernel<"dy", "x">("SoftplusGrad", [](float dy, float x) { return dy * logistic(x); }),
      {"Softmax",
       [](ContextRef context) -> KernelOutputs { return softmax(context.getTensor("x"), getSoftmaxAxes(context)); }},
      {"SoftmaxBackward",
       [](ContextRef context) -> KernelOutputs {
         return computeSoftmaxGradient(context.getTensor("y"), context.getTensor("dy"), getSoftmaxAxes(context));
       }},
      {"SoftmaxGradFusion",
       [](ContextRef context) -> KernelOutputs {
         return computeSoftmaxGradient(context.getTensor("y"), context.getTensor("dy"), getSoftmaxAxes(context));
       }},
      {"SoftmaxGradExt",
       [](ContextRef context) -> KernelOutputs {
         return computeSoftmaxGradient(context.getTensor("y"), context.getTensor("dy"), getSoftmaxAxes(context)) *
                context.getTensor("scale");
       }},
      {"LogSoftmax",
       [](ContextRef context) -> KernelOutputs { return logSoftmax(context.getTensor("x"), getSoftmaxAxes(context)); }},
      {"LogSoftmaxGrad",
       [](ContextRef context) -> KernelOutputs {
         const Tensor dy = context.getTensor("dy");
         return dy - (exp(context.getTensor("y")) * sum(dy, getSoftmaxAxes(context)));
       }},
  };
}

}  // namespace passlens::sim
