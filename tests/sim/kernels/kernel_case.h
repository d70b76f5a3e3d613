// Declares the reference cases of the simulator's kernels. Every registered kernel must have one.
//
// Expected values come from arithmetic or from NumPy in float64, applied to the operator's definition, and never from
// PassLens. Gradients are central differences of the forward definition. Operands are asymmetric, so that a kernel that
// swaps two of them fails.
#pragma once

#include <map>
#include <string_view>
#include <vector>

namespace passlens::test {

/// One call of an operator and its expected results.
///
/// A tensor is written as `DTYPE[SHAPE] ELEMENTS`, such as `Int32[2,1] 4 5`; the default dtype is Float32. An expected
/// tensor has no dtype. It omits the shape if the kernel leaves that to the dump's declaration, and is empty if its
/// value is unspecified.
struct KernelCase {
  std::string_view op;
  std::vector<std::string_view> operands;  ///< Tensors, or other constants in text IR, such as `I64(1)` or `None`.
  std::string_view attributes;             ///< In text IR.
  std::vector<std::string_view> expectedOutputs;       ///< The leading outputs; empty if the kernel has none.
  std::map<size_t, std::string_view> expectedUpdates;  ///< The values of operands updated in place, by operand index.
};

using KernelCases = std::vector<KernelCase>;

KernelCases makeActivationCases();
KernelCases makeArithmeticCases();
KernelCases makeConvolutionCases();
KernelCases makeIndexingCases();
KernelCases makeLossCases();
KernelCases makeMatrixProductCases();
KernelCases makeNormalizationCases();
KernelCases makeOptimizerCases();
KernelCases makePoolingCases();
KernelCases makeRecurrentCases();
KernelCases makeReductionCases();
KernelCases makeShapeCases();
KernelCases makeStatefulCases();
KernelCases makeTransformerCases();

}  // namespace passlens::test
