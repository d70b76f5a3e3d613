// Fuses the element-wise Adam update of one weight. Patterns are not commutative, so each operand order is a separate
// pass.
#include <array>

#include "core/support/strings.h"
#include "passes/ascend_v1/passes.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

struct AdamVariant {
  const char* name;
  const char* dumpName;
  bool hasWeightDecay;
  /// The operations in `makeAdamPattern` whose operands are swapped, separated by spaces.
  std::string_view swappedOperations;
};

constexpr auto kAdamVariants = std::to_array<AdamVariant>({
    {"AdamApplyOneCond1Fusion", "adam_apply_one_cond1_fusion", false, ""},
    {"AdamApplyOneCond2Fusion", "adam_apply_one_cond2_fusion", false, "square epsilon rate"},
    {"AdamApplyOneCond3Fusion", "adam_apply_one_cond3_fusion", false, "epsilon rate"},
    {"AdamApplyOneCond4Fusion", "adam_apply_one_cond4_fusion", false, "rate"},
    {"AdamApplyOneWithDecayRuleCond1", "adam_apply_one_with_decay_rule_cond1", true, ""},
    {"AdamApplyOneWithDecayRuleCond2", "adam_apply_one_with_decay_rule_cond2", true, "m gradient v epsilon decay rate"},
    {"AdamApplyOneWithDecayRuleCond3", "adam_apply_one_with_decay_rule_cond3", true, "square epsilon rate"},
    {"AdamApplyOneWithDecayRuleCond4", "adam_apply_one_with_decay_rule_cond4", true, "rate"},
    {"AdamApplyOneWithDecayRuleCond5", "adam_apply_one_with_decay_rule_cond5", true, "epsilon rate"},
});

NodePattern makeAdamPattern(const AdamVariant& variant) {
  const auto matchBinary = [&](const char* op, const char* operation, NodePattern a, NodePattern b) {
    if (containsListItem(variant.swappedOperations, ' ', operation)) std::swap(a, b);
    return matchCall(op, {std::move(a), std::move(b)});
  };
  NodePattern m = matchCall("Add", {matchBinary("Mul", "m", matchAny("beta1"), matchAny("m")),
                                    matchBinary("Mul", "gradient", matchAny("1-beta1"), matchAny("gradient"))})
                      .bindTo("new m");
  NodePattern v =
      matchCall("Add", {matchBinary("Mul", "v", matchAny("beta2"), matchAny("v")),
                        matchBinary("Mul", "square", matchAny("1-beta2"), matchCall("Square", {matchAny("gradient")}))})
          .bindTo("new v");
  NodePattern step = matchCall(
      "RealDiv", {std::move(m), matchBinary("Add", "epsilon", matchAny("epsilon"), matchCall("Sqrt", {std::move(v)}))});
  if (variant.hasWeightDecay)
    step = matchCall("Add", {matchBinary("Mul", "decay", matchAny("decay"), matchAny("weight")), std::move(step)});
  return matchCall("Sub", {matchAny("weight"), matchBinary("Mul", "rate", matchAny("rate"), std::move(step))});
}

/// Checks that no input, such as the weight or the learning rate, depends on an updated moment, which would make the
/// fused kernel depend on itself.
MatchResult checkMomentsAreUnused(Match& match) {
  std::vector<NodeId> inputs;
  for (const Binding& binding : match.bindings) {
    if (!binding.isMember) inputs.push_back(binding.nodes.front());
  }
  const bool hasCycle = dependsOnAny(match.getGraph(), inputs, std::array{match["new m"], match["new v"]});
  return hasCycle ? failMatch("the fused kernel would depend on itself") : MatchResult();
}

void fuseAdamUpdate(const AdamVariant& variant, const Match& match, Rewriter& rewriter) {
  std::vector<NodeId> inputs;
  for (const std::string_view name : splitString("gradient v m weight rate beta1 1-beta1 beta2 1-beta2", ' '))
    inputs.push_back(match[name]);
  if (variant.hasWeightDecay) inputs.push_back(match["decay"]);
  inputs.push_back(match["epsilon"]);
  const std::array replaced{match["new v"], match["new m"], match.getRoot()};
  NodeBuilder builder(rewriter, match.getRoot());
  const NodeId fused =
      builder.createCall(variant.hasWeightDecay ? "AdamApplyOneWithDecay" : "AdamApplyOne", std::move(inputs),
                         makeTupleType({inferHostType(rewriter, replaced[0]), inferHostType(rewriter, replaced[1]),
                                        inferHostType(rewriter, replaced[2])}));
  for (size_t index = 0; index < replaced.size(); ++index)
    rewriter.replaceAllUsesWith(replaced[index], builder.createTupleGetItem(fused, index));
}

}  // namespace

PassList makeAdamPasses() {
  PassList passes;
  for (const AdamVariant& variant : kAdamVariants) {
    passes.push_back(
        makePass(variant.name, variant.dumpName,
                 variant.hasWeightDecay
                     ? makeMessage("Fuses the Adam update of one weight, with weight decay, for one operand order.")
                     : makeMessage("Fuses the Adam update of one weight, for one operand order."),
                 makeRule(makeAdamPattern(variant),
                          {{"G2", {makeMessage("no input depends on an updated moment"), checkMomentsAreUnused}}},
                          [&variant](Match& match, Rewriter& rewriter) { fuseAdamUpdate(variant, match, rewriter); })));
  }
  return passes;
}

}  // namespace passlens
