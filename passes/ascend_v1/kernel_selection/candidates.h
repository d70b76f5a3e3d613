// Enumerates the candidate kernels that a row of the kernel table provides for one call.
#pragma once

#include "core/rewrite/rewriter.h"
#include "passes/ascend_v1/kernel_selection/kernel_table.h"

namespace passlens {

/// The host types of a call, which are the same for all its candidates.
struct HostSignature {
  std::vector<TypePtr> inputs;
  std::vector<TypePtr> outputs;

  HostSignature(const Rewriter& graph, NodeId call);
};

/// Returns the candidates that `row` provides for `call`, in table order. They have dtypes and formats, but no shapes.
std::vector<KernelSignature> enumerateKernelCandidates(const Rewriter& graph, NodeId call, const HostSignature& host,
                                                       const KernelRow& row);

/// Returns `candidate` with the device shapes that follow from `host` and `reshapeType`.
KernelSignature assignDeviceShapes(KernelSignature candidate, const HostSignature& host, std::string_view reshapeType);

/// Formats `candidate` as, for example, `f16 NC1HWC0, 2 × f32 → f16 NC1HWC0`.
std::string formatKernelSignature(const KernelSignature& candidate);

}  // namespace passlens
