// Keeps a convolution's input gradient on chip by grouping it with the ReLU gradient that consumes it.
#include "core/ops/operators.h"
#include "passes/ascend_v1/fusion_switches.h"
#include "passes/ascend_v1/passes.h"

namespace passlens {
namespace {

constexpr int kLicenseCode = 17;

MatchResult checkNotReturn(Match& match) {
  return getStructuralOpKind(match.getNode("relu")) == StructuralOpKind::Return
             ? failMatch("the node is the graph's Return")
             : MatchResult();
}

MatchResult checkReluGradInputIsNotFloat32(Match& match) {
  const Node& conv = match.getNode("conv");
  const bool isFloat32 =
      conv.kernel && !conv.kernel->outputs.empty() && conv.kernel->outputs.front().dtype == DType::Float32;
  if (!isFloat32 || match.getNode("relu").op != "ReluGradV2") return {};
  return failMatch("the device output of %1 is Float32", getDisplayName(conv));
}

Rule makeConv2dBackpropEltwiseFusionRule(const PassOptions& options) {
  const bool isRelease22OrLater = options.isReleaseAtLeast({2, 2});
  const BindingRef conv("conv", 1);
  Rule rule{
      .order = Rule::Order::Topological,
      .pattern =
          matchAnyCall(isRelease22OrLater ? std::vector<std::string>{"ReluGradV2", "Relu", "PRelu", "LeakyRelu", "Add"}
                                          : std::vector<std::string>{"ReluGradV2"},
                       {matchAny("conv").markAsMember(), matchVariadic("mask")})
              .bindTo("relu"),
      .guards = {{"C1", requireIrFusionEnabled(options)},
                 {"C2", requireStaticGraph()},
                 {"C3", requireNonEmptyGraph()},
                 {"C4", requireFusionSwitchEnabled(kLicenseCode, options)},
                 {"C5", requireKernel("relu")},
                 {"C6", requireNoFusionId("relu")},
                 {"C7", {makeMessage("the node is not Return"), checkNotReturn}},
                 {"C8", requirePatternMatch(makeMessage(
                            "the node is a ReluGradV2; from release 2.2 also a Relu, PRelu, LeakyRelu or Add"))},
                 {"C9", requireCall(conv)},
                 {"C10", requireKernel(conv)},
                 {"C11", requireNoFusionId(conv)},
                 {"C12", requireOperator(conv, isRelease22OrLater ? "Conv2DBackpropInputD" : "Conv2DBackpropInput")}},
      .rewrite = [isRelease22OrLater](Match& match, Rewriter& rewriter) {
        rewriter.assignFusionId({match["conv"], match["relu"]});
        if (isRelease22OrLater)
          match.addRemark(
              Remark::Kind::Info,
              makeMessage("Dumps do not record fusion types; the fusion type is assumed to be ElemWise or Broadcast."));
      }};
  if (options.isReleaseAtLeast({2, 0})) std::swap(rule.guards[2], rule.guards[3]);
  if (isRelease22OrLater)
    rule.guards.push_back(
        {"C13", {makeMessage("the input of a ReluGradV2 is not Float32"), checkReluGradInputIsNotFloat32}});
  return rule;
}

}  // namespace

Pass makeConv2dBackpropEltwiseFusionPass() {
  return {.name = "Conv2DBackpropEltwiseFusionPass",
          .dumpName = "Conv2DBackpropEltwiseFusionPass",
          .summary = makeMessage("Assigns one fusion id to a Conv2DBackpropInput and the ReluGradV2 that consumes it."),
          .optionSpecs = makeBufferFusionOptionSpecs(),
          .releases = {"1.3", "2.2"},
          .ruleFactory = makeConv2dBackpropEltwiseFusionRule};
}

}  // namespace passlens
