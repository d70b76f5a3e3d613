#include "sim/tensor/strided_view.h"

#include <algorithm>
#include <numeric>

#include "sim/tensor/parallel_for.h"

namespace passlens::sim {
namespace {

/// Calls `function(offset, position, length)` for each run along the last axis of `view` within elements [`begin`,
/// `end`).
template <class Function>
void forEachRun(const StridedView& view, int64_t begin, int64_t end, const Function& function) {
  for (int64_t position = begin, length = 0; position < end; position += length) {
    int64_t offset = view.offset;
    int64_t remainingIndex = position;
    for (size_t axis = view.shape.size(); axis-- > 0; remainingIndex /= view.shape[axis])
      offset += remainingIndex % view.shape[axis] * view.strides[axis];
    length = std::min(end - position, view.shape.back() - (position % view.shape.back()));
    function(offset, position, length);
  }
}

}  // namespace

StridedView::StridedView(Shape denseShape) : shape(std::move(denseShape)), strides(shape.size()) {
  std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(), int64_t{1}, std::multiplies());
}

StridedView& StridedView::narrowAxis(size_t axis, int64_t start, int64_t length, int64_t step) {
  const int64_t last = start + ((length - 1) * step);
  if (axis >= shape.size() || length < 0 ||
      (length > 0 && (std::min(start, last) < 0 || std::max(start, last) >= shape[axis])))
    throw Error(makeMessage("indices %1 to %2 are out of range for axis %3 of shape (%4)", start, last, axis,
                            formatShape(shape)));
  offset += start * strides[axis];
  strides[axis] *= step;
  shape[axis] = length;
  return *this;
}

StridedView& StridedView::permuteAxes(const Integers& axes) {
  const StridedView original = *this;
  const int64_t rank = std::ssize(shape);
  Integers order;
  for (const int64_t axis : axes) order.push_back(axis < 0 ? axis + rank : axis);
  Integers identity(shape.size());
  std::ranges::iota(identity, 0);
  if (!std::ranges::is_permutation(order, identity))
    throw Error(
        makeMessage("(%1) is not a permutation of the axes of shape (%2)", formatShape(axes), formatShape(shape)));
  for (size_t i = 0; i < order.size(); ++i) {
    shape[i] = original.shape[static_cast<size_t>(order[i])];
    strides[i] = original.strides[static_cast<size_t>(order[i])];
  }
  return *this;
}

StridedView& StridedView::broadcastTo(const Shape& target) {
  checkShapesCompatible(computeBroadcastShape(shape, target) == target, shape, target);
  for (size_t axis = 0; axis < shape.size(); ++axis) strides[axis] *= shape[axis] == 1 ? 0 : 1;
  strides.insert(strides.begin(), target.size() - shape.size(), 0);
  shape = target;
  return *this;
}

StridedView StridedView::coalesceAxes() const {
  StridedView coalesced({1});
  coalesced.offset = offset;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) continue;
    if (coalesced.shape.back() != 1 && coalesced.strides.back() != shape[axis] * strides[axis]) {
      coalesced.shape.push_back(1);
      coalesced.strides.push_back(0);
    }
    coalesced.shape.back() *= shape[axis];
    coalesced.strides.back() = strides[axis];
  }
  return coalesced;
}

template <class T>
void StridedView::readRange(const T* source, int64_t begin, int64_t end, T* out) const {
  forEachRun(*this, begin, end, [=, stride = strides.back()](int64_t sourceOffset, int64_t position, int64_t length) {
    T* destination = out + (position - begin);
    if (stride == 0) {
      std::fill_n(destination, length, source[sourceOffset]);
    } else if (stride == 1) {
      std::copy_n(source + sourceOffset, length, destination);
    } else {
      for (int64_t i = 0; i < length; ++i) destination[i] = source[sourceOffset + (i * stride)];
    }
  });
}
template void StridedView::readRange(const float*, int64_t, int64_t, float*) const;
template void StridedView::readRange(const int64_t*, int64_t, int64_t, int64_t*) const;

Tensor readView(const Tensor& source, const StridedView& view) {
  const StridedView coalesced = view.coalesceAxes();
  if (coalesced.strides == Integers{1} && coalesced.shape[0] == source.getElementCount())
    return source.reshape(view.shape);
  Tensor result(source.getDtype(), view.shape);
  result.visitMutableData([&]<class T>(T* out) {
    runParallelFor(result.getElementCount(), 1,
                   [&](int64_t begin, int64_t end) { coalesced.readRange(source.data<T>(), begin, end, out + begin); });
  });
  return result;
}

void writeView(Tensor& target, const StridedView& view, const Tensor& values) {
  checkShapesCompatible(getCheckedElementCount(view.shape) == values.getElementCount(), view.shape, values.getShape());
  const StridedView coalesced = view.coalesceAxes();
  const Tensor source = target.isFloatingPoint() ? values.toFloat() : values.toInteger();
  target.visitMutableData([&]<class T>(T* out) {
    runParallelFor(source.getElementCount(), 1, [&](int64_t begin, int64_t end) {
      forEachRun(coalesced, begin, end, [&](int64_t targetOffset, int64_t position, int64_t length) {
        for (int64_t i = 0; i < length; ++i)
          out[targetOffset + (i * coalesced.strides.back())] = source.data<T>()[position + i];
      });
    });
  });
}

Shape computeBroadcastShape(const Shape& a, const Shape& b) {
  Shape shape = a.size() >= b.size() ? a : b;
  const Shape& shorter = a.size() >= b.size() ? b : a;
  for (auto size = shape.end() - std::ssize(shorter); const int64_t other : shorter) {
    checkShapesCompatible(*size == other || *size == 1 || other == 1, a, b);
    *size = other == 1 ? *size : other;
    ++size;
  }
  return shape;
}

Tensor broadcastTensor(const Tensor& x, const Shape& shape) {
  return readView(x, StridedView(x.getShape()).broadcastTo(shape));
}
Tensor transposeTensor(const Tensor& x, const Integers& axes) {
  return readView(x, StridedView(x.getShape()).permuteAxes(axes));
}
Tensor sliceTensor(const Tensor& x, int64_t axis, int64_t start, int64_t length) {
  return readView(x, StridedView(x.getShape()).narrowAxis(x.normalizeAxis(axis), start, length));
}

Tensors splitTensor(const Tensor& x, int64_t axis, const Integers& lengths) {
  Tensors parts;
  for (int64_t start = 0; const int64_t length : lengths) {
    const int64_t partLength =
        length >= 0 ? length : x.getDimSize(axis) - std::reduce(lengths.begin(), lengths.end(), int64_t{1});
    parts.push_back(sliceTensor(x, axis, start, partLength));
    start += partLength;
  }
  return parts;
}

Tensors splitEvenly(const Tensor& x, int64_t axis, int64_t partCount) {
  checkShapesCompatible(partCount > 0 && partCount <= x.getDimSize(axis) && x.getDimSize(axis) % partCount == 0,
                        x.getShape(), {partCount});
  return splitTensor(x, axis, Integers(static_cast<size_t>(partCount), x.getDimSize(axis) / partCount));
}

Tensor concatTensors(const Tensors& parts, int64_t axis) {
  if (parts.empty()) throw Error(makeMessage("concatenation: expected at least one tensor, got none"));
  const size_t concatAxis = parts.front().normalizeAxis(axis);
  Shape shape = parts.front().getShape();
  shape[concatAxis] = 0;
  for (const Tensor& part : parts) shape[concatAxis] += part.getDimSize(axis);
  Tensor result(parts.front().getDtype(), shape);
  for (int64_t start = 0; const Tensor& part : parts) {
    const StridedView partView = StridedView(shape).narrowAxis(concatAxis, start, part.getDimSize(axis));
    checkShapesCompatible(partView.shape == part.getShape(), parts.front().getShape(), part.getShape());
    writeView(result, partView, part);
    start += part.getDimSize(axis);
  }
  return result;
}

Tensor expandDims(const Tensor& x, int64_t axis) {
  Shape shape = x.getShape();
  shape.push_back(1);
  const auto insertedAxis = static_cast<ptrdiff_t>(x.reshape(shape).normalizeAxis(axis));
  std::rotate(shape.begin() + insertedAxis, shape.end() - 1, shape.end());
  return x.reshape(shape);
}

Tensor stackTensors(const Tensors& parts, int64_t axis) {
  Tensors expandedParts = parts;
  for (Tensor& expandedPart : expandedParts) expandedPart = expandDims(expandedPart, axis);
  return concatTensors(expandedParts, axis);
}

Tensors unstackTensor(const Tensor& x, int64_t axis) {
  Shape shape = x.getShape();
  shape.erase(shape.begin() + static_cast<ptrdiff_t>(x.normalizeAxis(axis)));
  Tensors parts = splitEvenly(x, axis, x.getDimSize(axis));
  for (Tensor& part : parts) part = part.reshape(shape);
  return parts;
}

}  // namespace passlens::sim
