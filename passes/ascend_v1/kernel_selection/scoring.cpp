#include "passes/ascend_v1/kernel_selection/scoring.h"

#include <algorithm>
#include <array>

#include <absl/strings/str_join.h>

#include "passes/framework/device_types.h"

namespace passlens {
namespace {

/// Compared lexicographically. `getCriterionDescription` describes each element.
using Scores = std::array<int, 5>;

Message getCriterionDescription(size_t criterionIndex, const Format& priorityFormat) {
  return std::array{makeMessage("more of its inputs match the dtype of their producer"),
                    makeMessage("more of its inputs match the format of their producer"),
                    makeMessage("more of its ports have the priority format, %1", priorityFormat.getCanonicalName()),
                    makeMessage("more of its inputs are in DefaultFormat"),
                    makeMessage("more of its outputs have the host dtype"),
                    makeMessage("the scores are equal, and it is listed first")}[criterionIndex];
}

int getInputWeight(const InputInfo& inputInfo) {
  if (inputInfo.storageType.dtype.empty()) return 1;
  return inputInfo.isFeatureMap ? 10 : 2;
}

Scores computeScores(const KernelSignature& candidate, const HostSignature& host, std::span<const InputInfo> inputInfos,
                     const Format& priorityFormat) {
  Scores scores{};
  for (size_t i = 0; const DeviceType& input : candidate.inputs) {
    const InputInfo& inputInfo = inputInfos[i++];
    const std::array criteriaMet{input.dtype == inputInfo.storageType.dtype,
                                 input.format == inputInfo.storageType.format, input.format == priorityFormat,
                                 input.format == Format::Default || input.format == Format::NCDHW};
    for (size_t criterionIndex = 0; criterionIndex < criteriaMet.size(); ++criterionIndex)
      scores[criterionIndex] += criteriaMet[criterionIndex] ? getInputWeight(inputInfo) : 0;
  }
  for (size_t i = 0; const DeviceType& output : candidate.outputs) {
    scores[2] += output.format == priorityFormat ? 1 : 0;
    scores[4] += output.dtype == host.outputs[i++]->dtype ? 1 : 0;
  }
  return scores;
}

bool canSubstituteDtype(const DType& deviceDtype, const DType& hostDtype, PrecisionMode precisionMode) {
  if (precisionMode == PrecisionMode::Raised && hostDtype == DType::Float16 && deviceDtype == DType::Float32)
    return true;
  if (precisionMode == PrecisionMode::Reduced && ((hostDtype == DType::Float32 && deviceDtype == DType::Float16) ||
                                                  (hostDtype == DType::Int64 && deviceDtype == DType::Int32)))
    return true;
  return deviceDtype == hostDtype;
}

}  // namespace

Format computePriorityFormat(std::span<const InputInfo> inputInfos, const std::vector<TypePtr>& inputs) {
  Format priorityFormat = Format::NC1HWC0;
  bool hasBlockedFeatureMap = false;
  for (const InputInfo& inputInfo : inputInfos) {
    const Format& format = inputInfo.storageType.format;
    if (inputInfo.isFeatureMap && format.isBlocked() && !std::exchange(hasBlockedFeatureMap, true))
      priorityFormat = format;
    if (format != priorityFormat && format != Format::Default) priorityFormat = Format::Default;
  }
  const auto hasInputWithRank = [&](const auto& predicate) {
    return std::ranges::any_of(inputs,
                               [&](const TypePtr& type) { return type->shape && predicate(type->shape->size()); });
  };
  if (priorityFormat == Format::FractalNz) return priorityFormat;
  if (hasInputWithRank([](size_t rank) { return rank == 5; })) return Format::NDC1HWC0;
  if (hasInputWithRank([](size_t rank) { return rank > 1 && rank != 4; })) return Format::Default;
  return priorityFormat;
}

std::vector<KernelSignature> filterByPrecision(PrecisionMode precisionMode, std::vector<KernelSignature> candidates,
                                               const HostSignature& host) {
  const auto isCompatible = [precisionMode](const DeviceType& port, const TypePtr& type) {
    return canSubstituteDtype(port.dtype, type->dtype.isNumeric() ? type->dtype : makeDefaultDeviceType(*type).dtype,
                              precisionMode);
  };
  std::erase_if(candidates, [&](const KernelSignature& candidate) {
    return !std::ranges::equal(candidate.inputs, host.inputs, isCompatible) ||
           !std::ranges::equal(candidate.outputs, host.outputs, isCompatible);
  });
  return candidates;
}

KernelSignature selectBestCandidate(std::vector<KernelSignature> candidates, const HostSignature& host,
                                    std::span<const InputInfo> inputInfos, std::vector<Remark>& remarks) {
  if (candidates.size() == 1) {
    remarks.push_back(
        {.text = makeMessage("Selected as the only candidate: %1", formatKernelSignature(candidates.front()))});
    return std::move(candidates.front());
  }
  const Format priorityFormat = computePriorityFormat(inputInfos, host.inputs);
  std::vector<Scores> scores;
  scores.reserve(candidates.size());
  for (const KernelSignature& candidate : candidates)
    scores.push_back(computeScores(candidate, host, inputInfos, priorityFormat));
  const auto bestIndex = static_cast<size_t>(std::ranges::max_element(scores) - scores.begin());
  remarks.push_back({.text = makeMessage("Selected with the scores %1: %2", absl::StrJoin(scores[bestIndex], " "),
                                         formatKernelSignature(candidates[bestIndex]))});
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (i == bestIndex) continue;
    const auto criterionIndex =
        static_cast<size_t>(std::ranges::mismatch(scores[bestIndex], scores[i]).in1 - scores[bestIndex].begin());
    remarks.push_back(
        {.text = makeMessage("Preferred to %1, with the scores %2, because %3.", formatKernelSignature(candidates[i]),
                             absl::StrJoin(scores[i], " "), getCriterionDescription(criterionIndex, priorityFormat))});
  }
  return std::move(candidates[bestIndex]);
}

}  // namespace passlens
