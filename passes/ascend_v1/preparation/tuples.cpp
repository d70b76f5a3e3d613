// Unpacks tuples, so that each kernel reads and writes individual tensors.
#include <algorithm>

#include "passes/ascend_v1/passes.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

std::vector<Use> collectEntireTupleUses(const Rewriter& graph, NodeId tuple) {
  std::vector<Use> uses = copyUses(graph, tuple);
  std::erase_if(uses, [&](Use use) {
    const StructuralOpKind kind = getStructuralOpKind(graph[use.user]);
    return kind == StructuralOpKind::TupleGetItem || kind == StructuralOpKind::UpdateState;
  });
  return uses;
}

Rule makeUnpackResultsRule() {
  const auto isTupleKernel = [](const Node& node) { return isKernel(node) && node.op != "call" && hasTupleType(node); };
  const auto checkEntireTupleIsUsed = [](Match& match) {
    return collectEntireTupleUses(match.getGraph(), match.getRoot()).empty()
               ? failMatch("only the tuple's elements are used")
               : MatchResult();
  };
  return makeRule(matchCallIf(makeMessage("kernel with several results"), isTupleKernel, {matchVariadic()}),
                  {{"G2", {makeMessage("a node uses the entire tuple"), checkEntireTupleIsUsed}}},
                  [](Match& match, Rewriter& rewriter) {
                    const std::vector<Use> uses = collectEntireTupleUses(rewriter, match.getRoot());
                    NodeBuilder builder(rewriter, match.getRoot());
                    rewriter.replaceUsesWithWrapper(match.getRoot(), uses,
                                                    builder.createTuple(builder.unpackTuple(match.getRoot())));
                  });
}

bool isTupleOfTensors(const Node& node) {
  return !node.isConstant() && hasTupleType(node) && !node.type->elements.empty() &&
         std::ranges::all_of(node.type->elements, [](const TypePtr& type) { return type->kind == Type::Kind::Tensor; });
}

MatchResult checkHasTupleOperand(Match& match) {
  const auto isTuple = [&](const Operand& input) {
    return input.node && isTupleOfTensors(match.getGraph()[input.node]);
  };
  return std::ranges::any_of(match.getNode("kernel").getInputs(), isTuple)
             ? MatchResult()
             : failMatch("no operand is a tuple of tensors");
}

void flattenOperands(Match& match, Rewriter& rewriter) {
  std::vector<NodeId> inputs;
  std::vector<int64_t> sizes;
  for (const Operand& input : match.getNode("kernel").getInputs()) {
    const Node& operand = rewriter[input.node];
    const size_t previousInputCount = inputs.size();
    if (!isTupleOfTensors(operand)) {
      inputs.push_back(input.node);
    } else if (getStructuralOpKind(operand) == StructuralOpKind::MakeTuple) {
      std::ranges::transform(operand.getInputs(), std::back_inserter(inputs), &Operand::node);
    } else {
      std::ranges::copy(NodeBuilder(rewriter, match.getRoot()).unpackTuple(input.node), std::back_inserter(inputs));
    }
    sizes.push_back(isTupleOfTensors(operand) ? static_cast<int64_t>(inputs.size() - previousInputCount) : -1);
  }
  rewriter.setInputs(match.getRoot(), inputs);
  rewriter.setAttribute(match.getRoot(), "dyn_input_sizes", makeIntegerSequence(sizes));
}

MatchResult checkIndexInRange(Match& match) {
  const auto index = findTupleItemIndex(match.getGraph(), match.getGraph()[match.getRoot()]);
  return index && *index < match.getBoundNodes("elements").size()
             ? MatchResult()
             : failMatch("expected a constant index below %2, got %1", getDisplayName(match.getNode("index")),
                         match.getBoundNodes("elements").size());
}

void replaceWithElement(Match& match, Rewriter& rewriter) {
  rewriter.replaceAllUsesWith(
      match.getRoot(),
      match.getBoundNodes("elements")[findTupleItemIndex(rewriter, rewriter[match.getRoot()]).value_or(0)]);
}

MatchResult checkHasSingleResult(Match& match) {
  return hasTupleType(match.getNode("update")) ? failMatch("the node already has two results") : MatchResult();
}

void addSecondResult(Match& match, Rewriter& rewriter) {
  const std::vector<Use> uses = copyUses(rewriter, match.getRoot());
  const TypePtr type = inferHostType(rewriter, match.getRoot());
  rewriter.setType(match.getRoot(), makeTupleType({type, type}));
  rewriter.setAttribute(match.getRoot(), "optim_output_passed", {true});
  rewriter.replaceUsesWithWrapper(match.getRoot(), uses,
                                  NodeBuilder(rewriter, match.getRoot()).createTupleGetItem(match.getRoot(), 0));
}

}  // namespace

PassList makeTuplePasses() {
  return {
      makePass("MomentumUnifyOutput", "momentum_unify_output",
               makeMessage("Gives ApplyMomentum the two results that its kernel has."),
               makeRule(matchCall("ApplyMomentum", {matchVariadic()}).bindTo("update"),
                        {{"G2", {makeMessage("the node has one result"), checkHasSingleResult}}}, addSecondResult)),
      makePass("ConvertTupleOutputToMaketuple", "convert_tuple_output_to_maketuple",
               makeMessage("Rebuilds a result tuple from its elements where the entire tuple is used."),
               makeUnpackResultsRule()),
      makePass(
          "ConvertTupleInputToDynamicInput", "convert_tuple_input_to_dynamic_input",
          makeMessage("Passes the elements of a tuple to a kernel as separate inputs."),
          makeRule(matchAnyKernel(), {{"G2", {makeMessage("an operand is a tuple of tensors"), checkHasTupleOperand}}},
                   flattenOperands)),
      makePass(
          "GetitemTuple", "getitem_tuple",
          makeMessage("Replaces a TupleGetItem of a MakeTuple with the element itself."),
          makeRule(matchCall("TupleGetItem", {matchCall("MakeTuple", {matchVariadic("elements")}), matchAny("index")}),
                   {{"G2", {makeMessage("the index is a constant within the tuple's bounds"), checkIndexInRange}}},
                   replaceWithElement)),
  };
}

}  // namespace passlens
