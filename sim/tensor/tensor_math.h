// The tensor operations from which kernels are built: element-wise maps with broadcasting, and reductions.
#pragma once

#include <array>
#include <cmath>

#include <absl/functional/function_ref.h>

#include "sim/tensor/strided_view.h"

namespace passlens::sim {

/// A loop over dense operands. Only this loop is instantiated per function; the broadcasting and threading code is
/// shared.
template <class T>
using DenseLoop = absl::FunctionRef<void(const T* const* operands, T* out, int64_t count)>;

template <class T>
Tensor mapDenseElements(Tensors operands, DenseLoop<T> loop);

/// Converts `operands` to `T`, broadcasts them, and applies `function` to each element.
template <class T = float, class Function, class... Operands>
Tensor mapElements(const Function& function, const Operands&... operands) {
  return mapDenseElements<T>({operands...}, [&function](const T* const* in, T* __restrict out, int64_t count) {
    [&]<size_t... kIndices>(std::index_sequence<kIndices...>) {
      const Function localFunction = function;
      const std::array operandData{in[kIndices]...};
      for (int64_t i = 0; i < count; ++i) out[i] = static_cast<T>(localFunction(operandData[kIndices][i]...));
    }(std::index_sequence_for<Operands...>());
  });
}

/// Like `mapElements`, in `int64_t` if all `operands` are integers and otherwise in `float`.
template <class Function, class... Operands>
Tensor mapPreservingIntegers(const Function& function, const Operands&... operands) {
  return (operands.isFloatingPoint() || ...) ? mapElements<float>(function, operands...)
                                             : mapElements<int64_t>(function, operands...);
}

// Integer arithmetic wraps around.
Tensor operator+(const Tensor& a, const Tensor& b);
Tensor operator-(const Tensor& a, const Tensor& b);
Tensor operator*(const Tensor& a, const Tensor& b);
Tensor operator/(const Tensor& a, const Tensor& b);
Tensor exp(const Tensor& x);
Tensor log(const Tensor& x);
Tensor sqrt(const Tensor& x);
Tensor tanh(const Tensor& x);
Tensor sigmoid(const Tensor& x);
inline float logistic(float x) { return 1 / (1 + std::exp(-x)); }
/// `maximum` and `minimum` return NaN if either operand is NaN.
Tensor maximum(const Tensor& a, const Tensor& b);
Tensor minimum(const Tensor& a, const Tensor& b);
Tensor selectElements(const Tensor& condition, const Tensor& a, const Tensor& b);

/// Returns an Int64 tensor of `shape` with the values 0, 1, 2, and so on.
Tensor makeIota(Shape shape);

enum class Reduction : uint8_t { Sum, Product, Max, Min };

/// Reduces `x` over `axes`, which are kept with size 1. Floating-point values are accumulated in double. Throws an
/// `Error` for the minimum or maximum of zero elements.
Tensor reduceAxes(Reduction reduction, const Tensor& x, const Integers& axes);
Tensor sum(const Tensor& x, const Integers& axes);
Tensor mean(const Tensor& x, const Integers& axes);
/// Sums `x` over the axes along which `shape` broadcasts to it, which is the gradient of that broadcast.
Tensor sumToShape(const Tensor& x, const Shape& shape);
/// Returns the axes of `x` from `firstAxis` to the last.
Integers makeAxisRange(const Tensor& x, int64_t firstAxis = 0);
/// Moves `axes` of `x` to the end and returns a matrix with one column per index along them.
Tensor flattenToRows(const Tensor& x, const Integers& axes);
/// Inverts `flattenToRows(x, {axis})`. The size of `axis` is the column count of `rows`, which may have changed.
Tensor unflattenRows(const Tensor& rows, const Tensor& x, int64_t axis);

Tensor softmax(const Tensor& x, const Integers& axes);
Tensor logSoftmax(const Tensor& x, const Integers& axes);
/// Returns the gradient of the softmax input, given the output `y` and its gradient `dy`.
Tensor computeSoftmaxGradient(const Tensor& y, const Tensor& dy, const Integers& axes);

}  // namespace passlens::sim
