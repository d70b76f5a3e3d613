// Kernels that reshape, slice, concatenate and convert tensors without arithmetic.
#include <algorithm>
#include <numeric>

#include "sim/device/device_layout.h"
#include "sim/kernels/kernel_registry.h"

namespace passlens::sim {
namespace {

KernelOutputs computeIdentity(const KernelContext& context) { return context.getTensor("x"); }

/// Transposes `x` by `perm`. If the input or output has a device format, `perm` applies to the device axes rather
/// than the host axes.
KernelOutputs computeTranspose(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  if (context.getBool("nop_op")) return x;
  const auto& kernel = context.getNode().kernel;
  if (!kernel || kernel->inputs.empty() || kernel->outputs.empty() ||
      (kernel->inputs[0].format.isHostOrder() && kernel->outputs[0].format.isHostOrder()))
    return transposeTensor(x, context.getInts("perm"));
  const auto inputLayout = DeviceLayout::fromDeviceType(kernel->inputs[0], x.getShape());
  const auto outputLayout =
      DeviceLayout::fromDeviceType(kernel->outputs[0], context.findDeclaredShape(0).value_or(x.getShape()));
  if (!inputLayout || !outputLayout)
    throw Error(makeMessage("Transpose: the device shapes are inconsistent with the input and output formats"));
  return outputLayout->unpackToHost(transposeTensor(inputLayout->packToDevice(x), context.getInts("perm")));
}

KernelOutputs computeConfusionTranspose(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  return context.getBool("transpose_first")
             ? transposeTensor(x, context.getInts("perm")).reshape(context.getInts("shape"))
             : transposeTensor(x.reshape(context.getInts("shape")), context.getInts("perm"));
}

KernelOutputs computeSqueeze(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  Shape shape = x.getShape();
  const Integers axes = context.hasArgument("axis") ? context.getInts("axis") : Integers();
  for (const int64_t axis : axes) shape[x.normalizeAxis(axis)] = -1;
  std::erase(shape, axes.empty() ? 1 : -1);
  return x.reshape(shape);
}

KernelOutputs computeBroadcastTo(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  Shape shape = context.getInts("shape");
  for (int64_t axis = -1; axis >= -std::min(std::ssize(shape), x.getRank()); --axis) {
    if (shape.end()[axis] == -1) shape.end()[axis] = x.getDimSize(axis);
  }
  return broadcastTensor(x, shape);
}

KernelOutputs computeTile(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  Integers multiples = context.getInts("multiples");
  Shape sizes = x.getShape();
  multiples.insert(multiples.begin(), std::max(multiples.size(), sizes.size()) - multiples.size(), 1);
  sizes.insert(sizes.begin(), multiples.size() - sizes.size(), 1);
  Shape interleavedShape;
  Shape repeatedShape;
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    interleavedShape.insert(interleavedShape.end(), {1, sizes[axis]});
    repeatedShape.insert(repeatedShape.end(), {multiples[axis], sizes[axis]});
    sizes[axis] = getCheckedElementCount(std::span(repeatedShape).last(2));
  }
  return broadcastTensor(x.reshape(interleavedShape), repeatedShape).reshape(sizes);
}

/// Combines `inputs` along `axis` with `kJoin`.
template <Tensor (*kJoin)(const Tensors&, int64_t)>
KernelOutputs computeJoin(const KernelContext& context) {
  return kJoin(context.getVariadicTensors("inputs"), context.getInt("axis"));
}

KernelOutputs computeSplitWithOverlap(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  const Integers ratio = context.getInts("ratio");
  const Tensor topOverlap = context.getTensor("extend_top");
  const Tensor bottomOverlap = context.getTensor("extend_bottom");
  const int64_t axis = context.getInt("split_dim");
  const int64_t ratioSum = std::max<int64_t>(1, std::reduce(ratio.begin(), ratio.end()));
  Tensors parts;
  int64_t boundary = 0;
  for (int64_t cumulativeRatio = 0; const int64_t partRatio : ratio) {
    const int64_t start = boundary - static_cast<int64_t>(topOverlap.getElement(std::ssize(parts)));
    boundary = ((x.getDimSize(axis) * (cumulativeRatio += partRatio)) + ratioSum - 1) / ratioSum;
    parts.push_back(sliceTensor(x, axis, start,
                                boundary + static_cast<int64_t>(bottomOverlap.getElement(std::ssize(parts))) - start));
  }
  return parts;
}

StridedView makeSliceView(const Shape& fullShape, const Integers& begin, const Integers& size) {
  checkShapesCompatible(begin.size() == fullShape.size() && size.size() == fullShape.size(), fullShape, size);
  StridedView view(fullShape);
  for (size_t axis = 0; axis < fullShape.size(); ++axis)
    view.narrowAxis(axis, begin[axis], size[axis] < 0 ? fullShape[axis] - begin[axis] : size[axis]);
  return view;
}

/// Returns a zero tensor of `fullShape` with `values` written to `view`.
Tensor embedInZeros(const Tensor& values, const Shape& fullShape, const StridedView& view) {
  Tensor result = Tensor::makeZeros(values.getDtype(), fullShape);
  writeView(result, view, values);
  return result;
}

KernelOutputs computePad(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  const Integers paddings = context.getInts("paddings");
  Shape fullShape = x.getShape();
  checkShapesCompatible(paddings.size() == 2 * fullShape.size(), fullShape, paddings);
  Integers begin;
  for (size_t axis = 0; axis < fullShape.size(); ++axis)
    fullShape[axis] += begin.emplace_back(paddings[2 * axis]) + paddings[(2 * axis) + 1];
  return embedInZeros(x, fullShape, makeSliceView(fullShape, begin, x.getShape()));
}

/// Returns the first index and the length of Python's slice `[begin:end:step]` on an axis of `size` elements.
std::pair<int64_t, int64_t> resolveSliceBounds(int64_t size, std::optional<int64_t> begin, std::optional<int64_t> end,
                                               int64_t step) {
  const int64_t low = step > 0 ? 0 : -1;
  const int64_t high = size + low;
  const auto clampIndex = [&](int64_t index) { return std::clamp(index < 0 ? index + size : index, low, high); };
  const auto [start, stop] = step > 0 ? std::pair(low, high) : std::pair(high, low);
  const int64_t first = begin ? clampIndex(*begin) : start;
  const int64_t distance = (end ? clampIndex(*end) : stop) - first;
  return {first, std::max<int64_t>(0, (distance + step + (step > 0 ? -1 : 1)) / step)};
}

/// Applies Python's slicing to `fullShape`; bit i of each mask applies to slice entry i. Returns the view and the
/// output shape.
std::pair<StridedView, Shape> makeStridedSliceView(const KernelContext& context, const Shape& fullShape) {
  const Integers begin = context.getInts("begin");
  const Integers end = context.getInts("end");
  const Integers steps = context.getInts("strides");
  checkShapesCompatible(end.size() == begin.size() && steps.size() == begin.size() && begin.size() < 64, begin, steps);
  const auto isMaskBitSet = [&](const char* mask, size_t entry) {
    return ((context.getInt(mask, 0) >> entry) & 1) != 0;
  };
  StridedView view(fullShape);
  Shape shape;
  size_t axis = 0;
  const auto keepAxesUntil = [&](size_t endAxis) {
    for (; axis < std::min(endAxis, fullShape.size()); ++axis) shape.push_back(fullShape[axis]);
  };
  for (size_t i = 0; i < begin.size(); ++i) {
    if (isMaskBitSet("ellipsis_mask", i)) {
      size_t remainingAxisCount = 0;
      for (size_t j = i + 1; j < begin.size(); ++j) remainingAxisCount += isMaskBitSet("new_axis_mask", j) ? 0 : 1;
      keepAxesUntil(fullShape.size() - remainingAxisCount);
    } else if (isMaskBitSet("new_axis_mask", i)) {
      shape.push_back(1);
    } else {
      checkShapesCompatible(axis < fullShape.size() && steps[i] != 0, fullShape, steps);
      const bool isShrunk = isMaskBitSet("shrink_axis_mask", i);
      const auto getBoundUnlessMasked = [&](const char* mask, int64_t bound) {
        return isMaskBitSet(mask, i) && !isShrunk ? std::nullopt : std::optional(bound);
      };
      const auto [first, length] = resolveSliceBounds(fullShape[axis], getBoundUnlessMasked("begin_mask", begin[i]),
                                                      getBoundUnlessMasked("end_mask", end[i]), steps[i]);
      view.narrowAxis(axis++, first, isShrunk ? 1 : shape.emplace_back(length), steps[i]);
    }
  }
  keepAxesUntil(fullShape.size());
  return {view, shape};
}

KernelOutputs computeStridedSlice(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  const auto [view, shape] = makeStridedSliceView(context, x.getShape());
  return readView(x, view).reshape(shape);
}

KernelOutputs computeReverse(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  StridedView view(x.getShape());
  for (const int64_t axis : context.getInts("axis"))
    view.narrowAxis(x.normalizeAxis(axis), x.getDimSize(axis) - 1, x.getDimSize(axis), -1);
  return readView(x, view);
}

template <class Compare>
KernelOutputs computeTriangular(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  const Tensor diagonalOffsets = makeIota({x.getDimSize(-1)}) - makeIota({x.getDimSize(-2), 1});
  return selectElements(
      mapPreservingIntegers(Compare(), diagonalOffsets, Tensor::fromIntegers({context.getInt("diagonal", 0)}, {})), x,
      Tensor::fromIntegers({0}, {}));
}

/// Returns `values` as a tuple of scalars or as a tensor, whichever the dump declares.
KernelOutputs convertToDeclaredType(const KernelContext& context, const Tensor& values) {
  if (!context.getNode().type || !context.getNode().type->isAnySequence()) return values;
  return values.getElementCount() == 0 ? Tensors() : unstackTensor(values.reshape({-1}), 0);
}

}  // namespace

KernelTable makeShapeKernels() {
  using ContextRef = const KernelContext&;
  constexpr auto kCopy = Kernel::Unit::Copy;
  constexpr auto kConversion = Kernel::Unit::Conversion;
  return {
      // Tensors stay in host order and are packed to their format only for display, so a format conversion moves no
      // data.
      {"Cast", computeIdentity, kConversion},
      {"TransData", computeIdentity, kConversion},
      {"TransDataRNN", computeIdentity, kConversion},
      {"Identity", computeIdentity, kCopy},
      {"TensorMove", computeIdentity, kCopy},
      {"Contiguous", computeIdentity, kCopy},
      {"StridedRead", computeIdentity, kCopy},
      {"StridedWrite", computeIdentity, kCopy},
      {"ScalarToTensor", computeIdentity, kCopy},
      {"TensorToScalar", computeIdentity, kCopy},
      {"TupleToTensor", computeIdentity, kCopy},
      {"Reshape",
       [](ContextRef context) -> KernelOutputs {
         const std::optional<Shape> declaredShape = context.findDeclaredShape(0);
         return context.getTensor("x").reshape(declaredShape ? *declaredShape : context.getInts("shape"));
       },
       kConversion},
      {"Transpose", computeTranspose, kConversion},
      {"ConfusionTransposeD", computeConfusionTranspose, kCopy},
      {"Flatten",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return x.reshape({x.getDimSize(0), -1});
       },
       kCopy},
      {"FlattenGrad",
       [](ContextRef context) -> KernelOutputs { return context.getTensor("dy").reshape(context.getInts("shape")); },
       kCopy},
      {"ExpandDims",
       [](ContextRef context) -> KernelOutputs { return expandDims(context.getTensor("x"), context.getInt("axis")); },
       kCopy},
      {"Squeeze", computeSqueeze, kCopy},
      {"BroadcastTo", computeBroadcastTo, kCopy},
      {"Tile", computeTile, kCopy},
      {"Fill",
       [](ContextRef context) -> KernelOutputs {
         return broadcastTensor(context.getTensor("value"), context.getInts("shape"));
       },
       kCopy},
      {"ZerosLike",
       [](ContextRef context) -> KernelOutputs { return broadcastTensor(0.0F, context.getTensor("x").getShape()); },
       kCopy},
      {"OnesLike",
       [](ContextRef context) -> KernelOutputs { return broadcastTensor(1.0F, context.getTensor("x").getShape()); },
       kCopy},
      {"Concat", computeJoin<concatTensors>, kCopy},
      {"Stack", computeJoin<stackTensors>, kCopy},
      {"Unstack",
       [](ContextRef context) -> KernelOutputs {
         return unstackTensor(context.getTensor("x"), context.getInt("axis", 0));
       },
       kCopy},
      {"Split",
       [](ContextRef context) -> KernelOutputs {
         return splitEvenly(context.getTensor("x"), context.getInt("axis"), context.getInt("output_num"));
       },
       kCopy},
      {"SplitV",
       [](ContextRef context) -> KernelOutputs {
         return splitTensor(context.getTensor("x"), context.getInt("split_dim"), context.getInts("size_splits"));
       },
       kCopy},
      {"SplitWithOverlap", computeSplitWithOverlap, kCopy},
      {"Slice",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return readView(x, makeSliceView(x.getShape(), context.getInts("begin"), context.getInts("size")));
       },
       kCopy},
      {"SliceGrad",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return embedInZeros(context.getTensor("dy"), x.getShape(),
                             makeSliceView(x.getShape(), context.getInts("begin"), context.getInts("size")));
       },
       kCopy},
      {"StridedSlice", computeStridedSlice, kCopy},
      {"StridedSliceGrad",
       [](ContextRef context) -> KernelOutputs {
         return embedInZeros(context.getTensor("dy"), context.getInts("shapex"),
                             makeStridedSliceView(context, context.getInts("shapex")).first);
       },
       kCopy},
      {"Pad", computePad, kCopy},
      {"ReverseV2", computeReverse, kCopy},
      {"Tril", computeTriangular<std::less_equal<>>, kCopy},
      {"Triu", computeTriangular<std::greater_equal<>>, kCopy},
      {"Shape",
       [](ContextRef context) {
         const Tensor x = context.getTensor("x");
         return convertToDeclaredType(context, Tensor::fromIntegers(x.getShape(), {x.getRank()}));
       },
       kCopy},
      {"TensorToTuple", [](ContextRef context) { return convertToDeclaredType(context, context.getTensor("x")); },
       kCopy},
  };
}

}  // namespace passlens::sim
