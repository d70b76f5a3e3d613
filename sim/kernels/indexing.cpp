// Kernels for the operators that index a tensor with another tensor.
#include <algorithm>
#include <map>

#include "sim/kernels/kernel_registry.h"

namespace passlens::sim {
namespace {

/// A selection of blocks in a tensor, each of `blockLength` contiguous elements. Gathers read them and scatters write
/// them.
struct BlockSelection {
  Integers startOffsets;
  int64_t blockLength = 1;
  Shape shape;  ///< The shape of the entire selection.
};

int64_t normalizeIndex(int64_t index, int64_t size) {
  if (index < -size || index >= size)
    throw Error(makeMessage("index %1 is out of range for an axis of size %2", index, size));
  return index < 0 ? index + size : index;
}

Shape concatShapes(std::span<const int64_t> first, std::span<const int64_t> second) {
  Shape shape(first.begin(), first.end());
  shape.insert(shape.end(), second.begin(), second.end());
  return shape;
}

/// Selects `x[..., indices, ...]` along `signedAxis`. The first `batchDims` axes of `x` and `indices` are batch axes.
/// Throws an `Error` for incompatible shapes or an index out of range.
BlockSelection selectAlongAxis(const Tensor& x, const Tensor& indices, int64_t signedAxis, int64_t batchDims = 0) {
  const size_t axis = x.normalizeAxis(signedAxis);
  const std::span sizes(x.getShape());
  const auto batchAxisCount = static_cast<size_t>(batchDims);
  checkShapesCompatible(
      batchAxisCount <= axis && batchDims <= indices.getRank() &&
          std::ranges::equal(sizes.first(batchAxisCount), std::span(indices.getShape()).first(batchAxisCount)),
      x.getShape(), indices.getShape());
  const std::span indexShape = std::span(indices.getShape()).subspan(batchAxisCount);
  BlockSelection blocks{.blockLength = getCheckedElementCount(sizes.subspan(axis + 1)),
                        .shape = concatShapes(concatShapes(sizes.first(axis), indexShape), sizes.subspan(axis + 1))};
  const Integers indexValues = indices.toIntegerVector();
  const int64_t indicesPerBatch = getCheckedElementCount(indexShape);
  const int64_t outerCountPerBatch = getCheckedElementCount(sizes.subspan(batchAxisCount, axis - batchAxisCount));
  for (int64_t outerIndex = 0, outerCount = getCheckedElementCount(sizes.first(axis)); outerIndex < outerCount;
       ++outerIndex) {
    for (const int64_t selectedIndex :
         std::span(indexValues.begin() + (outerIndex / outerCountPerBatch * indicesPerBatch),
                   static_cast<size_t>(indicesPerBatch)))
      blocks.startOffsets.push_back(((outerIndex * sizes[axis]) + normalizeIndex(selectedIndex, sizes[axis])) *
                                    blocks.blockLength);
  }
  return blocks;
}

/// Selects blocks of a tensor of `shape`. The last axis of `indices` contains coordinates along the tensor's leading
/// axes.
BlockSelection selectByCoordinates(const Shape& shape, const Tensor& indices) {
  const auto coordinateCount = static_cast<size_t>(indices.getDimSize(-1));
  checkShapesCompatible(coordinateCount > 0 && coordinateCount <= shape.size(), shape, indices.getShape());
  const std::span blockShape = std::span(shape).subspan(coordinateCount);
  BlockSelection blocks{
      .blockLength = getCheckedElementCount(blockShape),
      .shape = concatShapes(std::span(indices.getShape()).first(indices.getShape().size() - 1), blockShape)};
  const Integers strides = StridedView(shape).strides;
  for (size_t i = 0; const int64_t selectedIndex : indices.toIntegerVector()) {
    if (i % coordinateCount == 0) blocks.startOffsets.push_back(0);
    blocks.startOffsets.back() +=
        normalizeIndex(selectedIndex, shape[i % coordinateCount]) * strides[i % coordinateCount];
    ++i;
  }
  return blocks;
}

/// Selects one element of `x` per element of `indices`, whose value replaces its own coordinate along `signedAxis`.
BlockSelection selectElementsAlongAxis(const Tensor& x, const Tensor& indices, int64_t signedAxis) {
  const size_t axis = x.normalizeAxis(signedAxis);
  checkShapesCompatible(x.getRank() == indices.getRank(), x.getShape(), indices.getShape());
  BlockSelection blocks{.shape = indices.getShape()};
  const Integers strides = StridedView(x.getShape()).strides;
  for (const int64_t selectedIndex : indices.toIntegerVector()) {
    Integers position = unravelIndex(std::ssize(blocks.startOffsets), indices.getShape());
    position[axis] = selectedIndex;
    int64_t& start = blocks.startOffsets.emplace_back();
    for (size_t i = 0; i < position.size(); ++i) start += normalizeIndex(position[i], x.getShape()[i]) * strides[i];
  }
  return blocks;
}

Tensor gatherBlocks(const Tensor& x, const BlockSelection& blocks) {
  Tensor result(x.getDtype(), blocks.shape);
  result.visitMutableData([&]<class T>(T* out) {
    for (const int64_t start : blocks.startOffsets) out = std::copy_n(x.data<T>() + start, blocks.blockLength, out);
  });
  return result;
}

enum class ScatterMode : uint8_t { Add, Replace };

Tensor scatterBlocks(const Tensor& x, const BlockSelection& blocks, const Tensor& updates,
                     ScatterMode mode = ScatterMode::Add) {
  const Tensor values = (x.isFloatingPoint() ? updates.toFloat() : updates.toInteger()).reshape(blocks.shape);
  Tensor result = x.clone();
  result.visitMutableData([&]<class T>(T* out) {
    for (const T* value = values.data<T>(); const int64_t start : blocks.startOffsets) {
      for (T& element : std::span(out + start, static_cast<size_t>(blocks.blockLength)))
        element = *value++ + (mode == ScatterMode::Add ? element : 0);
    }
  });
  return result;
}

KernelOutputs computeUnsortedSegmentSum(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  const Tensor ids = context.getTensor("ids");
  checkShapesCompatible(ids.getRank() <= x.getRank(), x.getShape(), ids.getShape());
  const int64_t segmentCount = context.getInt("num_segments");
  // Rows with a negative id are added to an extra segment, which is then discarded.
  const Tensor segments = mapPreservingIntegers(
      [segmentCount](auto id) { return id < 0 ? static_cast<decltype(id)>(segmentCount) : id; }, ids);
  const Tensor zeros = Tensor::makeZeros(
      x.getDtype(), concatShapes(Shape{segmentCount + 1}, std::span(x.getShape()).subspan(ids.getShape().size())));
  return sliceTensor(scatterBlocks(zeros, selectAlongAxis(zeros, segments, 0), x), 0, 0, segmentCount);
}

KernelOutputs computeOneHot(const KernelContext& context) {
  const Tensor indices = expandDims(context.getTensor("indices"), context.getInt("axis", -1));
  Shape shape(indices.getShape().size(), 1);
  shape[indices.normalizeAxis(context.getInt("axis", -1))] = context.getInt("depth");
  return selectElements(mapPreservingIntegers(std::equal_to(), indices, makeIota(shape)), context.getTensor("on"),
                        context.getTensor("off"));
}

KernelOutputs computeUnique(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  std::map<double, int64_t> uniqueIndexByValue;
  Integers firstOccurrences;
  Integers inverseIndices;
  for (int64_t i = 0; i < x.getElementCount(); ++i) {
    const auto [entry, isNew] = uniqueIndexByValue.try_emplace(x.getElement(i), std::ssize(firstOccurrences));
    if (isNew) firstOccurrences.push_back(i);
    inverseIndices.push_back(entry->second);
  }
  return {gatherBlocks(x, {firstOccurrences, 1, {std::ssize(firstOccurrences)}}),
          Tensor::fromIntegers(inverseIndices, x.getShape())};
}

}  // namespace

KernelTable makeIndexingKernels() {
  using ContextRef = const KernelContext&;
  constexpr auto kCopy = Kernel::Unit::Copy;
  return {
      {"Gather",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return gatherBlocks(x, selectAlongAxis(x, context.getTensor("indices"), context.getInt("axis"),
                                                context.getInt("batch_dims", 0)));
       },
       kCopy},
      {"Embedding",
       [](ContextRef context) -> KernelOutputs {
         const Tensor weight = context.getTensor("weight");
         return gatherBlocks(weight, selectAlongAxis(weight, context.getTensor("indices"), 0));
       },
       kCopy},
      {"GatherNd",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return gatherBlocks(x, selectByCoordinates(x.getShape(), context.getTensor("indices")));
       },
       kCopy},
      {"GatherD",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return gatherBlocks(x, selectElementsAlongAxis(x, context.getTensor("index"), context.getInt("dim")));
       },
       kCopy},
      {"GatherDGradV2",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return scatterBlocks(Tensor::makeZeros(x.getDtype(), x.getShape()),
                              selectElementsAlongAxis(x, context.getTensor("index"), context.getInt("dim")),
                              context.getTensor("dy"));
       }},
      {"ScatterNd",
       [](ContextRef context) -> KernelOutputs {
         const Tensor updates = context.getTensor("updates");
         return scatterBlocks(Tensor::makeZeros(updates.getDtype(), context.getInts("shape")),
                              selectByCoordinates(context.getInts("shape"), context.getTensor("indices")), updates);
       }},
      {"TensorScatterAdd",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return scatterBlocks(x, selectByCoordinates(x.getShape(), context.getTensor("indices")),
                              context.getTensor("updates"));
       }},
      {"TensorScatterUpdate",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return scatterBlocks(x, selectByCoordinates(x.getShape(), context.getTensor("indices")),
                              context.getTensor("updates"), ScatterMode::Replace);
       },
       kCopy},
      {"ScatterAdd",
       [](ContextRef context) -> KernelOutputs {
         return context.updateOperand(
             "x", scatterBlocks(context.getTensor("x"),
                                selectAlongAxis(context.getTensor("x"), context.getTensor("indices"), 0),
                                context.getTensor("updates")));
       }},
      {"ScatterUpdate",
       [](ContextRef context) -> KernelOutputs {
         return context.updateOperand(
             "x", scatterBlocks(context.getTensor("x"),
                                selectAlongAxis(context.getTensor("x"), context.getTensor("indices"), 0),
                                context.getTensor("updates"), ScatterMode::Replace));
       }},
      {"UnsortedSegmentSum", computeUnsortedSegmentSum},
      {"OneHot", computeOneHot, kCopy},
      {"Unique", computeUnique, kCopy},
  };
}

}  // namespace passlens::sim
