#include "sim/tensor/tensor_math.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/tensor/parallel_for.h"
#include "sim/tensor/simd.h"

namespace passlens::sim {
namespace {

constexpr size_t kMaxOperandCount = 8;

/// Signed overflow is undefined, so integers are computed as unsigned.
template <class Operation>
constexpr auto kWrapping = []<class T>(T a, T b) {
  using Wide = std::conditional_t<std::is_integral_v<T>, uint64_t, T>;
  return static_cast<T>(Operation()(static_cast<Wide>(a), static_cast<Wide>(b)));
};
constexpr auto kMaxPropagatingNan = [](auto a, auto b) { return a > b || std::isnan(a) ? a : b; };
constexpr auto kMinPropagatingNan = [](auto a, auto b) { return a < b || std::isnan(a) ? a : b; };

template <class T, class Wide = std::conditional_t<std::is_integral_v<T>, T, double>>
T reduceRow(Reduction reduction, const T* first, const T* last) {
  if (reduction == Reduction::Sum || reduction == Reduction::Product) {
    Wide total = reduction == Reduction::Sum ? 0 : 1;
    for (const Wide value : std::span(first, last))
      total = reduction == Reduction::Sum ? kWrapping<std::plus<>>(total, value)
                                          : kWrapping<std::multiplies<>>(total, value);
    return static_cast<T>(total);
  }
  return reduction == Reduction::Max ? std::accumulate(first, last, *first, kMaxPropagatingNan)
                                     : std::accumulate(first, last, *first, kMinPropagatingNan);
}

/// Returns the permutation of the axes of `x` that moves `axes` to the end.
Integers makeTrailingAxesPermutation(const Tensor& x, const Integers& axes) {
  Integers order = makeAxisRange(x);
  std::vector<bool> isTrailing(order.size());
  for (const int64_t axis : axes) isTrailing[x.normalizeAxis(axis)] = true;
  std::ranges::stable_partition(order, [&](int64_t axis) { return !isTrailing[static_cast<size_t>(axis)]; });
  return order;
}

Shape computeReducedShape(const Tensor& x, const Integers& axes) {
  Shape shape = x.getShape();
  for (const int64_t axis : axes) shape[x.normalizeAxis(axis)] = 1;
  return shape;
}

/// Returns the length of the runs, among `count` output elements, over which every broadcast operand is constant.
int64_t computeConstantRunLength(const Tensors& operands, const std::vector<StridedView>& views, int64_t count) {
  int64_t runLength = count;
  for (size_t i = 0; i < operands.size(); ++i) {
    if (operands[i].getElementCount() != count)
      runLength = views[i].strides.back() == 0 ? std::gcd(runLength, views[i].shape.back()) : 1;
  }
  return runLength;
}

}  // namespace

template <class T>
Tensor mapDenseElements(Tensors operands, DenseLoop<T> loop) {
  Shape shape;
  for (Tensor& operand : operands) {
    operand = std::is_integral_v<T> ? operand.toInteger() : operand.toFloat();
    shape = computeBroadcastShape(shape, operand.getShape());
  }
  std::vector<StridedView> views;
  views.reserve(operands.size());
  for (const Tensor& operand : operands)
    views.push_back(StridedView(operand.getShape()).broadcastTo(shape).coalesceAxes());
  Tensor result(std::is_integral_v<T> ? DType::Int64 : DType::Float32, shape);
  // If the broadcast operands are constant over long runs, one short block of each is reused for the entire run.
  constexpr int64_t kBlockSize = 256;
  const int64_t runLength = computeConstantRunLength(operands, views, result.getElementCount());
  const float maxAbs = computeParallelMaxAbs(result.getElementCount(), [&](int64_t begin, int64_t end) {
    // NOLINTNEXTLINE(*-member-init): written before it is read
    std::array<std::array<T, kChunkSize>, kMaxOperandCount> broadcastBuffers;
    std::array<const T*, kMaxOperandCount> operandData{};
    for (int64_t index = begin, length = 0; index < end; index += length) {
      const int64_t offset = index % runLength;
      length = runLength < kBlockSize ? end - index : std::min({kBlockSize, end - index, runLength - offset});
      for (size_t i = 0; i < operands.size(); ++i) {
        const bool isDense = operands[i].getElementCount() == result.getElementCount();
        if (!isDense && (index == begin || offset == 0))
          views[i].readRange(operands[i].data<T>(), index, index + length, broadcastBuffers[i].data());
        operandData.at(i) = isDense ? operands[i].data<T>() + index : broadcastBuffers[i].data();
      }
      loop(operandData.data(), result.getMutableData<T>() + index, length);
    }
    // The overflow check needs the maximum of every output, so compute it while the chunk is in the cache.
    return std::is_integral_v<T> ? 0 : computeMaxAbsBits(result.data() + begin, static_cast<size_t>(end - begin));
  });
  result.markRounded(result.getDtype(), maxAbs);
  return result;
}
template Tensor mapDenseElements(Tensors, DenseLoop<float>);
template Tensor mapDenseElements(Tensors, DenseLoop<int64_t>);

Tensor operator+(const Tensor& a, const Tensor& b) { return mapPreservingIntegers(kWrapping<std::plus<>>, a, b); }
Tensor operator-(const Tensor& a, const Tensor& b) { return mapPreservingIntegers(kWrapping<std::minus<>>, a, b); }
Tensor operator*(const Tensor& a, const Tensor& b) { return mapPreservingIntegers(kWrapping<std::multiplies<>>, a, b); }
Tensor operator/(const Tensor& a, const Tensor& b) { return mapElements(std::divides(), a, b); }
Tensor exp(const Tensor& x) {
  return mapElements([](float v) { return std::exp(v); }, x);
}
Tensor log(const Tensor& x) {
  return mapElements([](float v) { return std::log(v); }, x);
}
Tensor sqrt(const Tensor& x) {
  return mapElements([](float v) { return std::sqrt(v); }, x);
}
Tensor tanh(const Tensor& x) {
  return mapElements([](float v) { return std::tanh(v); }, x);
}
Tensor sigmoid(const Tensor& x) {
  return mapElements([](float v) { return logistic(v); }, x);
}
Tensor maximum(const Tensor& a, const Tensor& b) { return mapPreservingIntegers(kMaxPropagatingNan, a, b); }
Tensor minimum(const Tensor& a, const Tensor& b) { return mapPreservingIntegers(kMinPropagatingNan, a, b); }

Tensor selectElements(const Tensor& condition, const Tensor& a, const Tensor& b) {
  return mapPreservingIntegers([](auto predicate, auto first, auto second) { return predicate != 0 ? first : second; },
                               condition, a, b);
}

Tensor makeIota(Shape shape) {
  Tensor result(DType::Int64, std::move(shape));
  std::iota(result.getMutableData<int64_t>(), result.getMutableData<int64_t>() + result.getElementCount(), 0);
  return result;
}

Integers makeAxisRange(const Tensor& x, int64_t firstAxis) {
  Integers axes;
  for (int64_t axis = x.getRank() == 0 ? 0 : static_cast<int64_t>(x.normalizeAxis(firstAxis)); axis < x.getRank();
       ++axis)
    axes.push_back(axis);
  return axes;
}

Tensor flattenToRows(const Tensor& x, const Integers& axes) {
  return transposeTensor(x, makeTrailingAxesPermutation(x, axes))
      .reshape({getCheckedElementCount(computeReducedShape(x, axes)), -1});
}

Tensor unflattenRows(const Tensor& rows, const Tensor& x, int64_t axis) {
  Shape shape = x.getShape();
  shape[x.normalizeAxis(axis)] = rows.getDimSize(1);
  Tensor result(rows.getDtype(), shape);
  writeView(result, StridedView(shape).permuteAxes(makeTrailingAxesPermutation(x, {axis})), rows);
  return result;
}

Tensor reduceAxes(Reduction reduction, const Tensor& x, const Integers& axes) {
  const Tensor rows = flattenToRows(x, axes);
  const int64_t length = rows.getDimSize(1);
  if (length == 0 && reduction > Reduction::Product)
    throw Error(makeMessage("cannot compute the minimum or maximum of zero elements"));
  Tensor result(x.isFloatingPoint() ? DType::Float32 : DType::Int64, computeReducedShape(x, axes));
  result.visitMutableData([&]<class T>(T* out) {
    runParallelForEach(result.getElementCount(), length, [&](int64_t row) {
      const T* first = rows.data<T>() + (row * length);
      out[row] = reduceRow(reduction, first, first + length);
    });
  });
  return result;
}

Tensor sum(const Tensor& x, const Integers& axes) { return reduceAxes(Reduction::Sum, x, axes); }

Tensor mean(const Tensor& x, const Integers& axes) {
  const Tensor total = sum(x, axes);
  return total / (static_cast<float>(x.getElementCount()) / static_cast<float>(total.getElementCount()));
}

Tensor sumToShape(const Tensor& x, const Shape& shape) {
  const StridedView broadcastView = StridedView(shape).broadcastTo(x.getShape());
  Integers axes = makeAxisRange(x);
  std::erase_if(axes, [&](int64_t axis) { return broadcastView.strides[static_cast<size_t>(axis)] != 0; });
  return sum(x, axes).reshape(shape);
}

Tensor softmax(const Tensor& x, const Integers& axes) {
  const Tensor exponentials = exp(x - reduceAxes(Reduction::Max, x, axes));
  return exponentials / sum(exponentials, axes);
}

Tensor logSoftmax(const Tensor& x, const Integers& axes) {
  const Tensor shifted = x - reduceAxes(Reduction::Max, x, axes);
  return shifted - log(sum(exp(shifted), axes));
}

Tensor computeSoftmaxGradient(const Tensor& y, const Tensor& dy, const Integers& axes) {
  return y * (dy - sum(y * dy, axes));
}

}  // namespace passlens::sim
