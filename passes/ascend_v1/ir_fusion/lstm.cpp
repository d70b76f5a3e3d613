// Rewrites an LSTM layer and its gradient into operators that the device has kernels for.
#include <algorithm>

#include "core/support/strings.h"
#include "passes/ascend_v1/passes.h"
#include "passes/framework/device_types.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

constexpr const char* kCellGradientOperator = "BasicLSTMCellCStateGradV2";

NodePattern matchLayer(const char* op, std::string_view inputNames) {
  std::vector<NodePattern> inputs;
  for (const std::string_view name : splitString(inputNames, ' ')) inputs.push_back(matchAny(std::string(name)));
  return matchCall(op, std::move(inputs)).bindTo("layer");
}

void addSequenceLengthPlaceholder(Match& match, Rewriter& rewriter) {
  const NodeId noneConstant = rewriter.createConstant(
      {}, std::make_shared<const Type>(Type{Type::Kind::Other, DType::fromName("kMetaTypeNone")}));
  rewriter.setInputs(match.getRoot(), {match["x"], match["w"], match["b"], noneConstant, match["h0"], match["c0"]});
}

/// Unrolls a DynamicRNNGrad over its time steps. The dtypes are hard-coded as in MindSpore, which ignores the dtypes of
/// the operands.
class LstmGradientUnroller {
 public:
  LstmGradientUnroller(const Match& match, Rewriter& rewriter)
      : match_(&match),
        rewriter_(&rewriter),
        builder_(rewriter, match.getRoot()),
        timeStepCount_(inferHostShape(rewriter, match["x"])[0]),
        batchSize_(inferHostShape(rewriter, match["x"])[1]),
        inputSize_(inferHostShape(rewriter, match["x"])[2]),
        hiddenSize_(inferHostShape(rewriter, match["h"])[2]) {}

  void unrollGradient() {
    NodeId dh = getOperand("dh");
    NodeId dc = getOperand("dc");
    std::vector<NodeId> previousCellStates = splitByTimeStep("c");
    previousCellStates.insert(previousCellStates.begin(),
                              reshapeToTimeStep(getOperand("c0"), DType::Float32, hiddenSize_));
    const std::array savedTensors{splitByTimeStep("dy"), splitByTimeStep("i"), splitByTimeStep("j"),
                                  splitByTimeStep("f"),  splitByTimeStep("o"), splitByTimeStep("tanh")};
    std::vector<NodeId> gates(static_cast<size_t>(timeStepCount_));
    std::vector<NodeId> dx(gates.size());
    for (size_t t = gates.size(); t-- > 0;) {
      const std::vector<NodeId> cell = builder_.unpackTuple(
          builder_.createCall(kCellGradientOperator,
                              {previousCellStates[t], savedTensors[0][t], dh, dc, savedTensors[1][t],
                               savedTensors[2][t], savedTensors[3][t], savedTensors[4][t], savedTensors[5][t]},
                              makeTupleType({makeTensorType(DType::Float16, {batchSize_, 4 * hiddenSize_}),
                                             makeTensorType(DType::Float32, {batchSize_, hiddenSize_})}),
                              {{"forget_bias", {1.0}}, {"activation", {"Tanh"}}}));
      const NodeId combinedGradient =
          builder_.createCall("MatMul", {cell[0], getOperand("w")},
                              makeTensorType(DType::Float32, {1, batchSize_, inputSize_ + hiddenSize_}),
                              {{"transpose_x1", {false}}, {"transpose_x2", {true}}});
      const std::vector<NodeId> gradients =
          builder_.createSplit(combinedGradient, 2, {inputSize_, hiddenSize_}, DType::Float32);
      gates[t] = reshapeToTimeStep(cell[0], DType::Float16, 4 * hiddenSize_);
      dx[t] = gradients[0];
      dh = gradients[1];
      dc = cell[1];
    }
    const NodeId allGates =
        createConcat(gates, 0, makeTensorType(DType::Float16, {timeStepCount_, batchSize_, 4 * hiddenSize_}));
    const NodeId ones = builder_.createTensorConstant(DType::Float32, {timeStepCount_, 1, batchSize_}, {{1.0}});
    const NodeId dw =
        createSumOfProducts(createCellInputs(), true, allGates, {DType::Float32, inputSize_ + hiddenSize_}, 0);
    const NodeId db = createSumOfProducts(ones, false, allGates, {DType::Float16, 1}, 1);
    rewriter_->replaceAllUsesWith(
        match_->getRoot(),
        builder_.createTuple(
            {dw, db, createConcat(dx, 0, makeTensorType(DType::Float32, {timeStepCount_, batchSize_, inputSize_})), dh,
             dc}));
  }

 private:
  [[nodiscard]] NodeId getOperand(const char* name) const { return (*match_)[name]; }

  std::vector<NodeId> splitByTimeStep(const char* name) {
    return builder_.createSplit(getOperand(name), 0, std::vector<int64_t>(static_cast<size_t>(timeStepCount_), 1),
                                DType::Float32);
  }

  NodeId reshapeToTimeStep(NodeId matrix, const DType& dtype, int64_t columnCount) {
    return builder_.createCall("Reshape", {matrix}, makeTensorType(dtype, {1, batchSize_, columnCount}));
  }

  NodeId createConcat(const std::vector<NodeId>& inputs, int64_t axis, TypePtr type) {
    return builder_.createCall("Concat", inputs, std::move(type),
                               {{"axis", {axis}},
                                {"n", {std::ssize(inputs)}},
                                {"dyn_input_sizes", makeIntegerSequence({std::ssize(inputs)})}});
  }

  /// Creates the tensor that the weight multiplied at each time step: the input concatenated with the previous hidden
  /// state.
  NodeId createCellInputs() {
    const DType dtype = inferHostType(*rewriter_, getOperand("h"))->dtype;
    NodeId states = reshapeToTimeStep(getOperand("h0"), dtype, hiddenSize_);
    if (timeStepCount_ > 1) {
      states = createConcat({states, builder_.createSplit(getOperand("h"), 0, {timeStepCount_ - 1, 1}, dtype)[0]}, 0,
                            makeTensorType(dtype, {timeStepCount_, batchSize_, hiddenSize_}));
    }
    return createConcat({getOperand("x"), states}, 2,
                        makeTensorType(dtype, {timeStepCount_, batchSize_, inputSize_ + hiddenSize_}));
  }

  /// Creates the sum over all time steps of `left` times `gates`. `productSpec` is the dtype and row count of each time
  /// step's product, and `resultIndex` selects the result of the original node that the sum computes.
  NodeId createSumOfProducts(NodeId left, bool transposeLeft, NodeId gates,
                             const std::pair<DType, int64_t>& productSpec, size_t resultIndex) {
    const NodeId products =
        builder_.createCall("BatchMatMul", {left, gates},
                            makeTensorType(productSpec.first, {timeStepCount_, productSpec.second, 4 * hiddenSize_}),
                            {{"transpose_x1", {transposeLeft}}, {"transpose_x2", {false}}});
    return builder_.createCall("ReduceSum", {products},
                               inferHostType(*rewriter_, OutputRef{match_->getRoot(), resultIndex}),
                               {{"axis", makeIntegerSequence({0})}, {"keep_dims", {false}}});
  }

  const Match* match_;
  Rewriter* rewriter_;
  NodeBuilder builder_;
  int64_t timeStepCount_;
  int64_t batchSize_;
  int64_t inputSize_;
  int64_t hiddenSize_;
};

MatchResult checkInputIsCellGradient(Match& match) {
  const Node& producer = match.getGraph()[findProducer(match.getGraph(), match["gates"]).node];
  if (producer.op != kCellGradientOperator) return failMatch("the MatMul reads %1", getDisplayName(producer));
  return match.getNode("split").kernel ? MatchResult() : failMatch("no kernel is selected for the node");
}

void assignFractalNzFormat(Match& match, Rewriter& rewriter) {
  const auto makeFractalNzType = [&](NodeId value, DType dtype) {
    return makeDeviceType(*inferHostType(rewriter, value), std::move(dtype), Format::FractalNz);
  };
  // MindSpore omits the bit width of the dtype, so InsertCast adds a Cast that MergeCastToOp removes again.
  rewriter.setKernel(match["product"], {{makeFractalNzType(match["gates"], DType::Float16),
                                         makeFractalNzType(match["w"], DType::Float16)},
                                        {makeFractalNzType(match["product"], DType::fromName("Float"))}});
  KernelSignature split = *match.getNode("split").kernel;
  setKernelFormats(rewriter, match.getRoot(), split, Format::FractalNz);
  rewriter.setKernel(match.getRoot(), std::move(split));
}

}  // namespace

PassList makeLstmPasses() {
  Pass reformat =
      makePass("DynamicRNNGradReformat", "dynamic_rnn_grad_reformat",
               makeMessage("Keeps each time step of an unrolled LSTM gradient in FRACTAL_NZ."),
               makeRule(matchCall("SplitV", {matchCall("MatMul", {matchAny("gates"), matchAny("w")}).bindTo("product")})
                            .bindTo("split"),
                        {{"G2", {makeMessage("the MatMul reads the gradient of a cell"), checkInputIsCellGradient}}},
                        assignFractalNzFormat));
  reformat.needsDeviceFormats = true;
  return {
      makePass("InsertPlaceholderForDynamicRNN", "add_placeholder_for_dynamic_rnn",
               makeMessage("Adds a None placeholder for the missing sequence lengths of DynamicRNN."),
               makeRule(matchLayer("DynamicRNN", "x w b h0 c0"), {}, addSequenceLengthPlaceholder)),
      makePass(
          "DynamicRnnGradFissionV2", "dynamic_rnn_grad_fission_v2",
          makeMessage("Unrolls the gradient of an LSTM layer into a cell, a MatMul and a split for each time step."),
          makeRule(matchLayer("DynamicRNNGrad", "x w b y h0 c0 h c dy dh dc i j f o tanh"),
                   {{"G2", requireStaticShape("layer")},
                    {"G3", requireRank(makeNamedBinding("x"), 3, 3)},
                    {"G4", requireRank(makeNamedBinding("h"), 3, 3)}},
                   [](Match& match, Rewriter& rewriter) { LstmGradientUnroller(match, rewriter).unrollGradient(); })),
      std::move(reformat)};
}

}  // namespace passlens
