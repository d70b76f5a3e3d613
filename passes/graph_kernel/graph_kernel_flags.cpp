#include "passes/graph_kernel/graph_kernel_flags.h"

#include <algorithm>

#include <absl/strings/str_join.h>

#include "core/support/strings.h"

namespace passlens {
namespace {

constexpr const char* kFlagsKey = "graph_kernel_flags";
constexpr const char* kOptLevelKey = "opt_level";
constexpr const char* kGeneratorKey = "kernel_generator";
constexpr const char* kDeviceTargetKey = "device_target";
constexpr const char* kEnablePassKey = "enable_pass";
constexpr const char* kDisablePassKey = "disable_pass";
constexpr const char* kExpandAllowListKey = "enable_expand_ops_only";
constexpr const char* kExpandDenyListKey = "disable_expand_ops";

}  // namespace

std::vector<PassOptionSpec> makeGraphKernelOptionSpecs() {
  return {
      {kDeviceTargetKey, makeMessage("The target device"), "GPU", {"GPU", "Ascend", "CPU"}},
      {kOptLevelKey,
       makeMessage("The graph-kernel optimization level; 0 disables graph kernel"),
       "2",
       {"0", "1", "2", "3"}},
      {kGeneratorKey, makeMessage("The generator of the fused kernels"), "AKG", {"AKG", "AKG_V2", "DVM"}},
      {kEnablePassKey, makeMessage("Comma-separated passes that run regardless of the level and the device")},
      {kDisablePassKey, makeMessage("Comma-separated passes to disable")},
      {kExpandAllowListKey, makeMessage("The only operators that may be expanded")},
      {kExpandDenyListKey, makeMessage("Operators that may not be expanded")},
      {kFlagsKey, makeMessage("The options above in MindSpore's syntax, such as \"--opt_level=1 --enable_pass=1.2\"")}};
}

GraphKernelFlags::GraphKernelFlags(PassOptions options) : options_(std::move(options)) {
  for (const std::string_view flag : splitTokens(options_.getValue(kFlagsKey), " ")) {
    if (!flag.starts_with("--"))
      throw Error(makeMessage("invalid graph-kernel flag: expected --key=value, got %1", flag));
    for (const std::string key :
         {kOptLevelKey, kGeneratorKey, kEnablePassKey, kDisablePassKey, kExpandAllowListKey, kExpandDenyListKey}) {
      if (const std::string prefix = "--" + key + "="; flag.starts_with(prefix))
        options_.setValue(key, std::string(flag.substr(prefix.size())));
    }
  }
}

bool GraphKernelFlags::isDvmGenerator() const {
  return options_.getValue(kGeneratorKey) == "DVM" && !options_.isReleaseBefore({2, 3});
}

Constraint GraphKernelFlags::requirePassEnabled(const std::vector<std::string>& passNames) const {
  const auto isPassListed = [&](const char* key) {
    return std::ranges::any_of(
        passNames, [&](const std::string& name) { return containsListItem(options_.getValue(key), ',', name); });
  };
  MatchResult result;
  if (options_.getValue(kDeviceTargetKey) != "GPU" && !isDvmGenerator())
    result = failMatch("the device is %1, and the generator is not DVM", options_.getValue(kDeviceTargetKey));
  if (options_.getValue(kOptLevelKey) < "2")
    result = failMatch("%1 is %2, below 2", kOptLevelKey, options_.getValue(kOptLevelKey));
  if (!result && isPassListed(kEnablePassKey)) {
    result = {};
  } else if (result && isPassListed(kDisablePassKey)) {
    result = failMatch("%1 is %2", kDisablePassKey, options_.getValue(kDisablePassKey));
  }
  return requireCondition(makeMessage("the level, the device and the pass lists enable the pass"), result.has_value(),
                          result.error_or(Message()));
}

Constraint GraphKernelFlags::requireExpansionAllowed(const std::vector<std::string>& operators) const {
  const std::string& allowList = options_.getValue(kExpandAllowListKey);
  const auto missing = std::ranges::find_if(
      operators, [&](const std::string& op) { return !allowList.empty() && !containsListItem(allowList, ',', op); });
  return requireCondition(
      makeMessage("%1 is empty or contains %2", kExpandAllowListKey, absl::StrJoin(operators, ", ")),
      missing == operators.end(),
      makeMessage("%1 is %2, which does not contain %3", kExpandAllowListKey, allowList,
                  missing == operators.end() ? "" : *missing));
}

Constraint GraphKernelFlags::requireExpansionNotDisabled(const std::vector<std::string>& operators) const {
  const std::string& denyList = options_.getValue(kExpandDenyListKey);
  const bool isForbidden =
      options_.getValue(kExpandAllowListKey).empty() &&
      std::ranges::any_of(operators, [&](const std::string& op) { return containsListItem(denyList, ',', op); });
  return requireCondition(makeMessage("%1 contains none of %2", kExpandDenyListKey, absl::StrJoin(operators, ", ")),
                          !isForbidden, makeMessage("%1 is %2", kExpandDenyListKey, denyList));
}

}  // namespace passlens
