#include "sim/tensor/matmul.h"

#include <new>

#include <oneapi/dnnl/dnnl.h>
#include <oneapi/dnnl/dnnl_debug.h>

#include "core/support/diagnostic.h"
#include "sim/tensor/parallel_for.h"
#include "sim/tensor/tensor_math.h"

namespace passlens::sim {

Tensor matmul(const Tensor& a, const Tensor& b, bool transposesA, bool transposesB) {
  const int64_t rowCount = a.getDimSize(transposesA ? -1 : -2);
  const int64_t innerSize = a.getDimSize(transposesA ? -2 : -1);
  const int64_t columnCount = b.getDimSize(transposesB ? -2 : -1);
  checkShapesCompatible(innerSize == b.getDimSize(transposesB ? -1 : -2), a.getShape(), b.getShape());
  const auto getBatchShape = [](const Tensor& x) { return Shape(x.getShape().begin(), x.getShape().end() - 2); };
  const Shape batchShape = computeBroadcastShape(getBatchShape(a), getBatchShape(b));
  const Integers leftBatchIndices = broadcastTensor(makeIota(getBatchShape(a)), batchShape).toIntegerVector();
  const Integers rightBatchIndices = broadcastTensor(makeIota(getBatchShape(b)), batchShape).toIntegerVector();
  Shape shape = batchShape;
  shape.insert(shape.end(), {rowCount, columnCount});
  if (a.getElementCount() == 0 || b.getElementCount() == 0) return Tensor::makeZeros(DType::Float32, shape);
  Tensor result(DType::Float32, shape);
  const Tensor left = a.toFloat();
  const Tensor right = b.toFloat();
  // oneDNN parallelizes a single product, and this loop parallelizes a batch.
  runParallelForEach(std::ssize(leftBatchIndices), rowCount * innerSize * columnCount, [&](int64_t i) {
    const dnnl_status_t status =
        dnnl_sgemm(transposesA ? 'T' : 'N', transposesB ? 'T' : 'N', rowCount, columnCount, innerSize, 1,
                   left.data() + (leftBatchIndices[static_cast<size_t>(i)] * rowCount * innerSize), a.getShape().back(),
                   right.data() + (rightBatchIndices[static_cast<size_t>(i)] * innerSize * columnCount),
                   b.getShape().back(), 0, result.getMutableData() + (i * rowCount * columnCount), columnCount);
    if (status == dnnl_out_of_memory) throw std::bad_alloc();
    if (status != dnnl_success) throw Error(makeMessage("dnnl_sgemm failed with status %1", dnnl_status2str(status)));
  });
  return result;
}

}  // namespace passlens::sim
