// Fuses a Transpose with the Reshape before or after it.
#include "passes/ascend_v1/passes.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

constexpr int64_t kTransposeAlignment = 16;

Constraint requireTileAlignedShape(const BindingRef& binding) {
  return {makeMessage("the last two dimensions of %1 are multiples of 16", binding.description),
          [binding](Match& match) -> MatchResult {
            const Shape shape = inferHostShape(match.getGraph(), match[binding.name]);
            if (!shape.empty() && shape.back() % kTransposeAlignment == 0 &&
                (shape.size() == 1 || shape.end()[-2] % kTransposeAlignment == 0))
              return {};
            return failMatch("%1 has the shape %2", getDisplayName(match.getNode(binding.name)), formatShape(shape));
          }};
}

Rule makeConfusionTransposeRule(const char* outerOp, const char* innerOp) {
  const bool isTransposeFirst = std::string_view(innerOp) == "Transpose";
  return makeRule(matchCall(outerOp, {matchCall(innerOp, {matchAny("x")}).bindTo(innerOp)}).bindTo(outerOp),
                  {{"G2", requireStaticShape(outerOp)},
                   {"G3", requireStaticShape(makeNamedBinding(innerOp))},
                   {"G4", requireTileAlignedShape(makeNamedBinding("x"))},
                   {"G5", requireTileAlignedShape(outerOp)}},
                  [isTransposeFirst](Match& match, Rewriter& rewriter) {
                    NodeBuilder(rewriter, match.getRoot())
                        .replaceWithCall(
                            "ConfusionTransposeD", {match["x"]}, rewriter[match.getRoot()].type,
                            mergeAttributes(copyAttributesByName(match.getNode("Transpose"), "perm"),
                                            {{"shape", makeIntegerSequence(inferHostShape(rewriter, match["Reshape"]))},
                                             {"transpose_first", {isTransposeFirst}}}));
                  });
}

}  // namespace

PassList makeConfusionTransposePasses() {
  return {makePass("ReshapeTransposeFusion", "reshape_transpose_fusion",
                   makeMessage("Fuses a Reshape and the Transpose after it into ConfusionTransposeD."),
                   makeConfusionTransposeRule("Transpose", "Reshape")),
          makePass("TransposeReshapeFusion", "transpose_reshape_fusion",
                   makeMessage("Fuses a Transpose and the Reshape after it into ConfusionTransposeD."),
                   makeConfusionTransposeRule("Reshape", "Transpose"))};
}

}  // namespace passlens
