// Strided views, which implement all data movement: transposes, slices, broadcasts, padding and concatenation.
#pragma once

#include "sim/tensor/tensor.h"

namespace passlens::sim {

/// Selects and orders elements of a dense tensor by a shape, strides and an offset.
struct StridedView {
  Shape shape;
  Integers strides;
  int64_t offset = 0;

  /// Creates a row-major view of an entire tensor of `denseShape`.
  explicit StridedView(Shape denseShape);

  /// Restricts `axis` to `length` indices from `start`, `step` apart. Throws an `Error` if any is out of range.
  StridedView& narrowAxis(size_t axis, int64_t start, int64_t length, int64_t step = 1);
  StridedView& permuteAxes(const Integers& axes);
  StridedView& broadcastTo(const Shape& target);
  /// Returns an equivalent view with as few axes as possible, and at least one.
  [[nodiscard]] StridedView coalesceAxes() const;

  /// Copies elements [`begin`, `end`) of the view from `source` to `out`. The view must come from `coalesceAxes`.
  template <class T>
  void readRange(const T* source, int64_t begin, int64_t end, T* out) const;
};

Tensor readView(const Tensor& source, const StridedView& view);
/// Writes `values` to `view` of `target`, which the caller must have created. Throws an `Error` if the element counts
/// differ.
void writeView(Tensor& target, const StridedView& view, const Tensor& values);

Shape computeBroadcastShape(const Shape& a, const Shape& b);
Tensor broadcastTensor(const Tensor& x, const Shape& shape);
Tensor transposeTensor(const Tensor& x, const Integers& axes);
Tensor sliceTensor(const Tensor& x, int64_t axis, int64_t start, int64_t length);
/// Splits `x` along `axis` into parts of `lengths`. One length may be -1, which takes the remaining elements.
Tensors splitTensor(const Tensor& x, int64_t axis, const Integers& lengths);
Tensors splitEvenly(const Tensor& x, int64_t axis, int64_t partCount);
Tensor concatTensors(const Tensors& parts, int64_t axis);
/// Returns `x` with a new axis of size 1 at `axis`.
Tensor expandDims(const Tensor& x, int64_t axis);
Tensor stackTensors(const Tensors& parts, int64_t axis);
Tensors unstackTensor(const Tensor& x, int64_t axis);

}  // namespace passlens::sim
