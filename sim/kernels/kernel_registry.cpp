#include "sim/kernels/kernel_registry.h"

#include <absl/container/flat_hash_map.h>

#include "core/ops/op_schema.h"

namespace passlens::sim {

std::span<const KernelFamily> getKernelFamilies() {
  static const std::vector<KernelFamily> kFamilies{
      {"Arithmetic", makeArithmeticKernels()},
      {"Activations", makeActivationKernels()},
      {"Reductions", makeReductionKernels()},
      {"Shapes and formats", makeShapeKernels()},
      {"Indexing", makeIndexingKernels()},
      {"Matrix products", makeMatrixKernels()},
      {"Convolutions", makeConvolutionKernels()},
      {"Pooling and resizing", makePoolingKernels()},
      {"Normalization", makeNormalizationKernels()},
      {"Losses", makeLossKernels()},
      {"Recurrent cells", makeRecurrentKernels()},
      {"Transformers", makeTransformerKernels()},
      {"Updates in place", makeOptimizerKernels()},
      {"Status, randomness, collectives and labels", makeStatefulKernels()}};
  return kFamilies;
}

std::vector<std::string_view> getOperatorNames(const Kernel& kernel) {
  std::vector names{kernel.name};
  if (const OpSchema* schema = findOpSchema(kernel.name)) names.insert(names.end(), schema->aliases);
  return names;
}

const Kernel* findKernel(std::string_view op) {
  static const auto kKernelsByName = [] {
    absl::flat_hash_map<std::string_view, const Kernel*> kernelsByName;
    for (const KernelFamily& family : getKernelFamilies()) {
      for (const Kernel& kernel : family.kernels) {
        for (const std::string_view name : getOperatorNames(kernel)) kernelsByName.emplace(name, &kernel);
      }
    }
    return kernelsByName;
  }();
  const auto found = kKernelsByName.find(op);
  return found == kKernelsByName.end() ? nullptr : found->second;
}

}  // namespace passlens::sim
