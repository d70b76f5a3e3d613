#include "passes/ascend_v1/fusion_switches.h"

#include "core/support/strings.h"

namespace passlens {
namespace {

constexpr const char* kIrFusionKey = "ir_fusion";
constexpr const char* kLicenseKey = "opt_module.fe";
constexpr const char* kFusionSwitchKey = "MS_DEV_ASCEND_FUSION_SWITCH";
constexpr const char* kSeparateCoresKey = "separate_cores";

MatchResult checkLicensed(int licenseCode, const PassOptions& options) {
  const std::string& licensedCodes = options.getValue(kLicenseKey);
  if (licensedCodes.contains("ALL") || containsListItem(licensedCodes, ':', std::to_string(licenseCode))) return {};
  return failMatch("%1 is \"%2\", which does not contain %3", kLicenseKey, licensedCodes, licenseCode);
}

Constraint requireSwitchResult(int licenseCode, const MatchResult& checkResult) {
  return requireCondition(makeMessage("switch %1 is on", licenseCode), checkResult.has_value(),
                          checkResult.error_or(Message()));
}

MatchResult checkFusionSwitchEnabled(int licenseCode, const PassOptions& options) {
  if (MatchResult result = checkLicensed(licenseCode, options); !result) return result;
  if (options.isReleaseBefore({2, 0})) return {};
  if (containsListItem("OFF off 0", ' ', options.getValue(kFusionSwitchKey)))
    return failMatch("%1 is %2", kFusionSwitchKey, options.getValue(kFusionSwitchKey));
  if (options.isEnabled(kSeparateCoresKey)) return failMatch("the chip has separate cube and vector cores");
  return {};
}

}  // namespace

std::vector<PassOptionSpec> makeBufferFusionOptionSpecs() {
  return {makeBooleanOptionSpec(kIrFusionKey, makeMessage("The context's IR-fusion flag"), true),
          makeLicenseOptionSpec(),
          {kFusionSwitchKey, makeMessage("OFF, off or 0 disables all buffer fusion; from release 2.0")},
          makeBooleanOptionSpec(kSeparateCoresKey,
                                makeMessage("The chip has separate cube and vector cores; from release 2.0"), false)};
}

Constraint requireIrFusionEnabled(const PassOptions& options) {
  return requireCondition(makeMessage("IR fusion is on"), options.isEnabled(kIrFusionKey),
                          makeMessage("%1 is off, which disables buffer fusion", kIrFusionKey));
}

Constraint requireStaticGraph() {
  return requireGraphProperty(makeMessage("the graph has no dynamic shape"), [](const Graph& graph) -> MatchResult {
    for (const NodeId id : graph.getCalls()) {
      if (const MatchResult result = checkStaticShape(graph, graph[id]); !result)
        return failMatch("%1, so the whole graph is skipped", result.error());
    }
    return {};
  });
}

Constraint requireNonEmptyGraph() {
  return requireGraphProperty(makeMessage("Return has an input"), [](const Graph& graph) {
    const NodeId result = graph[graph.getEntry()].result;
    return result && !graph[result].operands.empty() ? MatchResult() : failMatch("the graph has no return value");
  });
}

PassOptionSpec makeLicenseOptionSpec() {
  return {kLicenseKey, makeMessage("The vendor's list of enabled passes: ALL, or codes such as 3:17"), "ALL"};
}

Constraint requireLicensed(int licenseCode, const PassOptions& options) {
  return requireSwitchResult(licenseCode, checkLicensed(licenseCode, options));
}

Constraint requireFusionSwitchEnabled(int licenseCode, const PassOptions& options) {
  return requireSwitchResult(licenseCode, checkFusionSwitchEnabled(licenseCode, options));
}

}  // namespace passlens
