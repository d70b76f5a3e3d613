#include <cmath>

#include <absl/strings/str_join.h>
#include <gmock/gmock.h>

#include "sim/tensor/random.h"
#include "sim/tensor/tensor_math.h"
#include "tests/support/simulations.h"

namespace passlens::test {
namespace {

using sim::Tensor;
using sim::Tensors;
using testing::ElementsAre;

Tensor generateNoise(uint64_t key, const Shape& shape) { return sim::generateUniform(key, shape, -1, 1); }
auto isNear(const Tensor& expected, double tolerance = 1e-4) {
  return testing::Pointwise(testing::DoubleNear(tolerance), toDoubles(expected));
}

/// Expects `gradient` to match the central differences of the sum of `computeForward(x) * dy`.
void expectNumericalGradient(const Tensor& gradient, const Tensor& x, const Tensor& dy,
                             const std::function<Tensor(const Tensor&)>& computeForward) {
  constexpr float kStep = 0.01F;
  Tensor differences(DType::Float32, x.getShape());
  for (int64_t i = 0; i < x.getElementCount(); ++i) {
    Tensor perturbation = Tensor::makeZeros(DType::Float32, x.getShape());
    perturbation.getMutableData()[i] = kStep;
    differences.getMutableData()[i] =
        static_cast<float>(
            sum((computeForward(x + perturbation) - computeForward(x - perturbation)) * dy, makeAxisRange(dy))
                .getElement(0)) /
        (2 * kStep);
  }
  EXPECT_THAT(toDoubles(gradient), isNear(differences, 3e-3));
}

TEST(Kernels, ReluMaskStoresChannelsFromLeastSignificantBit) {
  std::vector<float> x(40, -1);
  x[19] = x[34] = 5;  // Channel 9 of pixel 1, and channel 17 of pixel 0.
  const Tensors results = computeKernelOutputs("ReLUV2", {makeFloatTensor(x, {1, 20, 1, 2})});
  EXPECT_THAT(toDoubles(results[1]), ElementsAre(0, 0, 0, 2, 2, 0, 0, 0));
  EXPECT_EQ(toDoubles(computeKernelOutputs("ReluGradV2", {sim::broadcastTensor(5.0F, {1, 20, 1, 2}), results[1]})[0]),
            toDoubles(results[0]));
}

TEST(Kernels, LoweredArgmaxEncodesWindowOffsetOfFirstMaximum) {
  const std::string poolingAttributes =
      " primitive_attrs: {kernel_size: (1, 2, 2, 1), strides: (1, 2, 2, 1), pad_mode: VALID}";
  const std::string types =
      ": (<Tensor[Float16], (1, 2, 2, 2)>) -> (<Tuple[Tensor[Float16],Tensor[UInt16]], TupleShape((1, 2, 1, 1), (1, 2, "
      "4, 2))>)";
  const std::string x = makeTensorLiteralText("Float16", "1, 2, 2, 2", "1 2 7 7 9 0 0 0");
  const sim::SimulationResult simulation =
      simulateLines({"%0 = MaxPoolWithArgmax(" + x + ")" + poolingAttributes, types, "%1 = TupleGetItem(%0, I64(1))",
                     "%2 = MaxPoolGradWithArgmax(" + x + ", " + makeTensorLiteralText("Float16", "1, 2, 1, 1", "3 4") +
                         ", %1)" + poolingAttributes,
                     "%3 = MakeTuple(%1, %2)"});
  EXPECT_EQ(getOutputValues(simulation, 0).at(0), 2);   // Channel 1 has its maximum at window offset 0.
  EXPECT_EQ(getOutputValues(simulation, 0).at(64), 1);  // Channel 0 has it at offset 2; each offset has 32 words.
  EXPECT_THAT(getOutputValues(simulation, 1), ElementsAre(0, 0, 3, 0, 4, 0, 0, 0));
}

TEST(Kernels, MaxPoolPropagatesNan) {
  EXPECT_TRUE(std::isnan(
      computeKernelOutputs("MaxPool", {makeFloatTensor({1, NAN, 3, 2}, {1, 1, 2, 2})}, "kernel_size: 2, strides: 2")[0]
          .getElement(0)));
}

TEST(Kernels, MaxPoolGradSelectsFirstMaximumOrNan) {
  const Tensor x =
      makeFloatTensor({1, 3, 3, 2, 9, NAN, 3, 2, -INFINITY, -INFINITY, -INFINITY, -INFINITY}, {1, 3, 2, 2});
  const Tensor dy = makeFloatTensor({5, 6, 7}, {1, 3, 1, 1});
  EXPECT_THAT(toDoubles(computeKernelOutputs("MaxPoolGrad", {x, dy, dy}, "kernel_size: 2, strides: 2")[0]),
              ElementsAre(0, 5, 0, 0, 0, 6, 0, 0, 7, 0, 0, 0));
}

TEST(Kernels, SplitBatchNormMatchesBatchNorm) {
  const Tensor x = generateNoise(1, {2, 2, 2, 2});
  const Tensor dy = generateNoise(2, x.getShape());
  const Tensor scale = makeFloatTensor({2, 3});
  const Tensor ones = makeFloatTensor({1, 1});
  const auto runBatchNorm = [&](const Tensor& input) {
    return computeKernelOutputs("BatchNorm", {input, scale, ones, ones, ones},
                                "is_training: true, epsilon: 0.01, momentum: 0.1");
  };
  const Tensors sums = computeKernelOutputs("BNTrainingReduce", {x});
  const Tensors splitOutputs = computeKernelOutputs("BNTrainingUpdate", {x, sums[0], sums[1], scale, ones, ones, ones},
                                                    "epsilon: 0.01, factor: 0.1");
  for (size_t i = 0; i < splitOutputs.size(); ++i)
    EXPECT_THAT(toDoubles(splitOutputs[i]), isNear(runBatchNorm(x)[i])) << i;
  const Tensors parameterGradients =
      computeKernelOutputs("BNTrainingUpdateGrad", {dy, x, splitOutputs[3], splitOutputs[4]}, "epsilon: 0.01");
  expectNumericalGradient(computeKernelOutputs("BNTrainingReduceGrad",
                                               {dy, x, parameterGradients[0], parameterGradients[1], scale,
                                                splitOutputs[3], splitOutputs[4]},
                                               "epsilon: 0.01")[0],
                          x, dy, [&](const Tensor& input) { return runBatchNorm(input)[0]; });
}

TEST(Kernels, ComputesGroupedDilatedConvolutionAndGradients) {
  const std::string attributes =
      "kernel_size: (2, 2), stride: (1, 1, 2, 1), dilation: (1, 1, 1, 2), pad_list: (1, 0, 0, 1), group: 2, "
      "input_sizes: (1, 2, 3, 3), filter_sizes: (2, 1, 2, 2)";
  const Tensor x = sim::makeIota({1, 2, 3, 3}).toFloat();
  const Tensor filter = sim::broadcastTensor(1.0F, {2, 1, 2, 2});
  const Tensor y = computeKernelOutputs("Conv2D", {x, filter}, attributes)[0];
  EXPECT_THAT(toDoubles(y), ElementsAre(2, 1, 22, 11, 20, 10, 58, 29));
  const Tensor dy = generateNoise(3, y.getShape());
  expectNumericalGradient(computeKernelOutputs("Conv2DBackpropInput", {dy, filter}, attributes)[0], x, dy,
                          [&](const Tensor& v) { return computeKernelOutputs("Conv2D", {v, filter}, attributes)[0]; });
  expectNumericalGradient(computeKernelOutputs("Conv2DBackpropFilter", {dy, x}, attributes)[0], filter, dy,
                          [&](const Tensor& v) { return computeKernelOutputs("Conv2D", {x, v}, attributes)[0]; });
}

TEST(Kernels, PointwiseConvolutionMatchesReferenceForAllShapes) {
  for (const Shape& shape : {Shape{1, 3, 2, 2}, Shape{2, 3, 2, 2}, Shape{2, 3, 30, 20}}) {
    const std::string attributes =
        "kernel_size: (1, 1), stride: (1, 1, 1, 1), dilation: (1, 1, 1, 1), pad_list: (0, 0, 0, 0), input_sizes: (" +
        absl::StrJoin(shape, ", ") + "), filter_sizes: (2, 3, 1, 1)";
    const Tensor x = generateNoise(1, shape);
    const Tensor filter = generateNoise(2, {2, 3, 1, 1});
    const Tensor dy = generateNoise(3, {shape[0], 2, shape[2], shape[3]});
    // The reference uses the axes (image, output channel, input channel, row, column).
    EXPECT_THAT(toDoubles(computeKernelOutputs("Conv2D", {x, filter}, attributes)[0]),
                isNear(sum(expandDims(x, 1) * filter, {2})));
    EXPECT_THAT(toDoubles(computeKernelOutputs("Conv2DBackpropInput", {dy, filter}, attributes)[0]),
                isNear(sum(expandDims(dy, 2) * filter, {1})));
    EXPECT_THAT(toDoubles(computeKernelOutputs("Conv2DBackpropFilter", {dy, x}, attributes)[0]),
                isNear(sum(expandDims(dy, 2) * expandDims(x, 1), {0, 3, 4})));
  }
}

TEST(Kernels, FilterGradientWithManyChannelsSumsOverWindows) {
  const Tensor x = generateNoise(1, {2, 256, 3, 4});
  const Tensor dy = generateNoise(2, {2, 3, 1, 2});
  const std::string attributes =
      "kernel_size: (3, 3), stride: (1, 1, 1, 1), dilation: (1, 1, 1, 1), pad_list: (0, 0, 0, 0), "
      "filter_sizes: (3, 256, 3, 3)";
  const auto computeWindowGradient = [&](int64_t left) {
    return sum(expandDims(sliceTensor(dy, 3, left, 1), 2) * expandDims(sliceTensor(x, 3, left, 3), 1), {0});
  };
  EXPECT_THAT(toDoubles(computeKernelOutputs("Conv2DBackpropFilter", {dy, x}, attributes)[0]),
              isNear(computeWindowGradient(0) + computeWindowGradient(1)));
}

TEST(Kernels, ElementwiseMapTracksMaxAbsAcrossChunks) {
  const Tensor numbers = sim::makeIota({100'001});
  EXPECT_EQ((numbers * -2.0F).getMaxAbs(), 200'000);
  EXPECT_EQ((numbers - 100'000.0F).getMaxAbs(), 100'000);
  EXPECT_TRUE(std::isnan(((numbers - 70'000.0F) / 0.0F).getMaxAbs().value_or(0)));
}

TEST(Kernels, LongBroadcastRunsSwitchAtExpectedIndex) {
  constexpr int64_t kRowLength = 700;
  const Tensor sums =
      sim::mapElements([](float a, float b, float c) { return a + b + c; }, sim::makeIota({3, 2, kRowLength}),
                       makeFloatTensor({1e4, 2e4}, {2, 1}), makeFloatTensor({1e5, 2e5, 3e5}, {3, 1, 1}));
  for (int64_t i = 0; i < sums.getElementCount(); ++i) {
    const int64_t row = i / kRowLength;
    ASSERT_EQ(sums.getElement(i), i + (10'000 * (1 + (row % 2))) + (100'000 * (1 + (row / 2))));
  }
}

TEST(Kernels, DynamicRnnGradMatchesNumericalGradient) {
  const Tensors inputs{generateNoise(1, {3, 2, 2}), generateNoise(2, {4, 8}), generateNoise(3, {8}),
                       generateNoise(4, {1, 2, 2}), generateNoise(5, {1, 2, 2})};
  const Tensors outputs = computeKernelOutputs("DynamicRNN", inputs);
  const Tensor dy = generateNoise(6, {3, 2, 2});
  const Tensor zeros = Tensor::makeZeros(DType::Float32, {2, 2});
  const Tensors gradients = computeKernelOutputs(
      "DynamicRNNGrad", {inputs[0], inputs[1], inputs[2], outputs[0], inputs[3], inputs[4], outputs[1], outputs[2], dy,
                         zeros, zeros, outputs[3], outputs[4], outputs[5], outputs[6], outputs[7]});
  for (size_t gradientIndex = 0; const size_t operandIndex : {1U, 2U, 0U, 3U, 4U}) {
    expectNumericalGradient(gradients[gradientIndex++], inputs[operandIndex], dy,
                            [&, perturbedInputs = inputs](const Tensor& v) mutable {
                              perturbedInputs[operandIndex] = v;
                              return computeKernelOutputs("DynamicRNN", perturbedInputs)[0];
                            });
  }
}

TEST(Kernels, ComputesRmsNormSwigluAndRotaryEmbedding) {
  const Tensor x = makeFloatTensor({1, -1, 3, 5}, {1, 4});
  const Tensor dy = generateNoise(1, {1, 4});
  const Tensor gamma = makeFloatTensor({3, 3, 3, 6});
  const Tensors normOutputs = computeKernelOutputs("RmsNorm", {x, gamma}, "epsilon: 0");
  EXPECT_THAT(toDoubles(normOutputs[0]), isNear(makeFloatTensor({1, -1, 3, 10})));
  expectNumericalGradient(computeKernelOutputs("RmsNormGrad", {dy, x, normOutputs[1], gamma})[0], x, dy,
                          [&](const Tensor& v) { return computeKernelOutputs("RmsNorm", {v, gamma})[0]; });

  EXPECT_NEAR(computeKernelOutputs("Swiglu", {x})[0].getElement(0), 3 / (1 + std::exp(-1)), 1e-6);
  expectNumericalGradient(computeKernelOutputs("SwigluGrad", {generateNoise(2, {1, 2}), x})[0], x,
                          generateNoise(2, {1, 2}),
                          [](const Tensor& v) { return computeKernelOutputs("Swiglu", {v})[0]; });

  EXPECT_THAT(toDoubles(computeKernelOutputs("RotaryPositionEmbedding", {x, 0.0F, 1.0F}, "mode: 0")[0]),
              ElementsAre(-3, -5, 1, -1));
  EXPECT_THAT(toDoubles(computeKernelOutputs("RotaryPositionEmbedding", {x, 0.0F, 1.0F}, "mode: 1")[0]),
              ElementsAre(1, 1, -5, 3));
  const Tensor angle = generateNoise(3, {4});
  expectNumericalGradient(
      computeKernelOutputs("RotaryPositionEmbeddingGrad", {dy, gamma, angle, x})[0], x, dy,
      [&](const Tensor& v) { return computeKernelOutputs("RotaryPositionEmbedding", {v, gamma, angle})[0]; });
}

TEST(Kernels, ComputesCausalAttentionWithSharedKeyHeads) {
  const std::string attributes = "head_num: 2, scale_value: 0.5, input_layout: BSH, sparse_mode: 2";
  const Tensor values = makeFloatTensor({2, 4, 6, 0, 1, 2}, {1, 3, 2});
  // With equal scores, each output is the mean of the values up to its position.
  EXPECT_THAT(
      toDoubles(computeKernelOutputs("FlashAttentionScore",
                                     {Tensor::makeZeros(DType::Float32, {1, 3, 4}), values, values}, attributes)[3]),
      isNear(makeFloatTensor({2, 4, 2, 4, 4, 2, 4, 2, 3, 2, 3, 2})));
  const Tensors inputs{generateNoise(1, {1, 3, 4}), generateNoise(2, {1, 3, 2}), values};
  const Tensor dy = generateNoise(3, {1, 3, 4});
  const Tensors gradients =
      computeKernelOutputs("FlashAttentionScoreGrad", {inputs[0], inputs[1], inputs[2], dy}, attributes);
  for (size_t operandIndex = 0; operandIndex < 3; ++operandIndex) {
    expectNumericalGradient(gradients[operandIndex], inputs[operandIndex], dy,
                            [&, perturbedInputs = inputs](const Tensor& v) mutable {
                              perturbedInputs[operandIndex] = v;
                              return computeKernelOutputs("FlashAttentionScore", perturbedInputs, attributes)[3];
                            });
  }
}

TEST(Kernels, LoweredDropoutMatchesDropout) {
  const Tensor x = generateNoise(1, {10, 30});
  const Tensor mask = computeKernelOutputs("DropoutGenMask", {Tensor::fromIntegers({10, 30}, {2}), 0.5F})[0];
  EXPECT_EQ(mask.getElementCount(), 48);
  EXPECT_EQ(toDoubles(computeKernelOutputs("DropoutDoMask", {x, mask, 0.5F})[0]),
            toDoubles(computeKernelOutputs("Dropout", {x}, "keep_prob: 0.5")[0]));
}

TEST(Kernels, ComputesTransposeSplitAndStridedSlice) {
  const Tensor x = sim::makeIota({2, 3});
  EXPECT_THAT(toDoubles(computeKernelOutputs("Transpose", {x}, "perm: (1, 0), nop_op: true")[0]),
              ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_THAT(toDoubles(computeKernelOutputs("ConfusionTransposeD", {x},
                                             "perm: (1, 0), shape: (3, 2), transpose_first: false")[0]),
              ElementsAre(0, 2, 4, 1, 3, 5));
  const Tensors parts = computeKernelOutputs("SplitWithOverlap", {sim::makeIota({5})},
                                             "split_dim: 0, ratio: (1, 1), extend_top: (0, 2), extend_bottom: (0, 0)");
  EXPECT_THAT(toDoubles(parts[0]), ElementsAre(0, 1, 2));
  EXPECT_THAT(toDoubles(parts[1]), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(toDoubles(computeKernelOutputs(
                  "StridedSlice", {x}, "begin: (1, 0), end: (2, 0), strides: (1, -2), begin_mask: 2, end_mask: 2")[0]),
              ElementsAre(5, 3));
}

}  // namespace
}  // namespace passlens::test
