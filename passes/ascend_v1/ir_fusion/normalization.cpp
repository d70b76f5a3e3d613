// Splits normalization operators into the kernels that implement them on the device.
#include "passes/ascend_v1/passes.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

constexpr size_t kMaxBatchNormRank = 5;

NodePattern matchBatchNorm() {
  return matchCall("BatchNorm", {matchAny("x"), matchAny("scale"), matchAny("offset"), matchAny("mean"),
                                 matchAny("variance"), matchVariadic()})
      .bindTo("norm");
}

NodePattern matchBatchNormGradient(std::vector<NodePattern> inputs) {
  inputs.insert(inputs.begin(),
                {matchAny("dy"), matchAny("x"), matchAny("scale"), matchAny("mean"), matchAny("variance")});
  return matchCall("BatchNormGrad", std::move(inputs)).bindTo("norm");
}

void removeReserveOperand(Match& match, Rewriter& rewriter) {
  std::vector<TypePtr> types = inferResultTypes(rewriter, match.getRoot());
  types.resize(3, types.back());
  types.insert(types.end(), {inferHostType(rewriter, match["mean"]), inferHostType(rewriter, match["variance"])});
  NodeBuilder(rewriter, match.getRoot())
      .replaceWithCall("BatchNormGrad", {match["dy"], match["x"], match["scale"], match["mean"], match["variance"]},
                       makeTupleType(std::move(types)),
                       mergeAttributes(copyAttributesByName(match.getNode("norm"), "is_training epsilon format"),
                                       {{"unifyir_passed", {true}}}));
}

void splitBatchNorm(Match& match, Rewriter& rewriter) {
  const Node& norm = match.getNode("norm");
  NodeBuilder builder(rewriter, match.getRoot());
  const TypePtr perChannelType = makeTensorType(DType::Float32, {inferHostShape(rewriter, match["x"])[1]});
  const std::vector<NodeId> sums = builder.unpackTuple(builder.createCall(
      "BNTrainingReduce", {match["x"]}, makeTupleType({perChannelType, perChannelType}), copyAttributes(norm)));
  const Value* momentum = norm.findAttribute("momentum");
  builder.replaceWithCall(
      "BNTrainingUpdate",
      {match["x"], sums[0], sums[1], match["scale"], match["offset"], match["mean"], match["variance"]},
      makeTupleType(inferResultTypes(rewriter, match.getRoot())),
      mergeAttributes(copyAttributesByName(norm, "epsilon"),
                      {{"factor", momentum != nullptr ? *momentum : Value{0.1}}, {"isRef", {true}}}));
}

void splitBatchNormGradient(Match& match, Rewriter& rewriter) {
  const std::vector<Attribute> epsilon = copyAttributesByName(match.getNode("norm"), "epsilon");
  const TypePtr perChannelType = inferHostType(rewriter, match["scale"]);
  NodeBuilder builder(rewriter, match.getRoot());
  std::vector<NodeId> results = builder.unpackTuple(
      builder.createCall("BNTrainingUpdateGrad", {match["dy"], match["x"], match["mean"], match["variance"]},
                         makeTupleType({perChannelType, perChannelType}), epsilon));
  const NodeId dx = builder.createCall(
      "BNTrainingReduceGrad",
      {match["dy"], match["x"], results[0], results[1], match["scale"], match["mean"], match["variance"]},
      inferHostType(rewriter, match["x"]), epsilon);
  // From release 2.0 the scale is read without a Load, so only this Depend orders the read before the scale's update.
  if (match.getNode("scale").isParameter()) results[0] = builder.createDepend(results[0], dx);
  rewriter.replaceAllUsesWith(match.getRoot(), builder.createTuple({dx, results[0], results[1]}));
}

void replaceWithBnInfer(Match& match, Rewriter& rewriter) {
  const NodeId inference =
      NodeBuilder(rewriter, match["norm"])
          .createCall("BNInfer", {match["x"], match["scale"], match["offset"], match["mean"], match["variance"]},
                      inferHostType(rewriter, match.getRoot()),
                      copyAttributesByName(match.getNode("norm"), "is_training epsilon"));
  rewriter.replaceAllUsesWith(match.getRoot(), inference);
  rewriter.replaceAllUsesWith(match["norm"], inference);  // Its remaining uses are control dependencies.
}

void splitLayerNormGradient(Match& match, Rewriter& rewriter) {
  NodeBuilder builder(rewriter, match.getRoot());
  std::vector inputs{match["x"], match["dy"], match["variance"], match["mean"], match["gamma"]};
  const NodeId dx = builder.createCall("LayerNormXBackprop", inputs, inferHostType(rewriter, match["x"]));
  inputs.pop_back();
  const TypePtr gammaType = inferHostType(rewriter, match["gamma"]);
  const std::vector<NodeId> weightGradients = builder.unpackTuple(
      builder.createCall("LayerNormBetaGammaBackprop", inputs, makeTupleType({gammaType, gammaType}),
                         {{"shape_gamma", makeIntegerSequence(inferHostShape(rewriter, match["gamma"]))}}));
  rewriter.replaceAllUsesWith(match.getRoot(), builder.createTuple({dx, weightGradients[0], weightGradients[1]}));
}

}  // namespace

PassList makeNormalizationPasses() {
  const Constraint trainingConstraint = requireFlag("norm", "is_training");
  return {
      makePass(
          "BatchNormGradUnifyMindIR", "bn_grad_unify_mindir",
          makeMessage("Removes the reserve operand of BatchNormGrad, and gives it the five results of its kernel."),
          makeRule(matchBatchNormGradient({matchAny("reserve"), matchVariadic()}), {}, removeReserveOperand)),
      makePass(
          "BnSplit", "bn_split", makeMessage("Splits a training BatchNorm into BNTrainingReduce and BNTrainingUpdate."),
          makeRule(matchBatchNorm(), {{"G2", trainingConstraint}, {"G3", requireRank({"x", 1}, 2, kMaxBatchNormRank)}},
                   splitBatchNorm)),
      makePass(
          "BnGradSplit", "bn_grad_split",
          makeMessage("Splits the gradient of a training BatchNorm into the weight gradients and the input gradient."),
          makeRule(matchBatchNormGradient({}), {{"G2", trainingConstraint}}, splitBatchNormGradient)),
      makePass("BatchNorm2BNInfer", "batchnorm_to_bninfer",
               makeMessage("Replaces an inference BatchNorm with BNInfer."),
               makeRule(matchTupleGetItem(matchBatchNorm(), 0),
                        {{"G2", requireFlag(makeNamedBinding("norm"), "is_training", false)},
                         {"G3", requireSingleDataUse(makeNamedBinding("norm"))}},
                        replaceWithBnInfer)),
      makePass("LayerNormGradSplit", "layer_norm_grad_split",
               makeMessage("Splits the gradient of a LayerNorm into the input gradient and the weight gradients."),
               makeRule(matchCall("LayerNormGrad", {matchAny("x"), matchAny("dy"), matchAny("variance"),
                                                    matchAny("mean"), matchAny("gamma")}),
                        {}, splitLayerNormGradient)),
  };
}

}  // namespace passlens
