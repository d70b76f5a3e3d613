// Removes a Transpose before a TransData that can convert directly from the input of the Transpose.
#include <algorithm>
#include <array>

#include "passes/ascend_v1/passes.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

/// Returns the format of `device`, with `NCHW` for every format that keeps the host order.
Format getAxisOrder(const DeviceType& device) {
  return device.format.isHostOrder() ? Format(Format::NCHW) : device.format;
}

/// Returns true if a TransData kernel converts between the unblocked `plainFormat` and `otherFormat`.
bool hasTransDataKernel(const Format& plainFormat, const Format& otherFormat) {
  constexpr std::array kNchwTargets{Format::NC1HWC0, Format::FractalZ, Format::FractalNz, Format::NHWC, Format::HWCN};
  constexpr std::array kHwcnTargets{Format::FractalZ, Format::C1HWNCoC0, Format::FractalZnLstm};
  return (plainFormat == Format::NCHW && std::ranges::contains(kNchwTargets, otherFormat.getKind())) ||
         (plainFormat == Format::HWCN && std::ranges::contains(kHwcnTargets, otherFormat.getKind()));
}

MatchResult checkKernelsSelected(Match& match) {
  for (const char* bindingName : {"transpose", "conversion"}) {
    const Node& node = match.getNode(bindingName);
    if (!node.kernel || node.kernel->inputs.empty() || node.kernel->outputs.empty())
      return failMatch("no kernel is selected for %1", getDisplayName(node));
  }
  return {};
}

MatchResult checkDirectConversionExists(Match& match) {
  const DeviceType& from = match.getNode("transpose").kernel->inputs.front();
  const DeviceType& to = match.getNode("conversion").kernel->outputs.front();
  if ((to.dtype == DType::Float16 || to.dtype == DType::Float32) &&
      (hasTransDataKernel(getAxisOrder(from), getAxisOrder(to)) ||
       hasTransDataKernel(getAxisOrder(to), getAxisOrder(from))))
    return {};
  return failMatch("no TransData converts %1 from %2 to %3", to.dtype.getName(), from.format.getName(),
                   to.format.getName());
}

/// Returns true if the `perm` of `transpose` maps the axes of its input format to those of its output format.
bool isLayoutOnlyTranspose(const Node& transpose) {
  const Format from = getAxisOrder(transpose.kernel->inputs.front());
  const Format to = getAxisOrder(transpose.kernel->outputs.front());
  std::vector<int64_t> expectedPerm;
  for (const char axis : to.getCanonicalName())
    expectedPerm.push_back(static_cast<int64_t>(from.getCanonicalName().find(axis)));
  return findIntegerListAttribute(transpose, "perm") == expectedPerm;
}

Rule makeTransposeTransDataFusionRule(const PassOptions& options) {
  const auto checkTransposeIsRemovable = [options](Match& match) -> MatchResult {
    const Node& transpose = match.getNode("transpose");
    if (isLayoutOnlyTranspose(transpose)) return {};
    return rejectUnlessReplaying(
        match,
        makeMessage("%1 permutes the host axes, and the fusion would lose the permutation", getDisplayName(transpose)),
        options);
  };
  return makeRule(
      matchCall("TransData", {matchCall("Transpose", {matchAny("x")}).bindTo("transpose")}).bindTo("conversion"),
      {{"G2", {makeMessage("both nodes have selected kernels"), checkKernelsSelected}},
       {"G3",
        {makeMessage("a single TransData converts from the source format to the target format"),
         checkDirectConversionExists}},
       {"G4", {makeMessage("the Transpose only changes the layout"), checkTransposeIsRemovable}}},
      [](Match& match, Rewriter& rewriter) {
        const Node& original = match.getNode("conversion");
        KernelSignature kernel = *original.kernel;
        const DeviceType& from = match.getNode("transpose").kernel->inputs.front();
        kernel.inputs = {{kernel.inputs.front().dtype, from.format, from.shape}};
        rewriter.replaceAllUsesWith(
            match.getRoot(),
            rewriter.createCall({.op = "TransData",
                                 .inputs = {match["x"]},
                                 .type = original.type,
                                 .kernel = std::move(kernel),
                                 .attributes = mergeAttributes(copyAttributes(original),
                                                               {{"src_format", {std::string(from.format.getName())}}})},
                                match.getRoot()));
      });
}

}  // namespace

Pass makeTransposeTransDataFusionPass() {
  return {.name = "TransposeTransDataFusion",
          .dumpName = "transpose_transdata_fusion",
          .summary = makeMessage("Fuses a Transpose and the TransData after it into one TransData."),
          .ruleFactory = makeTransposeTransDataFusionRule};
}

}  // namespace passlens
