// Common subexpression elimination: merges equivalent calls.
#include <algorithm>

#include <absl/container/flat_hash_map.h>

#include "core/support/strings.h"
#include "passes/framework/rule_builders.h"
#include "passes/transforms/passes.h"

namespace passlens {
namespace {

MatchResult checkNoSideEffects(Match& match) {
  const Node& node = match.getNode("call");
  if (containsListItem("TensorMove MemcpyAsync Dropout DropoutGenMask call", ' ', node.op))
    return failMatch("%1 calls are never merged", node.op);
  for (const char* key : {"_side_effect_flag", "_side_effect", "_random_effect", "side_effect_hidden"}) {
    if (isAttributeTrue(node, key)) return failMatch("the node has %1", key);
  }
  return {};
}

/// Returns a fingerprint of everything that must be equal for two calls to be merged. It has 64 bits, like those
/// that are used to compare entire files.
Fingerprint computeCallFingerprint(const Rewriter& graph, const Node& node) {
  Fingerprint fingerprint = combineFingerprints(computeFingerprint(node.op), node.owner.value,
                                                node.kernel ? computeFingerprint(*node.kernel) : 0);
  // If a kernel's attributes were derived from its type, only the type distinguishes two kernels.
  if (isKernel(node) && node.type) fingerprint = combineFingerprints(fingerprint, computeFingerprint(*node.type));
  for (const Attribute* attribute : node.getAttributes()) {
    // MindSpore does not merge two equal TransData nodes that it selected with different priority formats.
    if (attribute->key == "pri_format" || (!isIgnoredInDiff(attribute->key) && !isCompilerAnnotation(attribute->key)))
      fingerprint =
          combineFingerprints(fingerprint, computeFingerprint(attribute->key), computeFingerprint(attribute->value));
  }
  for (const Operand& operand : node.operands) {
    const bool isConstant = operand.node && graph[operand.node].isConstant();
    fingerprint = combineFingerprints(fingerprint,
                                      isConstant ? computeFingerprint(*graph[operand.node].value) : operand.node.value,
                                      operand.outputIndex);
  }
  return fingerprint;
}

void addElidedConstantRemarks(Match& match) {
  for (const Operand& operand : match.getNode("call").getInputs()) {
    const Node* input = operand.node ? &match.getGraph()[operand.node] : nullptr;
    const auto* tensor = input != nullptr && input->value ? input->value->getIf<TensorLiteral>() : nullptr;
    if (tensor != nullptr && tensor->isElided())
      match.addRemark(
          Remark::Kind::Assumption,
          makeMessage("The dump omits the elements of a constant; the two constants are assumed to be equal."));
  }
}

Rule makeCseRule(const PassOptions& /*options*/) {
  const auto bindEquivalentCall =
      [firstCallByFingerprint = absl::flat_hash_map<Fingerprint, NodeId>()](Match& match) mutable -> MatchResult {
    NodeId& first = firstCallByFingerprint
                        .try_emplace(computeCallFingerprint(match.getGraph(), match.getNode("call")), match.getRoot())
                        .first->second;
    if (!match.getGraph().isAlive(first)) first = match.getRoot();
    if (first == match.getRoot()) return failMatch("no earlier call is equivalent");
    match.bindMember("twin", first);
    return {};
  };
  return makeRule(
      matchCallIf(makeMessage("call"), [](const Node& node) { return node.op != "Return"; }, {matchVariadic()})
          .bindTo("call"),
      {{"G2", {makeMessage("the node has no side effects"), checkNoSideEffects}},
       {"G3",
        {makeMessage("an earlier call has the same operator, attributes, inputs and kernel"), bindEquivalentCall}}},
      [](Match& match, Rewriter& rewriter) {
        addElidedConstantRemarks(match);
        rewriter.replaceAllUsesWith(match.getRoot(), match["twin"]);
      },
      Rule::Order::Topological);
}

}  // namespace

Pass makeCsePass() {
  return {.name = "CommonSubexpressionElimination",
          .dumpName = "cse",
          .summary = makeMessage("Merges equivalent calls."),
          .ruleFactory = makeCseRule};
}

}  // namespace passlens
