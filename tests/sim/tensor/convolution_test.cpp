#include "sim/tensor/convolution.h"

#include <cmath>

#include <gmock/gmock.h>

#include "sim/tensor/random.h"
#include "sim/tensor/tensor_math.h"
#include "sim/tensor/winograd.h"
#include "tests/support/simulations.h"

namespace passlens::test {
namespace {

using sim::Tensor;
namespace winograd = sim::winograd;

constexpr Window kSamePaddedWindow{.kernelSize = 3, .padBefore = 1, .padAfter = 1};

/// Returns a tensor of `shape` with small random integers, whose sums are exact in any order.
Tensor generateSmallIntegers(uint64_t key, const Shape& shape) {
  return sim::mapElements([](float v) { return std::round(v); }, sim::generateUniform(key, shape, -4, 4));
}

/// Calls `function(outputIndex, inputIndex, filterIndex)` with the flat indices of each product in the definition of a
/// 3 x 3 convolution.
template <class Function>
void forEachProduct(const Shape& imageShape, int64_t outputChannelCount, const Function& function) {
  const Shape iterationShape{imageShape[0], outputChannelCount, imageShape[2], imageShape[3], imageShape[1], 3, 3};
  for (int64_t i = 0; i < sim::getCheckedElementCount(iterationShape); ++i) {
    const sim::Integers coordinates = sim::unravelIndex(i, iterationShape);
    const int64_t row = coordinates[2] + coordinates[5] - 1;
    const int64_t column = coordinates[3] + coordinates[6] - 1;
    if (row < 0 || row >= imageShape[2] || column < 0 || column >= imageShape[3]) continue;
    const int64_t tapCount = imageShape[1] * 9;
    function(i / tapCount,
             (((((coordinates[0] * imageShape[1]) + coordinates[4]) * imageShape[2]) + row) * imageShape[3]) + column,
             (coordinates[1] * tapCount) + (i % tapCount));
  }
}

TEST(Winograd, MatchesDirectConvolutionForEvenOddAndPartitionedInputs) {
  for (const Shape& imageShape : {Shape{1, 2, 1, 1}, Shape{2, 2, 4, 6}, Shape{3, 4, 5, 7}, Shape{5, 2, 41, 38}}) {
    const Tensor x = generateSmallIntegers(1, imageShape);
    const Tensor filter = generateSmallIntegers(2, {3, imageShape[1], 3, 3});
    const Tensor dy = generateSmallIntegers(3, {imageShape[0], 3, imageShape[2], imageShape[3]});
    Tensor y = Tensor::makeZeros(DType::Float32, dy.getShape());
    Tensor dx = Tensor::makeZeros(DType::Float32, imageShape);
    Tensor dFilter = Tensor::makeZeros(DType::Float32, filter.getShape());
    forEachProduct(imageShape, 3, [&](int64_t outputIndex, int64_t inputIndex, int64_t filterIndex) {
      y.getMutableData()[outputIndex] += x.data()[inputIndex] * filter.data()[filterIndex];
      dx.getMutableData()[inputIndex] += dy.data()[outputIndex] * filter.data()[filterIndex];
      dFilter.getMutableData()[filterIndex] += dy.data()[outputIndex] * x.data()[inputIndex];
    });
    EXPECT_EQ(toDoubles(winograd::computeForward(x, filter)), toDoubles(y));
    EXPECT_EQ(toDoubles(winograd::computeInputGradient(dy, filter)), toDoubles(dx));
    EXPECT_EQ(toDoubles(winograd::computeFilterGradient(dy, x)), toDoubles(dFilter));
  }
}

TEST(Convolution, LargeInputValueAffectsOnlyItsReceptiveField) {
  const Shape imageShape{1, 64, 16, 16};
  const Tensor filter = sim::broadcastTensor(1.0F, {64, 64, 3, 3}) * 1.0F;
  for (const float largeValue : {0x1p30F, 0x1p127F, INFINITY}) {
    const Tensor x = sim::mapElements([=](float index) { return index == (5 * 16) + 6 ? largeValue : 0; },
                                      sim::makeIota(imageShape));
    const Tensor y = sim::Convolution(imageShape, filter.getShape(), {kSamePaddedWindow, kSamePaddedWindow})
                         .computeForward(x, filter);
    for (int64_t i = 0; i < y.getElementCount(); ++i) {
      const bool isNeighbor = std::abs((i / 16 % 16) - 5) <= 1 && std::abs((i % 16) - 6) <= 1;
      ASSERT_EQ(y.getElement(i), isNeighbor ? largeValue : 0) << i;
    }
  }
}

}  // namespace
}  // namespace passlens::test
