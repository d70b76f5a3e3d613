#include "passes/lite/conv_chain.h"

#include <algorithm>

#include "core/ir/device_format.h"

namespace passlens {
namespace {

/// Returns the shape of `node`, or an empty shape unless it is a rank-4 tensor with known dimensions.
Shape getStaticRank4Shape(const Node& node) {
  const Shape shape = node.type ? node.type->shape.value_or(Shape()) : Shape();
  return shape.size() == 4 && std::ranges::min(shape) > 0 ? shape : Shape();
}

Value makePadList(const std::array<Window, 2>& windows) {
  return makeIntegerSequence({windows[0].padBefore, windows[0].padAfter, windows[1].padBefore, windows[1].padAfter});
}

/// Returns `prototype` with the device shape that corresponds to `hostShape`.
DeviceType resizeDeviceType(const DeviceType& prototype, const Shape& hostShape) {
  return {prototype.dtype, prototype.format, computeDeviceShape(prototype.format, hostShape).value_or(hostShape)};
}

bool hasKernelPorts(const Node& node) {
  return node.kernel && !node.kernel->inputs.empty() && !node.kernel->outputs.empty();
}

}  // namespace

ConvChain::ConvChain(const Rewriter& graph, std::vector<NodeId> convolutions, const SplitStrategy& strategy)
    : graph_(&graph),
      convolutions_(std::move(convolutions)),
      strategy_(strategy),
      inputShape_(getStaticRank4Shape(graph[graph.getInput(convolutions_.front(), 0)])),
      outputShape_(getStaticRank4Shape(graph[convolutions_.back()])) {
  for (const NodeId id : convolutions_) {
    const auto parameters = parseConvolutionAttributes(graph[id]);
    if (!parameters) break;
    parameters_.push_back(*parameters);
  }
}

MatchResult ConvChain::checkAttributesAndShapesKnown() const {
  if (parameters_.size() < convolutions_.size())
    return failMatch("%1 has a missing or invalid kernel_size, stride or dilation",
                     getDisplayName((*graph_)[convolutions_[parameters_.size()]]));
  for (const NodeId id : convolutions_) {
    if (getStaticRank4Shape((*graph_)[id]).empty())
      return failMatch("the shape of %1 is unknown", getDisplayName((*graph_)[id]));
  }
  return {};
}

int64_t ConvChain::getPlannedInputSize() const {
  return inputShape_[strategy_.splitsBatch ? 0 : getPlannedAxis(strategy_.replaysLite)];
}
int64_t ConvChain::getPlannedOutputSize() const { return outputShape_[getPlannedAxis(strategy_.replaysLite)]; }

ChainAxis ConvChain::makeChainAxis(size_t spatialIndex, size_t sizeAxis) const {
  std::vector<Window> windows;
  windows.reserve(parameters_.size());
  for (const ConvolutionAttributes& parameters : parameters_) windows.push_back(parameters.windows[spatialIndex]);
  return {windows, inputShape_[sizeAxis]};
}

SplitPlan ConvChain::computePlanForMode(bool useLiteArithmetic) const {
  if (strategy_.splitsBatch) return {.ratio = strategy_.rates};
  return (useLiteArithmetic ? computeLiteSplitPlan : computeExactSplitPlan)(
      makeChainAxis(0, getPlannedAxis(useLiteArithmetic)), strategy_.rates);
}

std::vector<std::array<Window, 2>> ConvChain::computeBranchWindows(size_t branchIndex, bool useLiteArithmetic) const {
  std::vector<std::array<Window, 2>> allWindows;
  if (!strategy_.splitsBatch) {
    const ChainAxis heights = makeChainAxis(0, getPlannedAxis(useLiteArithmetic));
    const ChainAxis widths = makeChainAxis(1, getHeightAxis() + 1);
    for (size_t i = 0; i < parameters_.size(); ++i) {
      Window& height = allWindows.emplace_back(std::array{heights.windows[i], widths.windows[i]})[0];
      (branchIndex == 0 ? height.padAfter : height.padBefore) = 0;
    }
    return allWindows;
  }
  // Lite copies `pad_list` unchanged, and its importers leave it zero for a SAME convolution.
  for (size_t i = 0; i < parameters_.size(); ++i) {
    const Shape input = i == 0 ? inputShape_ : getStaticRank4Shape((*graph_)[convolutions_[i - 1]]);
    std::array<Window, 2>& windows = allWindows.emplace_back(parameters_[i].windows);
    for (size_t spatialIndex = 0; spatialIndex < 2 && !useLiteArithmetic && getPadMode(i) == PadMode::Same;
         ++spatialIndex) {
      windows[spatialIndex] = windows[spatialIndex].applySamePadding(input[getHeightAxis() + spatialIndex]);
    }
  }
  return allWindows;
}

MatchResult ConvChain::checkLiteSplitIsCorrect() const {
  const auto hasSamePads = [&](size_t branchIndex) {
    return std::ranges::equal(computeBranchWindows(branchIndex, true), computeBranchWindows(branchIndex, false), {},
                              makePadList, makePadList);
  };
  const SplitPlan litePlan = computePlanForMode(true);
  if (strategy_.splitsBatch) {
    if (litePlan.computeBoundary(inputShape_[0]) == inputShape_[0])
      return failMatch("Lite assigns an empty batch to the second branch.");
    return hasSamePads(0) ? MatchResult()
                          : failMatch("Lite turns SAME into PAD without computing the pads, so the padding is lost.");
  }
  const int64_t height = inputShape_[getHeightAxis()];
  if (std::ranges::min(litePlan.ratio) <= 0) return {};  // Lite does not split this chain.
  // The slices are correct if the second starts at the row implied by the output size of the first.
  const ChainAxis heightChain = makeChainAxis(0, getHeightAxis());
  int64_t producedRowCount = litePlan.computeBoundary(height);
  for (const auto& windows : computeBranchWindows(0, true))
    producedRowCount = windows[0].computeOutputSize(producedRowCount);
  const SplitPlan expectedPlan =
      computeExactSplitPlan(heightChain, {producedRowCount, heightChain.outputSize - producedRowCount});
  const int64_t startRow = litePlan.computeBoundary(height) - litePlan.overlap;
  if (startRow == expectedPlan.ratio[0] - expectedPlan.overlap && hasSamePads(0) && hasSamePads(1)) return {};
  const bool isDilated = std::ranges::any_of(
      heightChain.windows, [](const Window& window) { return window.getEffectiveKernelSize() != window.kernelSize; });
  if (isDilated)
    return failMatch("Lite ignores dilation, so its second branch starts at row %1, not %2.", startRow,
                     expectedPlan.ratio[0] - expectedPlan.overlap);
  return failMatch("Lite plans for %1 rows of the %2, so its second branch starts at row %3, not %4.",
                   litePlan.ratio[0] + litePlan.ratio[1], height, startRow,
                   expectedPlan.ratio[0] - expectedPlan.overlap);
}

void ConvChain::writePads(Rewriter& rewriter) const {
  const ChainAxis heights = makeChainAxis(0, getPlannedAxis(strategy_.replaysLite));
  const ChainAxis widths = makeChainAxis(1, getHeightAxis() + 1);
  for (size_t i = 0; i < parameters_.size(); ++i) {
    const Value pads = makePadList({heights.windows[i], widths.windows[i]});
    if (getPadMode(i) == PadMode::Same && pads != makePadList(parameters_[i].windows))
      rewriter.setAttribute(convolutions_[i], "pad_list", pads);
  }
}

NodeId ConvChain::createBranch(Rewriter& rewriter, size_t branchIndex, NodeId slice) const {
  const auto windows = computeBranchWindows(branchIndex, strategy_.replaysLite);
  NodeId previous = slice;
  for (size_t i = 0; i < convolutions_.size(); ++i) {
    const Node& original = rewriter[convolutions_[i]];
    const Shape input = rewriter[previous].type->shape.value_or(inputShape_);
    Shape output = getStaticRank4Shape(original);
    output[0] = input[0];
    for (size_t spatialIndex = 0; spatialIndex < 2; ++spatialIndex) {
      output[getHeightAxis() + spatialIndex] =
          std::max<int64_t>(0, windows[i][spatialIndex].computeOutputSize(input[getHeightAxis() + spatialIndex]));
    }
    NewCall copy{.op = original.op,
                 .type = makeTensorType(original.type->dtype, output),
                 .attributes = mergeAttributes(copyAttributes(original), {{"pad_list", makePadList(windows[i])}}),
                 .nodeAttributes = {{"device_type", {static_cast<int64_t>(branchIndex)}}},
                 .name = original.name.empty() ? "" : original.name + "__parallel" + std::to_string(branchIndex + 1)};
    for (const Operand& operand : original.getInputs())
      copy.inputs.push_back(copy.inputs.empty() ? previous : operand.node);
    if (getPadMode(i) == PadMode::Same) {
      copy.attributes = mergeAttributes(
          std::move(copy.attributes), {{"pad_mode", encodePadMode(*original.findAttribute("pad_mode"), PadMode::Pad)}});
      if (original.findAttribute("pad") != nullptr)
        copy.attributes = mergeAttributes(std::move(copy.attributes), {{"pad", makePadList(windows[i])}});
    }
    if (hasKernelPorts(original)) {
      KernelSignature& kernel = copy.kernel.emplace(*original.kernel);
      kernel.inputs[0] = resizeDeviceType(kernel.inputs[0], input);
      kernel.outputs[0] = resizeDeviceType(kernel.outputs[0], output);
    }
    previous = rewriter.createCall(std::move(copy), convolutions_[i]);
  }
  return previous;
}

void ConvChain::splitChain(Match& match, Rewriter& rewriter) const {
  if (const MatchResult liteResult = checkLiteSplitIsCorrect(); !liteResult)
    match.addRemark(strategy_.replaysLite ? Remark::Kind::Miscompile : Remark::Kind::AvoidedMiscompile,
                    liteResult.error());
  const NodeId tail = convolutions_.back();
  const Node& head = rewriter[convolutions_.front()];
  const NodeId source = head.operands[0].node;
  const auto makeNodeName = [&](const std::string& suffix) {
    return rewriter[tail].name.empty() ? "" : rewriter[tail].name + suffix;
  };
  const size_t splitAxis = strategy_.splitsBatch ? 0 : getHeightAxis();
  const SplitPlan splitPlan = computePlan();
  std::array shapes{inputShape_, inputShape_};
  shapes[0][splitAxis] = splitPlan.computeBoundary(inputShape_[splitAxis]);
  shapes[1][splitAxis] = inputShape_[splitAxis] - shapes[0][splitAxis] + splitPlan.overlap;
  const std::vector types{makeTensorType(rewriter[source].type->dtype, shapes[0]),
                          makeTensorType(rewriter[source].type->dtype, shapes[1])};

  NewCall splitCall{.op = "SplitWithOverlap",
                    .inputs = {source},
                    .type = makeTupleType(types),
                    .attributes = {{"split_dim", {static_cast<int64_t>(splitAxis)}},
                                   {"number_split", {int64_t{2}}},
                                   {"ratio", makeIntegerSequence({splitPlan.ratio[0], splitPlan.ratio[1]})},
                                   {"extend_top", makeIntegerSequence({0, splitPlan.overlap})},
                                   {"extend_bottom", makeIntegerSequence({0, 0})}},
                    .name = makeNodeName("_Split")};
  if (hasKernelPorts(head)) {
    const DeviceType& inputType = head.kernel->inputs[0];
    splitCall.kernel =
        KernelSignature{{inputType}, {resizeDeviceType(inputType, shapes[0]), resizeDeviceType(inputType, shapes[1])}};
  }
  const NodeId splitNode = rewriter.createCall(std::move(splitCall), tail);

  NewCall concatCall{
      .op = "Concat", .attributes = {{"axis", {static_cast<int64_t>(splitAxis)}}}, .name = makeNodeName("_Concat")};
  Shape concatShape;
  KernelSignature kernel;
  for (size_t branchIndex = 0; branchIndex < 2; ++branchIndex) {
    const NodeId index = rewriter.createConstant({static_cast<int64_t>(branchIndex)}, makeScalarType(DType::Int32));
    const NodeId slice =
        rewriter.createCall({.op = "TupleGetItem",
                             .inputs = {splitNode, index},
                             .type = types[branchIndex],
                             .name = makeNodeName("_Split_TupleGetItem_" + std::to_string(branchIndex + 1))},
                            tail);
    const Node& branchTail = rewriter[concatCall.inputs.emplace_back(createBranch(rewriter, branchIndex, slice))];
    const int64_t previousSize = concatShape.empty() ? 0 : concatShape[splitAxis];
    concatShape = branchTail.type->shape.value_or(outputShape_);
    concatShape[splitAxis] += previousSize;
    if (hasKernelPorts(branchTail)) kernel.inputs.push_back(branchTail.kernel->outputs[0]);
  }
  concatCall.type = makeTensorType(rewriter[tail].type->dtype, concatShape);
  if (!kernel.inputs.empty())
    concatCall.kernel = KernelSignature{kernel.inputs, {resizeDeviceType(kernel.inputs[0], concatShape)}};
  rewriter.replaceAllUsesWith(tail, rewriter.createCall(std::move(concatCall), tail));
}

}  // namespace passlens
