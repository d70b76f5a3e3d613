// Kernels for reductions, scans and top-k selection along axes.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/kernels/kernel_registry.h"

namespace passlens::sim {
namespace {

/// Returns the axes to reduce. An empty or absent `axis` means all axes, unless `skip_mode` is set.
Integers getReducedAxes(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  const Integers axes = context.hasArgument("axis") ? context.getInts("axis") : Integers();
  return (axes.empty() && !context.getBool("skip_mode")) || x.getRank() == 0 ? makeAxisRange(x) : axes;
}

/// Removes `axes` from the shape of `reduced`, unless `keep_dims` is set.
Tensor dropReducedAxes(const KernelContext& context, const Tensor& reduced, const Integers& axes) {
  if (context.getBool("keep_dims")) return reduced;
  Shape shape = reduced.getShape();
  for (const int64_t axis : axes) shape[reduced.normalizeAxis(axis)] = -1;
  std::erase(shape, -1);
  return reduced.reshape(shape);
}

template <Reduction kReduction>
KernelOutputs computeReduction(const KernelContext& context) {
  const Integers axes = getReducedAxes(context);
  return dropReducedAxes(context, reduceAxes(kReduction, context.getTensor("x"), axes), axes);
}

KernelOutputs computeMean(const KernelContext& context) {
  const Integers axes = getReducedAxes(context);
  return dropReducedAxes(context, mean(context.getTensor("x"), axes), axes);
}

/// Returns the `count` largest (if `selectsMax`) or smallest values of `x` along `axis`, and their indices. NaN sorts
/// first, and ties are ordered by index.
Tensors selectTopK(const Tensor& x, int64_t axis, int64_t count, bool selectsMax) {
  const Tensor rows = flattenToRows(x, {axis});
  const int64_t length = rows.getDimSize(1);
  checkShapesCompatible(count >= 0 && count <= length, x.getShape(), {count});
  Tensor values(x.getDtype(), {rows.getDimSize(0), count});
  Tensor indices(DType::Int64, values.getShape());
  Integers order(static_cast<size_t>(length));
  rows.visitData([&]<class T>(const T* rowData) {
    for (int64_t row = 0; row < rows.getDimSize(0); ++row, rowData += length) {
      std::ranges::iota(order, 0);
      std::ranges::partial_sort(order, order.begin() + count, [&](int64_t a, int64_t b) {
        if (std::isnan(rowData[a]) != std::isnan(rowData[b])) return std::isnan(rowData[a]);
        return rowData[a] == rowData[b] || std::isnan(rowData[a]) ? a < b : (rowData[a] > rowData[b]) == selectsMax;
      });
      std::copy_n(order.begin(), count, indices.getMutableData<int64_t>() + (row * count));
      std::transform(order.begin(), order.begin() + count, values.getMutableData<T>() + (row * count),
                     [&](int64_t i) { return rowData[i]; });
    }
  });
  return {unflattenRows(values, x, axis), unflattenRows(indices, x, axis)};
}

template <bool kSelectsMax>
KernelOutputs computeArgMinMax(const KernelContext& context) {
  const int64_t axis = context.getInt("axis", -1);
  const Tensors valuesAndIndices = selectTopK(context.getTensor("x"), axis, 1, kSelectsMax);
  return {dropReducedAxes(context, valuesAndIndices[1], {axis}), dropReducedAxes(context, valuesAndIndices[0], {axis})};
}

KernelOutputs computeCumSum(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  Tensor rows = flattenToRows(x, {context.getInt("axis")}).clone();
  const int64_t length = rows.getDimSize(1);
  const bool isReversed = context.getBool("reverse");
  const bool isExclusive = context.getBool("exclusive");
  rows.visitMutableData([&]<class T>(T* rowData) {
    for (const T* end = rowData + rows.getElementCount(); rowData < end; rowData += length) {
      T total = 0;
      for (int64_t i = 0; i < length; ++i) {
        T& element = rowData[isReversed ? length - 1 - i : i];
        const T previousTotal = std::exchange(total, total + element);
        element = isExclusive ? previousTotal : total;
      }
    }
  });
  return unflattenRows(rows, x, context.getInt("axis"));
}

}  // namespace

KernelTable makeReductionKernels() {
  using ContextRef = const KernelContext&;
  return {
      {"ReduceSum", computeReduction<Reduction::Sum>},
      {"SumExt", computeReduction<Reduction::Sum>},
      {"ReduceProd", computeReduction<Reduction::Product>},
      {"ReduceMax", computeReduction<Reduction::Max>},
      {"ReduceAny", computeReduction<Reduction::Max>},
      {"ReduceMin", computeReduction<Reduction::Min>},
      {"ReduceAll", computeReduction<Reduction::Min>},
      {"ReduceMean", computeMean},
      {"MeanExt", computeMean},
      {"SquareSumV1",
       [](ContextRef context) -> KernelOutputs {
         const Tensor x = context.getTensor("x");
         return dropReducedAxes(context, sum(x * x, getReducedAxes(context)), getReducedAxes(context));
       }},
      {"Argmax", computeArgMinMax<true>, Kernel::Unit::Copy},
      {"Argmin", computeArgMinMax<false>, Kernel::Unit::Copy},
      {"ArgMaxWithValue", computeArgMinMax<true>, Kernel::Unit::Copy},
      {"ArgMinWithValue", computeArgMinMax<false>, Kernel::Unit::Copy},
      {"TopK",
       [](ContextRef context) -> KernelOutputs {
         return selectTopK(context.getTensor("x"), -1, context.getInt("k"), true);
       },
       Kernel::Unit::Copy},
      {"CumSum", computeCumSum},
  };
}

}  // namespace passlens::sim
