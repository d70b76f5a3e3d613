// Splits a dropout into the generation of a bit mask and its application.
#include "passes/ascend_v1/passes.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

constexpr int64_t kBitsPerBlock = 128;

NodePattern matchDropout() { return matchCall("Dropout", {matchAny("x")}).bindTo("dropout"); }

MatchResult checkHasKeepProbability(Match& match) {
  return match.getNode("dropout").findAttribute("keep_prob") != nullptr
             ? MatchResult()
             : failMatch("the Dropout has no attribute keep_prob");
}

/// Replaces the first result of the matched dropout. Returns the mask and the keep probability, which its gradient
/// needs to apply the same mask.
std::array<NodeId, 2> splitDropout(const Match& match, Rewriter& rewriter) {
  const Node& original = match.getNode("dropout");
  const TypePtr type = inferHostType(rewriter, match["x"]);
  const Shape shape = inferHostShape(rewriter, match["x"]);
  const int64_t maskByteCount =
      (computeElementCount(shape).value_or(0) + kBitsPerBlock - 1) / kBitsPerBlock * (kBitsPerBlock / 8);
  NodeBuilder builder(rewriter, match["dropout"]);
  const NodeId keepProbability = builder.createTensorConstant(type->dtype, {}, {*original.findAttribute("keep_prob")});
  const NodeId shapeTensor = builder.createTensorConstant(DType::Int64, {std::ssize(shape)},
                                                          *makeIntegerSequence(shape).getIf<Value::Sequence>());
  const NodeId mask = builder.createCall("DropoutGenMask", {shapeTensor, keepProbability},
                                         makeTensorType(DType::UInt8, {maskByteCount}),
                                         copyAttributesByName(original, "keep_prob Seed0 Seed1"));
  for (const Use use : copyUses(rewriter, match["dropout"])) {
    if (findTupleItemIndex(rewriter, rewriter[use.user]) == 0)
      rewriter.replaceAllUsesWith(use.user,
                                  builder.createCall("DropoutDoMask", {match["x"], mask, keepProbability}, type));
  }
  return {mask, keepProbability};
}

void splitDropoutAndGradient(Match& match, Rewriter& rewriter) {
  const auto [mask, keepProbability] = splitDropout(match, rewriter);
  // Every gradient of this dropout must read the same mask.
  for (const Use use : copyUses(rewriter, match["mask"])) {
    if (rewriter[use.user].op != "DropoutGrad") continue;
    NodeBuilder(rewriter, use.user)
        .replaceWithCall("DropoutDoMask", {rewriter.getInput(use.user, 0), mask, keepProbability},
                         rewriter[use.user].type);
  }
}

/// Requires that every user of the original mask is a call of `op`. Any other user would drop different elements than
/// the new mask does.
Constraint requireMaskUsedOnlyBy(const char* op) {
  return {makeMessage("the mask has no other user"), [op](Match& match) -> MatchResult {
            const Rewriter& graph = match.getGraph();
            for (const Use itemUse : collectDataUses(graph, match["dropout"])) {
              if (findTupleItemIndex(graph, graph[itemUse.user]) == 0) continue;
              for (const Use use : collectDataUses(graph, itemUse.user)) {
                if (graph[use.user].op != op) return failMatch("%1 reads the mask", getDisplayName(graph[use.user]));
              }
            }
            return {};
          }};
}

std::vector<Guard> makeDropoutGuards(const char* maskUserOp) {
  return {{"G2", {makeMessage("the dropout has keep_prob"), checkHasKeepProbability}},
          {"G3", requireStaticShape(makeNamedBinding("dropout"))},
          {"G4", requireMaskUsedOnlyBy(maskUserOp)}};
}

}  // namespace

PassList makeDropoutPasses() {
  return {
      makePass("DropoutAndDropoutGradUnifyMindIR", "dropout_and_dropoutgrad_unify_mindir",
               makeMessage("Replaces a Dropout and its gradient with one DropoutGenMask and two DropoutDoMask."),
               makeRule(matchCall("DropoutGrad", {matchAny("dy"), matchTupleGetItem(matchDropout(), 1).bindTo("mask")}),
                        makeDropoutGuards("DropoutGrad"), splitDropoutAndGradient)),
      makePass("DropoutUnifyMindIR0", "dropout_unify_mindir0",
               makeMessage("Replaces a Dropout that has no gradient with a DropoutGenMask and a DropoutDoMask."),
               makeRule(matchTupleGetItem(matchDropout(), 0), makeDropoutGuards(""), splitDropout))};
}

}  // namespace passlens
