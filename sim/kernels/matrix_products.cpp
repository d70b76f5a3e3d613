// Kernels for matrix multiplication.
#include "sim/kernels/kernel_registry.h"
#include "sim/tensor/matmul.h"

namespace passlens::sim {
namespace {

/// Multiplies two matrices. The Ascend backend folds the optional `bias` in from a BiasAdd.
KernelOutputs computeMatMul(const KernelContext& context) {
  const Tensor a = context.getTensor("a");
  const Tensor b = context.getTensor("b");
  const Tensor result = matmul(context.toCubeOperand(a), context.toCubeOperand(b), context.getBool("transpose_a"),
                               context.getBool("transpose_b"));
  return context.hasArgument("bias") ? result + context.getTensor("bias").reshape({-1}) : result;
}

/// Multiplies with NumPy's semantics: a vector is a row on the left and a column on the right, and the added axis is
/// removed from the result.
KernelOutputs computeMatMulExt(const KernelContext& context) {
  const Tensor a = context.getTensor("a");
  const Tensor b = context.getTensor("b");
  const Tensor result = matmul(context.toCubeOperand(a.getRank() == 1 ? expandDims(a, 0) : a),
                               context.toCubeOperand(b.getRank() == 1 ? expandDims(b, 1) : b));
  Shape shape = result.getShape();
  if (a.getRank() == 1) shape.erase(shape.end() - 2);
  if (b.getRank() == 1) shape.pop_back();
  return result.reshape(shape);
}

KernelOutputs computeDense(const KernelContext& context) {
  const Tensor x = context.getTensor("x");
  const Tensor result = matmul(context.toCubeOperand(x.getRank() == 1 ? expandDims(x, 0) : x),
                               context.toCubeOperand(context.getTensor("weight")), false, true);
  return context.hasArgument("bias") ? result + context.getTensor("bias") : result;
}

}  // namespace

KernelTable makeMatrixKernels() {
  return {
      {"MatMul", computeMatMul, Kernel::Unit::Cube},       {"BatchMatMul", computeMatMul, Kernel::Unit::Cube},
      {"MatMulExt", computeMatMulExt, Kernel::Unit::Cube}, {"BatchMatMulExt", computeMatMulExt, Kernel::Unit::Cube},
      {"Dense", computeDense, Kernel::Unit::Cube},
  };
}

}  // namespace passlens::sim
