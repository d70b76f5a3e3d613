// Rewrites a convolution with one group per channel to the depthwise kernels, which take a transposed filter.
#include "passes/ascend_v1/passes.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

/// Requires that `group` is above 1 and equals the channel count of `firstBinding` and `secondBinding`, the feature
/// maps on both sides of the convolution.
Constraint requireDepthwise(const char* firstBinding, const char* secondBinding) {
  return {makeMessage("group is above 1 and equals the input and output channel counts"),
          [=](Match& match) -> MatchResult {
            const int64_t groupCount = findIntegerAttribute(match.getNode("conv"), "group").value_or(1);
            const Shape firstShape = inferHostShape(match.getGraph(), match[firstBinding]);
            const Shape secondShape = inferHostShape(match.getGraph(), match[secondBinding]);
            if (groupCount > 1 && firstShape.size() == 4 && secondShape.size() == 4 && firstShape[1] == groupCount &&
                secondShape[1] == groupCount)
              return {};
            return failMatch("group is %1, and the shapes are %2 and %3", groupCount, formatShape(firstShape),
                             formatShape(secondShape));
          }};
}

std::vector<Attribute> makeDepthwiseAttributes(const Node& conv) {
  std::vector<int64_t> stride = findIntegerListAttribute(conv, "stride").value_or(std::vector<int64_t>());
  if (stride.size() < 4) stride.insert(stride.begin(), 4 - stride.size(), 1);
  return mergeAttributes(
      copyAttributesByName(conv, "kernel_size dilation format pad_list pad_mode"),
      {{"stride", makeIntegerSequence(stride)}, {"mode", {int64_t{3}}}, {"channel_multiplier", {int64_t{1}}}});
}

TypePtr makeTransposedFilterType(const Rewriter& graph, NodeId filter) {
  Shape shape = inferHostShape(graph, filter);
  std::swap(shape[0], shape[1]);
  return makeTensorType(inferHostType(graph, filter)->dtype, std::move(shape));
}

NodeId createFilterTranspose(Rewriter& rewriter, NodeId conv, NodeId filter) {
  NodeBuilder builder(rewriter, conv);
  return builder.createCall("Transpose", {filter, builder.createIntTuple({1, 0, 2, 3})},
                            makeTransposedFilterType(rewriter, filter));
}

void rewriteConvolution(Match& match, Rewriter& rewriter) {
  const Node& conv = match.getNode("conv");
  NodeBuilder(rewriter, match.getRoot())
      .replaceWithCall("DepthwiseConv2dNative",
                       {match["x"], createFilterTranspose(rewriter, match.getRoot(), match["filter"])}, conv.type,
                       mergeAttributes(makeDepthwiseAttributes(conv), {{"offset_a", {int64_t{0}}}}));
}

void rewriteInputGradient(Match& match, Rewriter& rewriter) {
  const Node& conv = match.getNode("conv");
  NodeBuilder(rewriter, match.getRoot())
      .replaceWithCall("DepthwiseConv2dNativeBackpropInput",
                       {match["size"], createFilterTranspose(rewriter, match.getRoot(), match["filter"]), match["dy"]},
                       conv.type, makeDepthwiseAttributes(conv));
}

void rewriteFilterGradient(Match& match, Rewriter& rewriter) {
  NodeBuilder builder(rewriter, match.getRoot());
  const TypePtr type = makeTransposedFilterType(rewriter, match.getRoot());
  const NodeId gradient = builder.createCall("DepthwiseConv2dNativeBackpropFilter",
                                             {match["x"], builder.createIntTuple(*type->shape), match["dy"]}, type,
                                             makeDepthwiseAttributes(match.getNode("conv")));
  rewriter.replaceAllUsesWith(match.getRoot(), createFilterTranspose(rewriter, match.getRoot(), gradient));
}

}  // namespace

PassList makeDepthwisePasses() {
  return {
      makePass("Conv2DUnifyMindIR", "conv2d_unify_mindir",
               makeMessage("Replaces a depthwise Conv2D with DepthwiseConv2dNative."),
               makeRule(matchCall("Conv2D", {matchAny("x"), matchAny("filter")}).bindTo("conv"),
                        {{"G2", requireDepthwise("x", "conv")}, {"G3", requireRank(makeNamedBinding("filter"), 4, 4)}},
                        rewriteConvolution)),
      makePass(
          "Conv2DBackpropInputUnifyMindIR", "conv2d_backprop_input_unify_mindir",
          makeMessage("Replaces the input gradient of a depthwise convolution with the depthwise kernel."),
          makeRule(
              matchCall("Conv2DBackpropInput", {matchAny("dy"), matchAny("filter"), matchAny("size")}).bindTo("conv"),
              {{"G2", requireDepthwise("dy", "conv")}, {"G3", requireRank(makeNamedBinding("filter"), 4, 4)}},
              rewriteInputGradient)),
      makePass(
          "Conv2DBackpropFilterUnifyMindIR", "conv2d_backprop_filter_unify_mindir",
          makeMessage("Replaces the filter gradient of a depthwise convolution with the depthwise kernel."),
          makeRule(matchCall("Conv2DBackpropFilter", {matchAny("dy"), matchAny("x"), matchAny("size")}).bindTo("conv"),
                   {{"G2", requireDepthwise("dy", "x")}, {"G3", requireRank("conv", 4, 4)}}, rewriteFilterGradient)),
  };
}

}  // namespace passlens
