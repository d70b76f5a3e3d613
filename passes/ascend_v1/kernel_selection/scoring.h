// Scores the candidate kernels of one call, selects the best one and records the reason.
#pragma once

#include "core/rewrite/rule.h"
#include "passes/ascend_v1/kernel_selection/candidates.h"

namespace passlens {

/// The properties of an input that affect kernel selection.
struct InputInfo {
  DeviceType storageType;  ///< See `inferStorageType`.
  bool isFeatureMap = false;
};

/// Returns the format that is preferred for a call with `inputInfos` and the host types `inputs`.
Format computePriorityFormat(std::span<const InputInfo> inputInfos, const std::vector<TypePtr>& inputs);

enum class PrecisionMode : uint8_t { Exact, Raised, Reduced };

/// Returns the `candidates` whose dtypes can substitute for those of `host` under `precisionMode`.
std::vector<KernelSignature> filterByPrecision(PrecisionMode precisionMode, std::vector<KernelSignature> candidates,
                                               const HostSignature& host);

/// Returns the first candidate with the best scores. `candidates` must not be empty. Appends each candidate's scores
/// and the reason for the selection to `remarks`.
KernelSignature selectBestCandidate(std::vector<KernelSignature> candidates, const HostSignature& host,
                                    std::span<const InputInfo> inputInfos, std::vector<Remark>& remarks);

}  // namespace passlens
