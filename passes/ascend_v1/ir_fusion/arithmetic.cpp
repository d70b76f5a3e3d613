// Fuses short sequences of arithmetic operators into single kernels.
#include <algorithm>

#include "core/support/strings.h"
#include "passes/ascend_v1/fusion_switches.h"
#include "passes/ascend_v1/passes.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

constexpr int kMatMulBiasLicenseCode = 3;
constexpr int kDereluLicenseCode = 8;
constexpr int kMulAddLicenseCode = 37;

/// Returns `pass` with an additional guard `G0`, which requires `licenseCode` in the vendor's list of licensed passes.
Pass makeLicensedPass(int licenseCode, Pass pass) {
  pass.optionSpecs = {makeLicenseOptionSpec()};
  pass.ruleFactory = [licenseCode, makeBaseRule = std::move(pass.ruleFactory)](const PassOptions& options) {
    Rule rule = makeBaseRule(options);
    rule.guards.insert(rule.guards.begin(), {"G0", requireLicensed(licenseCode, options)});
    return rule;
  };
  return pass;
}

// ReLU and its gradient

void rewriteReluWithMask(Match& match, Rewriter& rewriter) {
  const TypePtr type = inferHostType(rewriter, match["relu"]);
  const Shape& shape = *type->shape;
  const int64_t blockSize = type->dtype.getByteSize() == 1 ? 32 : 16;
  const TypePtr mask = makeTensorType(
      DType::UInt8, {shape[0], (shape[1] + blockSize - 1) / blockSize, shape[2], shape[3], blockSize / 8});
  NodeBuilder forwardBuilder(rewriter, match["relu"]);
  const NodeId reluWithMask = forwardBuilder.createCall("ReLUV2", {match["x"]}, makeTupleType({type, mask}));
  rewriter.replaceAllUsesWith(match["relu"], forwardBuilder.createTupleGetItem(reluWithMask, 0));
  NodeBuilder(rewriter, match.getRoot())
      .replaceWithCall("ReluGradV2",
                       {rewriter.getReplacement(match["dy"]), forwardBuilder.createTupleGetItem(reluWithMask, 1)},
                       rewriter[match.getRoot()].type);
}

// MatMul and its bias

MatchResult checkLoadsShareState(Match& match) {
  const Rewriter& graph = match.getGraph();
  const auto getLoadState = [&](const char* name) {
    return getStructuralOpKind(match.getNode(name)) == StructuralOpKind::Load ? graph.getInput(match[name], 1)
                                                                              : NodeId();
  };
  for (const char* operand : {"a", "b"}) {
    if (getLoadState("bias") && getLoadState(operand) && getLoadState(operand) != getLoadState("bias"))
      return failMatch("%1 and %2 are loaded in different states", getDisplayName(match.getNode(operand)),
                       getDisplayName(match.getNode("bias")));
  }
  return {};
}

void foldBias(Match& match, Rewriter& rewriter) {
  NodeBuilder(rewriter, match.getRoot())
      .replaceWithCall("MatMul", {match["a"], match["b"], match["bias"]}, rewriter[match.getRoot()].type,
                       copyAttributes(match.getNode("product")));
}

// Products and sums

MatchResult bindSingleUseProduct(Match& match) {
  for (const auto& [candidate, other] : {std::pair("p", "q"), {"q", "p"}}) {
    if (match.getNode(candidate).op != "Mul" || collectDataUses(match.getGraph(), match[candidate]).size() > 1)
      continue;
    match.bindMember("product", match[candidate]);
    match.bindings.push_back({"addend", {match[other]}});
    return {};
  }
  return failMatch("neither %1 nor %2 is a Mul with one user", getDisplayName(match.getNode("p")),
                   getDisplayName(match.getNode("q")));
}

MatchResult checkInBertScope(Match& match) {
  const std::string& name = match.getNode("product").name;
  if (name.empty()) return failMatch("the file contains no node names");
  return name.contains("bert") && !name.contains("adam") && !name.contains("lamb")
             ? MatchResult()
             : failMatch("the full name is %1", name);
}

MatchResult checkAddendIsNotTupleGetItem(Match& match) {
  return getStructuralOpKind(match.getNode("addend")) == StructuralOpKind::TupleGetItem
             ? failMatch("the other input is %1", getDisplayName(match.getNode("addend")))
             : MatchResult();
}

void fuseMulAdd(Match& match, Rewriter& rewriter) {
  NodeBuilder(rewriter, match.getRoot())
      .replaceWithCall(
          "FusedMulAdd",
          {rewriter.getInput(match["product"], 0), rewriter.getInput(match["product"], 1), match["addend"]},
          rewriter[match.getRoot()].type);
}

NodePattern matchProduct() { return matchCall("Mul", {matchAny("p"), matchAny("q")}).bindTo("product"); }

/// Binds the product's first constant operand, or its first operand if neither is constant, as `factor`, and the other
/// operand as `x`. Fails unless `factor` has a single element.
MatchResult bindScalarFactor(Match& match) {
  const bool isSecondOperand = match.getNode("q").isConstant() && !match.getNode("p").isConstant();
  match.bindings.push_back({"factor", {match[isSecondOperand ? "q" : "p"]}});
  match.bindings.push_back({"x", {match[isSecondOperand ? "p" : "q"]}});
  return requireSingleElement(makeNamedBinding("factor")).test(match);
}

MatchResult checkFactorIsConstant(Match& match) {
  return match.getNode("factor").isConstant()
             ? MatchResult()
             : failMatch("%1 is not a constant", getDisplayName(match.getNode("factor")));
}

void fuseScaledMomentum(Match& match, Rewriter& rewriter) {
  const Node& original = rewriter[match.getRoot()];
  NodeBuilder builder(rewriter, match.getRoot());
  builder.replaceWithCall("FusedMulApplyMomentum",
                          {match["weight"], match["velocity"], match["rate"], match["x"],
                           builder.createDepend(match["momentum"], match["state"]), match["factor"]},
                          original.type, copyAttributes(original));
}

/// Returns a rewrite that replaces the root with a call of `op` on the nodes named in `inputBindings`. Copies each
/// attribute in `attributeRenames` from the node bound as `sum` under its new key.
auto makeFusionRewrite(const char* op, const char* inputBindings,
                       const std::vector<std::pair<const char*, const char*>>& attributeRenames = {}) {
  return [=](Match& match, Rewriter& rewriter) {
    std::vector<NodeId> inputs;
    for (const std::string_view name : splitString(inputBindings, ' ')) inputs.push_back(match[name]);
    std::vector<Attribute> attributes;
    for (const auto& [sourceKey, targetKey] : attributeRenames) {
      if (const Value* value = match.getNode("sum").findAttribute(sourceKey)) attributes.push_back({targetKey, *value});
    }
    NodeBuilder(rewriter, match.getRoot())
        .replaceWithCall(op, std::move(inputs), rewriter[match.getRoot()].type, std::move(attributes));
  };
}

// The gradient of a scaled softmax

NodePattern matchCenteredGradient() {
  return matchCall("Sub", {matchAny("dy"),
                           matchCall("ReduceSum", {matchCall("Mul", {matchAny("y"), matchAny("dy")})}).bindTo("sum")});
}

Pass makeSoftmaxGradientPass(const std::string& version, NodePattern a, NodePattern b) {
  return makePass(
      "SoftmaxGradExtFusion" + (version.empty() ? "" : "V" + version),
      "softmax_grad_ext_fusion" + (version.empty() ? "" : "_v" + version),
      makeMessage("Fuses the gradient of a scaled softmax, for one operand order."),
      makeRule(matchCall("Mul", {std::move(a), std::move(b)}),
               {{"G2", requireFlag(makeNamedBinding("sum"), "keep_dims")}},
               makeFusionRewrite("SoftmaxGradExt", "dy y scale", {{"axis", "axis"}, {"keep_dims", "keepdims"}})));
}

}  // namespace

PassList makeArithmeticFusionPasses() {
  const Constraint scalarFactorConstraint{makeMessage("a factor of the product has a single element"),
                                          bindScalarFactor};
  return {
      makeLicensedPass(
          kDereluLicenseCode,
          makePass("DereluFusion", "derelu_fusion",
                   makeMessage("Makes a ReLU pass a bit mask to its gradient instead of its full result."),
                   makeRule(matchCall("ReluGrad", {matchAny("dy"), matchCall("ReLU", {matchAny("x")}).bindTo("relu")}),
                            {{"G2", requireStaticShape(makeNamedBinding("relu"))},
                             {"G3", requireRank(makeNamedBinding("relu"), 4, 4)}},
                            rewriteReluWithMask))),
      makeLicensedPass(
          kMatMulBiasLicenseCode,
          makePass("MatmulBiasaddFusion", "matmul_biasadd_fusion",
                   makeMessage("Folds a bias into a MatMul as its third operand."),
                   makeRule(matchCall("BiasAdd", {matchCall("MatMul", {matchAny("a"), matchAny("b")}).bindTo("product"),
                                                  matchAny("bias")}),
                            {{"G2", {makeMessage("the weights are loaded in the same state"), checkLoadsShareState}}},
                            foldBias))),
      makeLicensedPass(
          kMulAddLicenseCode,
          makePass(
              "MulAddFusion", "mul_add_fusion",
              makeMessage("Fuses a Mul and an Add in a scope whose name contains \"bert\"."),
              makeRule(
                  matchCall("Add", {matchAny("p"), matchAny("q")}),
                  {{"G2", {makeMessage("an input is a Mul with one user"), bindSingleUseProduct}},
                   {"G3",
                    {makeMessage("the Mul's full name contains bert, and neither adam nor lamb"), checkInBertScope}},
                   {"G4", {makeMessage("the other input is not a TupleGetItem"), checkAddendIsNotTupleGetItem}}},
                  fuseMulAdd))),
      makePass("MulAddNFusion", "mul_addn_fusion",
               makeMessage("Fuses a multiplication by a scalar and a two-input AddN."),
               makeRule(matchCall("AddN", {matchProduct(), matchAny("y")}),
                        {{"G2", requireSingleDataUse(makeNamedBinding("product"))}, {"G3", scalarFactorConstraint}},
                        makeFusionRewrite("FusedMulAddN", "x y factor"))),
      makePass("MomentumLossscaleFusion", "momentum_lossscale_fusion",
               makeMessage("Fuses the division by a fixed loss scale into ApplyMomentum."),
               makeRule(matchCall("ApplyMomentum", {matchAny("weight"), matchAny("velocity"), matchAny("rate"),
                                                    matchProduct(), matchAny("momentum"), matchAny("state")}),
                        {{"G2", scalarFactorConstraint},
                         {"G3", {makeMessage("the factor is a constant"), checkFactorIsConstant}}},
                        fuseScaledMomentum)),
      makePass("SquareSumFusion", "square_sum_fusion",
               makeMessage("Fuses a Square with the ReduceSum that is its only user."),
               makeRule(matchCall("ReduceSum", {matchCall("Square", {matchAny("x")}).bindTo("square")}).bindTo("sum"),
                        {{"G2", requireSingleDataUse(makeNamedBinding("square"))}},
                        makeFusionRewrite("SquareSumV1", "x", {{"axis", "axis"}, {"keep_dims", "keep_dims"}}))),
      makeSoftmaxGradientPass("", matchCall("Mul", {matchAny("scale"), matchAny("y")}), matchCenteredGradient()),
      makeSoftmaxGradientPass("2", matchAny("scale"), matchCall("Mul", {matchAny("y"), matchCenteredGradient()})),
      makeSoftmaxGradientPass("3", matchCall("Mul", {matchAny("y"), matchCenteredGradient()}), matchAny("scale")),
  };
}

}  // namespace passlens
