// Rewrites a sparse cross-entropy and its gradient to the dense kernel, the only one that the device has.
#include "passes/ascend_v1/passes.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

NodePattern matchSparseCrossEntropy(const char* name) {
  return matchCall("SparseSoftmaxCrossEntropyWithLogits", {matchAny("logits"), matchAny("labels")}).bindTo(name);
}

NodePattern matchGradientAfterLoss() {
  return matchCall("Depend", {matchSparseCrossEntropy("gradient"), matchSparseCrossEntropy("loss")});
}

class DenseCrossEntropyBuilder {
 public:
  /// Creates the dense kernel, and replaces the node bound as `loss` in `match` with the mean of its loss output.
  DenseCrossEntropyBuilder(const Match& match, Rewriter& rewriter)
      : builder_(rewriter, match["loss"]),
        logitsType_(inferHostType(rewriter, match["logits"])),
        rowCount_((*logitsType_->shape)[0]) {
    const NodeId labels = builder_.createCall("OneHot",
                                              {match["labels"], builder_.createIntConstant((*logitsType_->shape)[1]),
                                               createFilledTensor({}, 1), createFilledTensor({}, 0)},
                                              logitsType_);
    lossAndGradient_ = builder_.createCall("SoftmaxCrossEntropyWithLogits", {match["logits"], labels},
                                           makeTupleType({makeTypeWithShape({rowCount_}), logitsType_}));
    builder_.replaceWithCall("ReduceMean",
                             {builder_.createTupleGetItem(lossAndGradient_, 0), builder_.createIntTuple({0})},
                             makeTypeWithShape({}));
  }

  NodeId createGradient() {
    return multiplyGradient(createFilledTensor({rowCount_, 1}, 1 / static_cast<double>(rowCount_)));
  }

  NodeId createScaledGradient(NodeId scale) {
    const NodeId tiledScale =
        builder_.createCall("Tile", {scale, builder_.createIntTuple({rowCount_})}, makeTypeWithShape({rowCount_}));
    const NodeId scalePerRow =
        builder_.createCall("RealDiv", {tiledScale, createFilledTensor({}, static_cast<double>(rowCount_))},
                            makeTypeWithShape({rowCount_}));
    return multiplyGradient(builder_.createCall("ExpandDims", {scalePerRow, builder_.createIntConstant(-1)},
                                                makeTypeWithShape({rowCount_, 1})));
  }

 private:
  [[nodiscard]] TypePtr makeTypeWithShape(Shape shape) const {
    return makeTensorType(logitsType_->dtype, std::move(shape));
  }
  NodeId createFilledTensor(Shape shape, double value) {
    return builder_.createTensorConstant(logitsType_->dtype, std::move(shape), {{value}});
  }
  NodeId multiplyGradient(NodeId factor) {
    return builder_.createCall("Mul", {builder_.createTupleGetItem(lossAndGradient_, 1), factor}, logitsType_);
  }

  NodeBuilder builder_;
  TypePtr logitsType_;
  int64_t rowCount_;
  NodeId lossAndGradient_;
};

/// Returns the guards `G2` to `G4` on the node bound as `loss`, followed by `gradientGuards`.
std::vector<Guard> makeLossGuards(const std::vector<Guard>& gradientGuards = {}) {
  std::vector<Guard> guards{{"G2", requireFlag(makeNamedBinding("loss"), "is_grad", false)},
                            {"G3", requireRank(makeNamedBinding("logits"), 2, 2)},
                            {"G4", requireStaticShape(makeNamedBinding("loss"))}};
  guards.append_range(gradientGuards);
  return guards;
}

}  // namespace

PassList makeCrossEntropyPasses() {
  const Guard gradientGuard{"G5", requireFlag(makeNamedBinding("gradient"), "is_grad")};
  return {
      makePass("GradSparseSoftmaxCrossEntropyWithLogitsUnifyMindIR",
               "grad_sparse_softmax_cross_entropy_with_logits_unify_mindir",
               makeMessage("Computes a sparse cross-entropy and its scaled gradient with one dense kernel."),
               makeRule(matchCall("Mul", {matchGradientAfterLoss(), matchAny("scale")}),
                        makeLossGuards({gradientGuard, {"G6", requireSingleElement(makeNamedBinding("scale"))}}),
                        [](Match& match, Rewriter& rewriter) {
                          DenseCrossEntropyBuilder denseBuilder(match, rewriter);
                          rewriter.replaceAllUsesWith(match.getRoot(), denseBuilder.createScaledGradient(
                                                                           rewriter.getInput(match.getRoot(), 1)));
                        })),
      makePass("GradSparseSoftmaxCrossEntropyWithLogitsUnifyMindIRV2",
               "grad_sparse_softmax_cross_entropy_with_logits_unify_mindir_v2",
               makeMessage("Computes a sparse cross-entropy and its gradient with one dense kernel."),
               makeRule(matchGradientAfterLoss(), makeLossGuards({gradientGuard}),
                        [](Match& match, Rewriter& rewriter) {
                          rewriter.replaceAllUsesWith(match.getRoot(),
                                                      DenseCrossEntropyBuilder(match, rewriter).createGradient());
                        })),
      makePass("SparseSoftmaxCrossEntropyWithLogitsUnifyMindIR",
               "sparse_softmax_cross_entropy_with_logits_unify_mindir",
               makeMessage("Computes a sparse cross-entropy that has no gradient with the dense kernel."),
               makeRule(matchSparseCrossEntropy("loss"), makeLossGuards(),
                        [](Match& match, Rewriter& rewriter) { DenseCrossEntropyBuilder(match, rewriter); })),
  };
}

}  // namespace passlens
