// A matched chain of convolutions, and the two branches that MultiConvSplitPass builds from it.
#pragma once

#include "core/rewrite/rule.h"
#include "passes/lite/conv_split_plan.h"

namespace passlens {

struct SplitStrategy {
  SplitRates rates{1, 1};
  bool splitsBatch = false;         ///< True for N mode, false for H mode.
  bool replaysLite = false;         ///< Uses Lite's arithmetic, including its bugs.
  bool litePlansWithWidth = false;  ///< For ONNX and Caffe models, Lite plans with the width but splits the height.
};

class ConvChain {
 public:
  /// `convolutions` is ordered from head to tail.
  ConvChain(const Rewriter& graph, std::vector<NodeId> convolutions, const SplitStrategy& strategy);

  [[nodiscard]] const std::vector<NodeId>& getConvolutions() const { return convolutions_; }
  /// Checks that the attributes and output shape of every convolution are known. The methods below require this check
  /// to succeed.
  [[nodiscard]] MatchResult checkAttributesAndShapesKnown() const;
  [[nodiscard]] bool hasInputShape() const { return inputShape_.size() == 4; }
  [[nodiscard]] PadMode getPadMode(size_t index) const { return parameters_[index].padMode; }

  /// Returns the input size along the axis that the plan is computed for.
  [[nodiscard]] int64_t getPlannedInputSize() const;
  /// Returns the output size along the spatial axis that the plan is computed for.
  [[nodiscard]] int64_t getPlannedOutputSize() const;
  [[nodiscard]] SplitPlan computePlan() const { return computePlanForMode(strategy_.replaysLite); }

  /// Overwrites the `pad_list` of each SAME convolution with the pads that SAME implies.
  void writePads(Rewriter& rewriter) const;
  /// Replaces the tail with two concatenated branches. Adds a remark to `match` if Lite miscompiles this chain.
  void splitChain(Match& match, Rewriter& rewriter) const;

 private:
  [[nodiscard]] size_t getHeightAxis() const { return parameters_.front().getHeightAxis(); }
  [[nodiscard]] size_t getPlannedAxis(bool useLiteArithmetic) const {
    return getHeightAxis() + (useLiteArithmetic && strategy_.litePlansWithWidth ? 1 : 0);
  }
  /// Returns the chain's windows along one axis. `spatialIndex` is 0 for the height and 1 for the width. `sizeAxis` is
  /// the axis of the input shape that provides the size.
  [[nodiscard]] ChainAxis makeChainAxis(size_t spatialIndex, size_t sizeAxis) const;
  [[nodiscard]] SplitPlan computePlanForMode(bool useLiteArithmetic) const;
  /// Returns the height and width windows of each convolution, with the pads of branch `branchIndex`.
  [[nodiscard]] std::vector<std::array<Window, 2>> computeBranchWindows(size_t branchIndex,
                                                                        bool useLiteArithmetic) const;
  [[nodiscard]] MatchResult checkLiteSplitIsCorrect() const;
  NodeId createBranch(Rewriter& rewriter, size_t branchIndex, NodeId slice) const;

  const Rewriter* graph_;
  std::vector<NodeId> convolutions_;
  SplitStrategy strategy_;
  std::vector<ConvolutionAttributes> parameters_;
  Shape inputShape_;
  Shape outputShape_;
};

}  // namespace passlens
