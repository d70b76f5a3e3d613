#include "passes/framework/pass.h"

#include <algorithm>
#include <set>

#include <absl/strings/str_join.h>

namespace passlens {

std::vector<const Node*> PassRun::collectMembers(const AppliedMatch& appliedMatch) const {
  std::vector<const Node*> members;
  for (const NodeId id : appliedMatch.collectMembers()) {
    if (id.value < getInputGraph()->getNodes().size()) members.push_back(&(*getInputGraph())[id]);
  }
  return members;
}

bool PassRun::hasMiscompile() const {
  return std::ranges::any_of(rewriteResult.appliedMatches, [](const AppliedMatch& appliedMatch) {
    return std::ranges::contains(appliedMatch.remarks, Remark::Kind::Miscompile, &Remark::kind);
  });
}

Message explainNoCandidates(const PassRun& run) {
  return makeMessage("The graph contains no %1, which is the root of the pattern.",
                     run.buildRule().pattern.formatOperators());
}

bool hasDeviceFormats(const Graph& graph) {
  return std::ranges::any_of(graph.getCalls(), [&](NodeId id) { return graph[id].kernel != nullptr; });
}

void validatePassOptions(std::span<const Pass* const> passes, const OptionMap& optionValues) {
  std::set<std::string> validKeys;
  for (const Pass* pass : passes) {
    for (const PassOptionSpec& spec : pass->optionSpecs) validKeys.insert(spec.key);
    pass->ruleFactory(PassOptions(pass->optionSpecs, optionValues));
  }
  for (const auto& [key, value] : optionValues) {
    if (!validKeys.contains(key))
      throw Error(makeMessage("unknown option %1: expected one of %2", key, absl::StrJoin(validKeys, ", ")));
  }
}

PassRunPtr runPass(const Pass& pass, const GraphPtr& graph, const OptionMap& optionValues, NodeId queriedNode) {
  const PassOptions options(pass.optionSpecs, optionValues);
  RewriteDriver driver(graph, queriedNode);
  if (pass.runDriver) {
    pass.runDriver(driver, options);
  } else {
    driver.applyRule(pass.ruleFactory(options));
  }
  auto run = std::make_shared<PassRun>();
  run->pass = &pass;
  run->optionValues = optionValues;
  run->rewriteResult = std::move(driver).takeResult();
  return run;
}

}  // namespace passlens
