// Maps operator names to simulator kernels. Each source file in `sim/kernels` contributes one table.
#pragma once

#include "sim/runtime/kernel.h"

namespace passlens::sim {

using KernelTable = std::vector<Kernel>;

struct KernelFamily {
  const char* title;
  KernelTable kernels;
};

std::span<const KernelFamily> getKernelFamilies();
/// Returns the kernel for `op`, which is a canonical operator name or an alias, or null if there is none.
const Kernel* findKernel(std::string_view op);
/// Returns the canonical name of the operator of `kernel`, followed by its aliases.
std::vector<std::string_view> getOperatorNames(const Kernel& kernel);

KernelTable makeActivationKernels();
KernelTable makeArithmeticKernels();
KernelTable makeConvolutionKernels();
KernelTable makeIndexingKernels();
KernelTable makeLossKernels();
KernelTable makeMatrixKernels();
KernelTable makeNormalizationKernels();
KernelTable makeOptimizerKernels();
KernelTable makePoolingKernels();
KernelTable makeRecurrentKernels();
KernelTable makeReductionKernels();
KernelTable makeShapeKernels();
KernelTable makeStatefulKernels();
KernelTable makeTransformerKernels();

}  // namespace passlens::sim
