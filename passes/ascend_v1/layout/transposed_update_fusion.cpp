// Replaces a transpose kernel that takes `perm` as an attribute with one that takes it as a tensor operand.
#include <algorithm>
#include <array>

#include <absl/strings/str_join.h>

#include "core/ops/attributes.h"
#include "core/rewrite/constraints.h"
#include "passes/ascend_v1/passes.h"

namespace passlens {
namespace {

constexpr const char* kNopKey = "nop_op";
constexpr std::array kRegisteredDtypes{DType::Bool,   DType::Int8,    DType::Int16,  DType::Int32,
                                       DType::Int64,  DType::UInt8,   DType::UInt16, DType::UInt32,
                                       DType::UInt64, DType::Float16, DType::Float32};

/// The behavior of the pass that differs between releases.
struct ReleaseBehavior {
  bool usesTransposeD = false;      ///< Rewrites `TransposeD` to `Transpose`, instead of `Transpose` to `TransposeNOD`.
  bool isRelease16OrLater = false;  ///< `perm` is int32, attributes are copied, and no-ops are rejected.
  bool keepsFormats = true;
  bool keepsNop = true;
};

ReleaseBehavior getReleaseBehavior(const Node& transpose, const PassOptions& options) {
  const bool usesTransposeD = transpose.op == "TransposeD";
  return {.usesTransposeD = usesTransposeD,
          .isRelease16OrLater = usesTransposeD || options.isReleaseAtLeast({1, 6}),
          .keepsFormats = !options.isReleaseBefore({1, 5, 1}),
          .keepsNop = !options.isReplayingRelease()};
}

MatchResult checkHasPerm(Match& match) {
  return findIntegerListAttribute(match.getNode("transpose"), "perm") ? MatchResult()
                                                                      : failMatch("the node has no attribute perm");
}

MatchResult checkTensorKernelExists(Match& match) {
  const Node& node = match.getNode("transpose");
  if (!node.kernel || node.kernel->inputs.empty() || node.kernel->outputs.empty() || !node.type)
    return failMatch("no kernel is selected for the node");
  return std::ranges::contains(kRegisteredDtypes, node.type->dtype.getKind())
             ? MatchResult()
             : failMatch("the tensor form has no AI Core kernel for %1", node.type->dtype.getName());
}

void addMiscompileRemarks(Match& match, const ReleaseBehavior& behavior, const KernelSignature& originalKernel) {
  if (isAttributeTrue(match.getNode("transpose"), kNopKey)) {
    match.addRemark(
        behavior.keepsNop ? Remark::Kind::AvoidedMiscompile : Remark::Kind::Miscompile,
        makeMessage("Release 1.5 drops nop_op here, so a transpose that must not move data would corrupt the weight."));
  }
  if (!behavior.keepsFormats &&
      !(originalKernel.inputs[0].format.isHostOrder() && originalKernel.outputs[0].format.isHostOrder())) {
    match.addRemark(
        Remark::Kind::Miscompile,
        makeMessage("Release 1.5.0 replaces both the input format %1 and the output format %2 with DefaultFormat.",
                    originalKernel.inputs[0].format.getName(), originalKernel.outputs[0].format.getName()));
  }
}

void convertPermToOperand(Match& match, Rewriter& rewriter, const ReleaseBehavior& behavior) {
  const Node& original = match.getNode("transpose");
  std::vector<int64_t> perm = findIntegerListAttribute(original, "perm").value_or(std::vector<int64_t>());
  const Shape permShape{std::ssize(perm)};
  for (int64_t& axis : perm) axis += behavior.usesTransposeD && axis < 0 ? permShape[0] : 0;
  const DType permDtype = behavior.isRelease16OrLater ? DType::Int32 : DType::Int64;
  const NodeId permTensor =
      rewriter.createConstant({TensorLiteral{permDtype, permShape, "[" + absl::StrJoin(perm, " ") + "]"}},
                              makeTensorType(permDtype, permShape));

  const auto makePortType = [&](const DeviceType& device, const TypePtr& host) {
    return behavior.keepsFormats || !host
               ? DeviceType{original.type->dtype, device.format, device.shape}
               : DeviceType{original.type->dtype, Format::Default, host->shape.value_or(device.shape)};
  };
  std::vector<Attribute> attributes = copyAttributes(original);
  std::erase_if(attributes, [&](const Attribute& attribute) {
    if (behavior.isRelease16OrLater) return behavior.usesTransposeD && attribute.key == "is_kernel_dynamic_impl";
    return !(behavior.keepsNop && attribute.key == kNopKey);
  });
  addMiscompileRemarks(match, behavior, *original.kernel);
  rewriter.replaceAllUsesWith(
      match.getRoot(),
      rewriter.createCall({.op = behavior.usesTransposeD ? "Transpose" : "TransposeNOD",
                           .inputs = {match["x"], permTensor},
                           .type = original.type,
                           .kernel = KernelSignature{{makePortType(original.kernel->inputs[0], match.getNode("x").type),
                                                      {permDtype, Format::Default, permShape}},
                                                     {makePortType(original.kernel->outputs[0], original.type)}},
                           .attributes = std::move(attributes)},
                          match.getRoot()));
}

Rule makeTransposedUpdateFusionRule(const PassOptions& options) {
  if (options.isReleaseBefore({1, 5}))
    throw Error(makeMessage("release %1 has no TransposedUpdateFusion; the pass was added in 1.5",
                            options.getValue(kReleaseKey)));
  std::vector<std::string> operatorNames{"Transpose", "TransposeD"};
  if (options.isReplayingRelease()) operatorNames = {operatorNames[options.isReleaseAtLeast({2, 2}) ? 1 : 0]};
  const auto checkNotNoOp = [options](Match& match) {
    const Node& node = match.getNode("transpose");
    return getReleaseBehavior(node, options).isRelease16OrLater && isAttributeTrue(node, kNopKey)
               ? failMatch("nop_op is true: the transpose moves no data")
               : MatchResult();
  };
  return {
      .pattern = matchAnyCall(std::move(operatorNames), {matchAny("x")}).bindTo("transpose"),
      .guards = {{"U1",
                  requirePatternMatch(makeMessage("the node is a transpose with one input, so perm is an attribute"))},
                 {"U2", {makeMessage("from release 1.6, nop_op is not true"), checkNotNoOp}},
                 {"U3", {makeMessage("the node has the attribute perm"), checkHasPerm}},
                 {"U4", {makeMessage("the tensor form has a kernel for the node's dtype"), checkTensorKernelExists}}},
      .rewrite = [options](Match& match, Rewriter& rewriter) {
        convertPermToOperand(match, rewriter, getReleaseBehavior(match.getNode("transpose"), options));
      }};
}

}  // namespace

Pass makeTransposedUpdateFusionPass() {
  return {.name = "TransposedUpdateFusion",
          .dumpName = "transposed_update_fusion",
          .summary = makeMessage("Converts the attribute perm of a transpose to a tensor input. Nothing is fused."),
          .releases = {"1.5.2", "1.10", "2.2", "1.5.0"},
          .needsDeviceFormats = true,
          .ruleFactory = makeTransposedUpdateFusionRule};
}

}  // namespace passlens
