// Replaces a format conversion that has no kernel with two conversions through HWCN.
#include "core/ir/device_format.h"
#include "core/ops/attributes.h"
#include "core/rewrite/constraints.h"
#include "passes/ascend_v1/passes.h"

namespace passlens {
namespace {

MatchResult checkInputIsTensor(Match& match) {
  const Node& input = match.getNode("x");
  if (input.type && input.type->kind == Type::Kind::Tensor && input.type->shape) return {};
  return failMatch("input %1: expected a tensor, got %2", getDisplayName(input),
                   input.type ? formatType(*input.type) : "?");
}

/// Checks that no single kernel implements the conversion of `node`. Uses only the kernel's formats, and ignores
/// `src_format` and `dst_format`.
MatchResult checkNeedsSplit(const Node& node, bool splitsSingleChannel) {
  if (!node.kernel || node.kernel->inputs.empty() || node.kernel->outputs.empty())
    return failMatch("no kernel is selected for the node");
  const Format& from = node.kernel->inputs.front().format;
  const Format& to = node.kernel->outputs.front().format;
  const Shape shape = node.type ? node.type->shape.value_or(Shape()) : Shape();
  const auto isUnsupported = [&](const Format& hostFormat, const Format& blockedFormat) {
    if (blockedFormat == Format::C1HWNCoC0) return hostFormat == Format::Default || hostFormat == Format::NCHW;
    const bool isSingleChannel =
        splitsSingleChannel && blockedFormat == Format::FractalZ && shape.size() == 4 && shape[1] == 1;
    return hostFormat == Format::Default && (blockedFormat == Format::FractalZnLstm || isSingleChannel);
  };
  return isUnsupported(from, to) || isUnsupported(to, from)
             ? MatchResult()
             : failMatch("%1 to %2 is supported directly", from.getName(), to.getName());
}

class TransDataSplitter {
 public:
  TransDataSplitter(const Match& match, Rewriter& rewriter, const PassOptions& options)
      : rewriter_(&rewriter),
        original_(match.getRoot()),
        input_(match["x"]),
        options_(&options),
        hostType_(rewriter[input_].type),
        sourceType_(getOriginalNode().kernel->inputs.front()),
        targetType_(getOriginalNode().kernel->outputs.front()) {
    // MindSpore selects the new kernels by the host dtype, and then overwrites their formats.
    sourceType_.dtype = targetType_.dtype = hostType_->dtype;
    const bool isLstm = sourceType_.format == Format::FractalZnLstm || targetType_.format == Format::FractalZnLstm;
    const Shape host = hostType_->shape.value_or(Shape());
    intermediateType_ = {hostType_->dtype, Format::HWCN,
                         computeDeviceShape(Format::HWCN, host, {.reshapeType = isLstm ? "CN" : ""}).value_or(host)};
  }

  void splitConversion() {
    if (targetType_.format.isHostOrder()) {
      rewriter_->replaceAllUsesWith(original_,
                                    createTranspose(createTransData(input_, sourceType_, intermediateType_, hostType_),
                                                    intermediateType_, targetType_, {3, 2, 0, 1}));
    } else {
      rewriter_->replaceAllUsesWith(
          original_, createTransData(createTranspose(input_, sourceType_, intermediateType_, {2, 3, 1, 0}),
                                     intermediateType_, targetType_, getOriginalNode().type));
    }
  }

 private:
  [[nodiscard]] const Node& getOriginalNode() const { return (*rewriter_)[original_]; }

  NodeId createCall(NewCall call, std::initializer_list<const char*> inheritedKeys) {
    call.attributes = mergeAttributes(std::move(call.attributes),
                                      {{"visited", {true}}, {"_datadump_original_names", makeIntegerSequence({})}});
    for (const char* key : inheritedKeys) {
      if (const Value* value = getOriginalNode().findAttribute(key)) call.attributes.push_back({key, *value});
    }
    return rewriter_->createCall(std::move(call), original_);
  }

  NodeId createTransData(NodeId input, const DeviceType& from, const DeviceType& to, TypePtr type) {
    NewCall call{.op = "TransData",
                 .inputs = {input},
                 .type = std::move(type),
                 .kernel = KernelSignature{{from}, {to}},
                 .attributes = {{"src_format", {std::string(from.format.getName())}},
                                {"dst_format", {std::string(to.format.getName())}}}};
    return options_->isReleaseAtLeast({2, 0}) ? createCall(std::move(call), {"fracz_group", "groups"})
                                              : createCall(std::move(call), {});
  }

  /// Creates a transpose of `input` by `perm`. Only the device shape is permuted, not the host shape.
  NodeId createTranspose(NodeId input, const DeviceType& from, const DeviceType& to, const std::vector<int64_t>& perm) {
    NewCall call{.op = options_->isReleaseAtLeast({2, 2}) ? "TransposeD" : "Transpose",
                 .inputs = {input},
                 .type = hostType_,
                 .kernel = KernelSignature{{from}, {to}},
                 .attributes = {{"perm", makeIntegerSequence(perm)}}};
    // An LSTM weight is already stored in HWCN order.
    if (targetType_.format == Format::FractalZnLstm) call.attributes.push_back({"nop_op", {true}});
    return createCall(std::move(call), {});
  }

  Rewriter* rewriter_;
  NodeId original_;
  NodeId input_;
  const PassOptions* options_;
  TypePtr hostType_;
  DeviceType sourceType_;
  DeviceType intermediateType_;
  DeviceType targetType_;
};

Rule makeTransDataSplitRule(const PassOptions& options) {
  const bool splitsSingleChannel = options.isReleaseAtLeast({2, 0});
  return {
      .pattern = matchCall("TransData", {matchAny("x")}).bindTo("conversion"),
      .guards = {{"T1", requirePatternMatch(makeMessage("the node is a TransData with one input"))},
                 {"T2", {makeMessage("the input is a tensor"), checkInputIsTensor}},
                 {"T3",
                  {makeMessage("the kernel converts between the host format and C1HWNCoC0 or FRACTAL_ZN_LSTM; from "
                               "release 2.0 also FRACTAL_Z with one channel"),
                   [=](Match& match) { return checkNeedsSplit(match.getNode("conversion"), splitsSingleChannel); }}}},
      .rewrite = [options](Match& match, Rewriter& rewriter) {
        TransDataSplitter(match, rewriter, options).splitConversion();
      }};
}

}  // namespace

Pass makeTransDataSplitPass() {
  return {
      .name = "TransDataSplit",
      .dumpName = "trans_data_split",
      .summary = makeMessage("Splits a TransData that has no kernel into a Transpose and a TransData, through HWCN."),
      .releases = {"1.3", "2.0", "2.2"},
      .needsDeviceFormats = true,
      .ruleFactory = makeTransDataSplitRule};
}

}  // namespace passlens
