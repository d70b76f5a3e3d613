// Splits an operator that exceeds a kernel's input or output limit into a tree of operators.
#include <algorithm>
#include <numeric>

#include "passes/ascend_v1/passes.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

constexpr int64_t kMaxPortCount = 63;

MatchResult checkExceedsPortLimit(size_t portCount) {
  return std::cmp_greater(portCount, kMaxPortCount)
             ? MatchResult()
             : failMatch("expected more than %1 ports, got %2", kMaxPortCount, portCount);
}

size_t getNormalizedAxis(const Node& node, const Shape& shape) {
  const int64_t axis = findIntegerAttribute(node, "axis").value_or(0);
  return static_cast<size_t>(std::clamp<int64_t>(axis < 0 ? axis + std::ssize(shape) : axis, 0, std::ssize(shape) - 1));
}

/// Creates an AddN or Concat like `prototype` on `inputs`, a subset of the original inputs.
NodeId createPartialCall(Rewriter& rewriter, NodeId prototype, std::span<const NodeId> inputs) {
  const Node& original = rewriter[prototype];
  Shape shape = inferHostShape(rewriter, prototype);
  if (original.op == "Concat" && !shape.empty()) {
    const size_t axis = getNormalizedAxis(original, shape);
    shape[axis] = std::transform_reduce(inputs.begin(), inputs.end(), int64_t{0}, std::plus(), [&](NodeId input) {
      const Shape inputShape = inferHostShape(rewriter, input);
      return axis < inputShape.size() ? inputShape[axis] : 0;
    });
  }
  return NodeBuilder(rewriter, prototype)
      .createCall(original.op, {inputs.begin(), inputs.end()},
                  makeTensorType(inferHostType(rewriter, prototype)->dtype, std::move(shape)),
                  mergeAttributes(
                      copyAttributesByName(original, "axis"),
                      {{"n", {std::ssize(inputs)}}, {"dyn_input_sizes", makeIntegerSequence({std::ssize(inputs)})}}));
}

void combineInputsInChunks(Match& match, Rewriter& rewriter) {
  std::vector<NodeId> inputs = match.getBoundNodes("inputs");
  while (std::ssize(inputs) > kMaxPortCount) {
    std::vector<NodeId> nextInputs;
    std::span<const NodeId> remainingInputs = inputs;
    for (; std::ssize(remainingInputs) >= kMaxPortCount; remainingInputs = remainingInputs.subspan(kMaxPortCount))
      nextInputs.push_back(createPartialCall(rewriter, match.getRoot(), remainingInputs.first(kMaxPortCount)));
    nextInputs.insert(nextInputs.end(), remainingInputs.begin(), remainingInputs.end());
    inputs = std::move(nextInputs);
  }
  rewriter.replaceAllUsesWith(match.getRoot(), createPartialCall(rewriter, match.getRoot(), inputs));
}

Rule makeInputFissionRule(const char* op) {
  const auto checkPortCount = [](Match& match) { return checkExceedsPortLimit(match.getBoundNodes("inputs").size()); };
  return makeRule(
      matchCall(op, {matchVariadic("inputs")}).bindTo("whole"),
      {{"G2", {makeMessage("the node has more than 63 inputs"), checkPortCount}}, {"G3", requireStaticShape("whole")}},
      combineInputsInChunks);
}

void splitOutputsInChunks(Match& match, Rewriter& rewriter) {
  const Shape inputShape = inferHostShape(rewriter, match["x"]);
  const size_t axis = getNormalizedAxis(match.getNode("split"), inputShape);
  const auto outputCount = std::ssize(match.getNode("split").type->elements);
  const int64_t outputSize = inputShape[axis] / outputCount;
  std::vector<int64_t> chunkSizes;
  for (int64_t remainingCount = outputCount; remainingCount > 0; remainingCount -= kMaxPortCount)
    chunkSizes.push_back(std::min(remainingCount, kMaxPortCount) * outputSize);
  std::vector<NodeId> outputs;
  NodeBuilder builder(rewriter, match.getRoot());
  const auto splitAxis = static_cast<int64_t>(axis);
  const DType dtype = inferHostType(rewriter, match["x"])->dtype;
  for (size_t chunkIndex = 0; const NodeId chunk : builder.createSplit(match["x"], splitAxis, chunkSizes, dtype)) {
    const auto chunkOutputCount = static_cast<size_t>(chunkSizes[chunkIndex++] / std::max<int64_t>(outputSize, 1));
    std::ranges::copy(chunkOutputCount <= 1
                          ? std::vector{chunk}
                          : builder.createSplit(chunk, splitAxis, std::vector(chunkOutputCount, outputSize), dtype),
                      std::back_inserter(outputs));
  }
  rewriter.replaceAllUsesWith(match.getRoot(), builder.createTuple(std::move(outputs)));
}

}  // namespace

PassList makeFissionPasses() {
  const auto checkPortCount = [](Match& match) {
    return checkExceedsPortLimit(inferResultTypes(match.getGraph(), match.getRoot()).size());
  };
  return {makePass("AddnFission", "addn_fission",
                   makeMessage("Splits an AddN with more than 63 inputs, which changes the rounding order."),
                   makeInputFissionRule("AddN")),
          makePass("ConcatFission", "concat_fission", makeMessage("Splits a Concat with more than 63 inputs."),
                   makeInputFissionRule("Concat")),
          makePass("SplitFission", "split_fission", makeMessage("Splits a Split with more than 63 outputs."),
                   makeRule(matchCall("Split", {matchAny("x")}).bindTo("split"),
                            {{"G2", {makeMessage("the node has more than 63 results"), checkPortCount}},
                             {"G3", requireStaticShape("split")},
                             {"G4", requireRank({"x", 1}, 1, 8)}},
                            splitOutputsInChunks))};
}

}  // namespace passlens
