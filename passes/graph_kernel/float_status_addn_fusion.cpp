// Makes all overflow checks write to one shared flag, and removes the AddN that summed their results.
#include <algorithm>

#include "core/ops/attributes.h"
#include "passes/graph_kernel/graph_kernel_flags.h"
#include "passes/graph_kernel/passes.h"

namespace passlens {
namespace {

/// Builds the fused kernels of one match. They get device types only if the matched FloatStatus has a selected kernel.
class CompositeKernelBuilder {
 public:
  CompositeKernelBuilder(Rewriter& rewriter, NodeId firstCheck)
      : rewriter_(&rewriter),
        hasKernels_(rewriter[firstCheck].kernel != nullptr),
        flagDeviceType_{DType::Float32, getInputDeviceType(firstCheck).format, {1}} {}

  /// Creates the call that zeroes the flag on every training step. `isShapeOperand` passes the shape of BroadcastTo as
  /// an operand instead of an attribute.
  NodeId createFlagReset(NodeId prototype, bool isShapeOperand) {
    const SubgraphId body = rewriter_->createBody(
        {{"graph_kernel", {"BroadcastTo_inplace_assign_builder"}}, {"composite_type", {"inplace_assign_builder"}}});
    NewCall zero{
        .op = "BroadcastTo",
        .inputs = {rewriter_->createConstant({TensorLiteral{DType::Float32, {1}, "[0.00000000e+00]"}}, flagType_)},
        .type = flagType_};
    std::vector inputs{flagDeviceType_};
    if (isShapeOperand) {
      zero.inputs.push_back(
          rewriter_->createConstant({TensorLiteral{DType::Int64, {1}, "[1]"}}, makeTensorType(DType::Int64, {1})));
      inputs.push_back({DType::Int64, Format::Default, {1}});
    } else {
      zero.attributes = {{"shape", makeIntegerSequence({1})}};
    }
    zero.kernel = makeKernelSignature(inputs, flagDeviceType_);
    rewriter_->setResult(body, rewriter_->createCallInBody(body, std::move(zero)));
    return rewriter_->createCall({.type = flagType_, .kernel = makeKernelSignature({}, flagDeviceType_), .body = body},
                                 prototype);
  }

  /// Creates `Assign(flag, ElemAny(IsInf(x) or IsNan(x)))` for the input `x` of `status`. ElemAny only ever stores 1,
  /// so an earlier overflow is never erased.
  NodeId createOverflowCheck(NodeId status, NodeId flagReset) {
    const NodeId x = rewriter_->getInput(status, 0);
    const TypePtr xType = (*rewriter_)[x].type;
    const DeviceType inputDeviceType = getInputDeviceType(status);
    const DeviceType maskDeviceType{DType::Bool, inputDeviceType.format, inputDeviceType.shape};
    const DeviceType resultDeviceType{DType::Float32, inputDeviceType.format, {1}};
    const TypePtr maskType = makeTensorType(DType::Bool, xType ? xType->shape.value_or(Shape{-2}) : Shape{-2});

    const SubgraphId body = rewriter_->createBody({{"graph_kernel", {"FloatStatus"}}});
    const NodeId value = rewriter_->createParameter(body, xType);
    const NodeId flag = rewriter_->createParameter(body, flagType_);
    const NodeId inf = rewriter_->createCallInBody(
        body, {"IsInf", {value}, maskType, makeKernelSignature({inputDeviceType}, maskDeviceType)});
    const NodeId nan = rewriter_->createCallInBody(
        body, {"IsNan", {value}, maskType, makeKernelSignature({inputDeviceType}, maskDeviceType)});
    const NodeId isNonFinite = rewriter_->createCallInBody(
        body,
        {"LogicalOr", {inf, nan}, maskType, makeKernelSignature({maskDeviceType, maskDeviceType}, maskDeviceType)});
    const NodeId anyNonFinite =
        rewriter_->createCallInBody(body, {"ElemAny",
                                           {isNonFinite},
                                           flagType_,
                                           makeKernelSignature({maskDeviceType}, resultDeviceType),
                                           {{"dst_type", {"Float32"}}}});
    rewriter_->setResult(body, rewriter_->createCallInBody(
                                   body, {"Assign",
                                          {flag, anyNonFinite},
                                          flagType_,
                                          makeKernelSignature({flagDeviceType_, resultDeviceType}, resultDeviceType)}));
    return rewriter_->createCall({.inputs = {x, flagReset},
                                  .type = flagType_,
                                  .kernel = makeKernelSignature({inputDeviceType, flagDeviceType_}, resultDeviceType),
                                  .body = body},
                                 status);
  }

 private:
  [[nodiscard]] DeviceType getInputDeviceType(NodeId status) const {
    const auto& selectedKernel = (*rewriter_)[status].kernel;
    return selectedKernel && !selectedKernel->inputs.empty() ? selectedKernel->inputs.front()
                                                             : DeviceType{.format = Format::Default};
  }

  [[nodiscard]] std::optional<KernelSignature> makeKernelSignature(std::vector<DeviceType> inputs,
                                                                   const DeviceType& output) const {
    return hasKernels_ ? std::optional(KernelSignature{std::move(inputs), {output}}) : std::nullopt;
  }

  Rewriter* rewriter_;
  bool hasKernels_;
  DeviceType flagDeviceType_;
  TypePtr flagType_ = makeTensorType(DType::Float32, {1});
};

/// Returns the call that reads `flag` after all of `flagWriters` have run. Releases 2.0 to 2.4 order them with a
/// Depend, and other releases with a monad.
NewCall createFlagRead(std::vector<NodeId> flagWriters, NodeId flag, NodeId sum, Rewriter& rewriter,
                       const PassOptions& options) {
  const TypePtr type = rewriter[flag].type;
  if (!options.isReleaseBefore({2, 0})) {
    flagWriters = {
        rewriter.createCall({"MakeTuple", flagWriters, makeTupleType(std::vector(flagWriters.size(), type))}, sum)};
    if (!options.isReleaseAtLeast({2, 5}))
      return {"Depend", {flag, flagWriters.front()}, type, {}, {{"side_effect_propagate", {int64_t{1}}}}};
  }
  const auto monad = std::make_shared<const Type>(Type{.kind = Type::Kind::Monad, .dtype = DType::fromName("UMonad")});
  flagWriters.insert(flagWriters.begin(), rewriter.createConstant({"U"}, monad));
  return {"Load", {flag, rewriter.createCall({"UpdateState", flagWriters, monad}, sum)}, type};
}

void rewriteToSharedFlag(Match& match, Rewriter& rewriter, const PassOptions& options) {
  const NodeId sum = match.getRoot();
  const std::vector<NodeId>& statusNodes = match.getBoundNodes("checks");
  match.addRemark(
      Remark::Kind::Info,
      makeMessage("The result is now 1 if any check overflows, instead of the number of checks that overflow."));
  CompositeKernelBuilder builder(rewriter, statusNodes.front());
  const NodeId flagReset = builder.createFlagReset(statusNodes.front(), options.isReleaseAtLeast({2, 3}));
  std::vector<NodeId> flagWriters;
  for (const NodeId status : statusNodes) {
    if (rewriter.getReplacement(status) == status) {  // Skip an input that repeats an earlier one.
      if (std::ranges::any_of(rewriter.getUsers(status), [sum](Use use) { return use.user != sum; })) {
        match.addRemark(Remark::Kind::Info, makeMessage("%1 has another user, which now reads the shared flag.",
                                                        getDisplayName(rewriter[status])));
      }
      rewriter.replaceAllUsesWith(status, builder.createOverflowCheck(status, flagReset));
    }
    flagWriters.push_back(rewriter.getReplacement(status));
  }

  rewriter.replaceAllUsesWith(sum,
                              rewriter.createCall(createFlagRead(flagWriters, flagReset, sum, rewriter, options), sum));
}

bool isFloatStatus(const Node& node) {
  return node.op == "FloatStatus" && !node.getInputs().empty() && node.getInputs().front().node;
}

/// Implements guards F6 and F7, which MindSpore tests together, input by input. F6 therefore fails only if no earlier
/// input has a dynamic shape. `reportsDynamicShape` selects F7.
MatchResult checkFloatStatusInputs(const Match& match, bool rejectsDynamicShape, bool reportsDynamicShape) {
  if (match.getBoundNodes("checks").empty()) return failMatch("the node has no inputs");
  for (size_t position = 1; const NodeId id : match.getBoundNodes("checks")) {
    const Node& input = match.getGraph()[id];
    if (!isFloatStatus(input)) return failMatch("input %1 is %2, not FloatStatus", position, getDisplayName(input));
    if (rejectsDynamicShape) {
      if (const auto result = checkStaticShape(match.getGraph(), input); !result)
        return reportsDynamicShape ? failMatch("input %1: %2", position, result.error()) : MatchResult();
    }
    ++position;
  }
  return {};
}

Rule makeFloatStatusAddnFusionRule(const PassOptions& options) {
  if (options.isReleaseBefore({1, 8}))
    throw Error(makeMessage("release %1 has no FloatStatusAddNFusion; the pass was added in 1.8",
                            options.getValue(kReleaseKey)));
  const GraphKernelFlags flags(options);
  const bool checksDynamicShape = !options.isReleaseBefore({2, 1});
  const bool rejectsDynamicShape = checksDynamicShape && !flags.isDvmGenerator();
  const auto checkSumIsStatic = [=](Match& match) {
    return checksDynamicShape ? checkStaticShape(match.getGraph(), match.getNode("sum")) : MatchResult();
  };
  return {.order = Rule::Order::Topological,
          .pattern = matchCall("AddN", {matchVariadic("checks").markAsMember()}).bindTo("sum"),
          .guards = {{"F1", flags.requirePassEnabled(
                                {"cluster.floatstatus_addn_fusion", options.isReleaseBefore({2, 3}) ? "1.0" : "1.2"})},
                     {"F2", flags.requireExpansionAllowed({"AddN", "FloatStatus"})},
                     {"F3", flags.requireExpansionNotDisabled({"AddN", "FloatStatus"})},
                     {"F4", requirePatternMatch(makeMessage("the node is an AddN"))},
                     {"F5", {makeMessage("from release 2.1, the node has no dynamic shape"), checkSumIsStatic}},
                     {"F6",
                      {makeMessage("each input is a FloatStatus"),
                       [=](Match& match) { return checkFloatStatusInputs(match, rejectsDynamicShape, false); }}},
                     {"F7",
                      {makeMessage("from release 2.1, no input has a dynamic shape, unless the generator is DVM"),
                       [=](Match& match) { return checkFloatStatusInputs(match, rejectsDynamicShape, true); }}}},
          .rewrite = [options](Match& match, Rewriter& rewriter) { rewriteToSharedFlag(match, rewriter, options); }};
}

}  // namespace

Pass makeFloatStatusAddNFusionPass() {
  return {.name = "FloatStatusAddNFusion",
          .dumpName = "floatstatus_addn_fusion",
          .summary = makeMessage("Makes the FloatStatus inputs of an AddN set one shared flag, and removes the AddN."),
          .optionSpecs = makeGraphKernelOptionSpecs(),
          .releases = {"2.3", "2.5", "2.0", "1.10"},
          .intendedChange = makeMessage("The result preserves only whether the overflow count is zero."),
          .ruleFactory = makeFloatStatusAddnFusionRule};
}

}  // namespace passlens
