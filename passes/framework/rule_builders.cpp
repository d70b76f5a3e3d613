#include "passes/framework/rule_builders.h"

#include "core/ops/operators.h"

namespace passlens {

Rule makeRule(NodePattern pattern, std::vector<Guard> guards, std::function<void(Match&, Rewriter&)> rewrite,
              Rule::Order order) {
  Rule rule{.order = order, .pattern = std::move(pattern), .rewrite = std::move(rewrite)};
  rule.guards = std::move(guards);
  rule.guards.insert(rule.guards.begin(),
                     {"G1", requirePatternMatch(makeMessage("the node matches %1", rule.pattern.formatPattern()))});
  return rule;
}

Pass makePass(std::string name, std::string dumpName, Message summary, Rule rule) {
  return {.name = std::move(name),
          .dumpName = std::move(dumpName),
          .summary = std::move(summary),
          .ruleFactory = [rule = std::move(rule)](const PassOptions& /*options*/) { return rule; }};
}

bool isDeviceKernel(const Node& node) {
  return isKernel(node) && isRealKernel(node) && node.op != "call" && node.op != "Switch" && node.op != "switch_layer";
}

NodePattern matchAnyKernel() {
  return matchCallIf(makeMessage("kernel"), isDeviceKernel, {matchVariadic()}).bindTo("kernel");
}

NodePattern matchTupleGetItem(NodePattern tuple, int64_t index) {
  return matchCall("TupleGetItem", {std::move(tuple), matchConstant({index})});
}

BindingRef makeNamedBinding(const char* name) { return {name, makeMessage("%1", name)}; }

Constraint requireFlag(const BindingRef& binding, const char* key, bool expected) {
  const std::string expectedText = formatValue(Value{expected});
  return {makeMessage("%1 has %2 = %3", binding.description, key, expectedText), [=](Match& match) -> MatchResult {
            if (isAttributeTrue(match.getNode(binding.name), key) == expected) return {};
            return failMatch("%1 of %2 is not %3", key, getDisplayName(match.getNode(binding.name)), expectedText);
          }};
}

Constraint requireRank(const BindingRef& binding, size_t minRank, size_t maxRank) {
  return {minRank == maxRank ? makeMessage("%1 has rank %2", binding.description, minRank)
                             : makeMessage("%1 has rank %2 to %3", binding.description, minRank, maxRank),
          [=](Match& match) -> MatchResult {
            const TypePtr type = inferHostType(match.getGraph(), match[binding.name]);
            if (type->shape && type->shape->size() >= minRank && type->shape->size() <= maxRank) return {};
            return failMatch("%1 is %2", getDisplayName(match.getNode(binding.name)), formatType(*type));
          }};
}

Constraint requireStaticShape(const BindingRef& binding) {
  return {makeMessage("%1 has no dynamic shape", binding.description),
          [=](Match& match) { return checkStaticShape(match.getGraph(), match.getNode(binding.name)); }};
}

Constraint requireSingleDataUse(const BindingRef& binding) {
  return {makeMessage("%1 has at most one user", binding.description), [=](Match& match) -> MatchResult {
            const size_t useCount = collectDataUses(match.getGraph(), match[binding.name]).size();
            if (useCount <= 1) return {};
            return failMatch("%1 has %2 users", getDisplayName(match.getNode(binding.name)), useCount);
          }};
}

Constraint requireSingleElement(const BindingRef& binding) {
  return {makeMessage("%1 has a single element", binding.description), [=](Match& match) -> MatchResult {
            const TypePtr type = inferHostType(match.getGraph(), match[binding.name]);
            if (type->shape == Shape() || type->shape == Shape{1}) return {};
            return failMatch("%1 is %2", getDisplayName(match.getNode(binding.name)), formatType(*type));
          }};
}

MatchResult rejectUnlessReplaying(Match& match, Message reason, const PassOptions& options) {
  if (!options.isReplayingRelease()) return std::unexpected(std::move(reason));
  match.addRemark(Remark::Kind::Miscompile, std::move(reason));
  return {};
}

}  // namespace passlens
