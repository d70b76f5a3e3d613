// Removes pairs of inverse conversions, and conversions whose result is unused.
#include <algorithm>
#include <array>

#include "passes/ascend_v1/layout/conversion_builders.h"
#include "passes/ascend_v1/passes.h"
#include "passes/framework/device_types.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

bool hasKernelPorts(const Node& node) {
  return node.kernel && !node.kernel->inputs.empty() && !node.kernel->outputs.empty() && !node.operands.empty();
}

// Inverse pairs

/// Returns the uses by the structural operators between the matched conversion and its producer, nearest first.
std::vector<Use> collectProducerPath(const Match& match) {
  std::vector<Use> path;
  findProducer(match.getGraph(), match["x"], [&](Use use) { path.push_back(use); });
  return path;
}

MatchResult bindFirstConversion(Match& match) {
  const Rewriter& graph = match.getGraph();
  const NodeId first = findProducer(graph, match["x"]).node;
  if (graph[first].op != match.getNode("second").op)
    return failMatch("the input is produced by %1", getDisplayName(graph[first]));
  if (std::ranges::any_of(collectProducerPath(match),
                          [&](Use use) { return getStructuralOpKind(graph[use.user]) == StructuralOpKind::Load; }))
    return failMatch("there is a Load between the node and %1", getDisplayName(graph[first]));
  match.bindMember("first", first);
  return hasKernelPorts(graph[first]) && hasKernelPorts(match.getNode("second"))
             ? MatchResult()
             : failMatch("no kernel is selected for the node");
}

MatchResult checkConversionsAreInverse(Match& match) {
  const KernelSignature& first = *match.getNode("first").kernel;
  const KernelSignature& second = *match.getNode("second").kernel;
  const bool isCast = match.getNode("second").op == "Cast";
  const auto areEquivalent = [isCast](const DeviceType& a, const DeviceType& b) {
    return a.format == b.format && (!isCast || a.dtype == b.dtype);
  };
  if (areEquivalent(first.inputs[0], second.outputs[0]) && areEquivalent(first.outputs[0], second.inputs[0]) &&
      (isCast || first.inputs[0].shape == second.outputs[0].shape))
    return {};
  return failMatch("the first conversion is from %1, and the second is to %2", formatType(first.inputs[0]),
                   formatType(second.outputs[0]));
}

void eliminateConversionPair(Match& match, Rewriter& rewriter) {
  const std::vector<Use> path = collectProducerPath(match);
  NodeId value = rewriter.getInput(match["first"], 0);
  if (std::ranges::any_of(
          path, [&](Use use) { return getStructuralOpKind(rewriter[use.user]) == StructuralOpKind::Depend; })) {
    // Preserve the ordering that the path imposes, and keep the converted value for the path's other users.
    const auto isShared = [&](Use use) {
      return rewriter.getUsers(rewriter.getInput(use.user, use.operandIndex)).size() > 1;
    };
    const bool mustCopy = isShared({match.getRoot(), 0}) || std::ranges::any_of(path, isShared);
    for (Use use : path | std::views::reverse) {
      if (mustCopy) use.user = NodeBuilder(rewriter, use.user).clonePrototype();
      if (rewriter.getInput(use.user, use.operandIndex) != value) rewriter.setInput(use, value);
      value = use.user;
    }
  }
  rewriter.replaceAllUsesWith(match.getRoot(), value);
}

Rule makeRedundantConversionRule(const PassOptions& options) {
  const auto checkFirstIsRemovable = [options](Match& match) {
    return checkCastIsRemovable(match, match.getNode("first"), options);
  };
  return makeRule(matchAnyCall({"TransData", "Cast"}, {matchAny("x")}).bindTo("second"),
                  {{"G2", {makeMessage("the nearest producing kernel has the same operator"), bindFirstConversion}},
                   {"G3", {makeMessage("the two conversions are inverses"), checkConversionsAreInverse}},
                   {"G4",
                    {makeMessage("the first conversion is not a Cast to an integer, unless a release is replayed"),
                     checkFirstIsRemovable}}},
                  eliminateConversionPair);
}

MatchResult checkShapeIsRestored(Match& match) {
  const Shape inputShape = inferHostShape(match.getGraph(), match["x"]);
  const Shape outputShape = inferHostShape(match.getGraph(), match.getRoot());
  return inputShape == outputShape ? MatchResult()
                                   : failMatch("the input shape %1 differs from the output shape %2",
                                               formatShape(inputShape), formatShape(outputShape));
}

// Unused results

bool hasOnlyControlUses(const Rewriter& graph, NodeId conversion) {
  for (std::vector worklist{conversion}; !worklist.empty();) {
    const std::vector<Use> uses = collectDataUses(graph, worklist.back());
    worklist.pop_back();
    for (const Use use : uses) {
      constexpr std::array kForwardingKinds{StructuralOpKind::Depend, StructuralOpKind::MakeTuple,
                                            StructuralOpKind::TupleGetItem, StructuralOpKind::Load};
      if (!std::ranges::contains(kForwardingKinds, getStructuralOpKind(graph[use.user]))) return false;
      worklist.push_back(use.user);
    }
  }
  return true;
}

bool isUnusedConversion(const Rewriter& graph, NodeId id) {
  return id && (graph[id].op == "Cast" || graph[id].op == "TransData") && graph.getInput(id, 0) &&
         hasOnlyControlUses(graph, id);
}

/// Returns the uses of unused conversions by `controlNode`, a Depend or UpdateState, or by a MakeTuple among its
/// inputs.
std::vector<Use> collectUnusedConversionUses(const Rewriter& graph, NodeId controlNode) {
  std::vector<Use> uses;
  for (uint32_t operandIndex = 0; operandIndex < graph[controlNode].getInputs().size(); ++operandIndex) {
    const NodeId input = graph.getInput(controlNode, operandIndex);
    if (isUnusedConversion(graph, input)) uses.push_back({controlNode, operandIndex});
    if (!input || getStructuralOpKind(graph[input]) != StructuralOpKind::MakeTuple) continue;
    for (uint32_t elementIndex = 0; elementIndex < graph[input].getInputs().size(); ++elementIndex) {
      const NodeId element = graph.getInput(input, elementIndex);
      const StructuralOpKind kind = element ? getStructuralOpKind(graph[element]) : StructuralOpKind::None;
      const NodeId state =
          kind == StructuralOpKind::Depend || kind == StructuralOpKind::Load ? graph.getInput(element, 1) : NodeId();
      const Use use = state && graph[state].isMonad() ? Use{element, 0} : Use{input, elementIndex};
      if (isUnusedConversion(graph, graph.getInput(use.user, use.operandIndex)) && !std::ranges::contains(uses, use))
        uses.push_back(use);
    }
  }
  return uses;
}

MatchResult checkHasUnusedConversion(Match& match) {
  return collectUnusedConversionUses(match.getGraph(), match.getRoot()).empty()
             ? failMatch("no input is an unused conversion")
             : MatchResult();
}

void bypassConversions(Match& match, Rewriter& rewriter) {
  for (const Use use : collectUnusedConversionUses(rewriter, match.getRoot())) {
    match.bindMember({}, rewriter.getInput(use.user, use.operandIndex));
    rewriter.setInput(use, rewriter.getInput(rewriter.getInput(use.user, use.operandIndex), 0));
  }
}

}  // namespace

PassList makeConversionEliminationPasses() {
  return {
      {.name = "EliminateRedundantOp",
       .dumpName = "eliminate_redundant_op",
       .summary = makeMessage(
           "Removes a TransData or Cast that inverts the previous one. Removing a Cast also removes its rounding."),
       .needsDeviceFormats = true,
       .ruleFactory = makeRedundantConversionRule},
      makePass(
          "RemoveReshapePair", "remove_reshape_pair", makeMessage("Removes a Reshape that inverts the previous one."),
          makeRule(matchCall("Reshape", {matchCall("Reshape", {matchAny("x")}).bindTo("first")}).bindTo("second"),
                   {{"G2", requireSingleDataUse("second")},
                    {"G3", requireSingleDataUse(makeNamedBinding("first"))},
                    {"G4", requireStaticShape("second")},
                    {"G5", requireStaticShape(makeNamedBinding("first"))},
                    {"G6", {makeMessage("the input and output shapes are equal"), checkShapeIsRestored}}},
                   [](Match& match, Rewriter& rewriter) { rewriter.replaceAllUsesWith(match.getRoot(), match["x"]); })),
      makePass(
          "OptimizeDependence", "optimize_dependence",
          makeMessage("Bypasses a TransData or Cast that is only used as a control dependency."),
          makeRule(matchAnyCall({"Depend", "UpdateState"}, {matchVariadic()}),
                   {{"G2", {makeMessage("an input is a conversion whose value is unused"), checkHasUnusedConversion}}},
                   bypassConversions))};
}

}  // namespace passlens
