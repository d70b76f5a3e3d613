// Passes that assign one fusion id to a group of kernels, so that their intermediate results stay in the Unified
// Buffer.
#include <algorithm>
#include <array>

#include "core/support/strings.h"
#include "passes/ascend_v1/fusion_switches.h"
#include "passes/ascend_v1/kernel_selection/kernel_table.h"
#include "passes/ascend_v1/passes.h"
#include "passes/framework/rule_builders.h"

namespace passlens {
namespace {

/// Builds the constraints that grow a fusion group from its anchor along first inputs. Each constraint examines the
/// producer of the most recently added member.
class FusionConstraintBuilder {
 public:
  explicit FusionConstraintBuilder(KernelTablePtr table) : table_(std::move(table)) {}

  [[nodiscard]] NodePattern matchElementwise(std::vector<NodePattern> inputs) const {
    return matchCallIf(
        makeMessage("element-wise kernel"),
        [table = table_](const Node& node) { return table->getFusionType(node.op) == FusionType::Elementwise; },
        std::move(inputs));
  }

  /// Requires that the next producer is an ungrouped element-wise kernel with `inputCount` inputs and `userCount`
  /// users, and adds it to the group.
  [[nodiscard]] Constraint requireElementwiseProducer(size_t inputCount, size_t userCount) const {
    return {makeMessage("the next producer is ungrouped and element-wise, with input count %1 and user count %2",
                        inputCount, userCount),
            [*this, inputCount, userCount](Match& match) {
              return addProducerIfMatched(match, checkElementwiseProducer(match, inputCount, userCount));
            }};
  }

  /// Adds the next producer if the group has fewer than `maxMemberCount` members and the producer satisfies
  /// `requireElementwiseProducer(inputCount, userCount)`. Never fails.
  [[nodiscard]] Constraint extendIfBelowSize(size_t inputCount, size_t userCount, size_t maxMemberCount) const {
    return {makeMessage("below %1 members, the next producer is added if it is ungrouped and element-wise, with input "
                        "count %2 and user count %3",
                        maxMemberCount, inputCount, userCount),
            [*this, inputCount, userCount, maxMemberCount](Match& match) {
              if (collectMembers(match).size() < maxMemberCount)
                tryAddElementwiseProducer(match, inputCount, userCount);
              return MatchResult();
            }};
  }

  /// Adds up to `maxCount` consecutive ungrouped element-wise producers with one input and one user. Never fails.
  [[nodiscard]] Constraint extendAlongProducers(size_t maxCount) const {
    return {makeMessage("up to %1 ungrouped element-wise producers with one input and one user are added", maxCount),
            [*this, maxCount](Match& match) {
              for (size_t remainingCount = maxCount; remainingCount > 0 && tryAddElementwiseProducer(match, 1, 1);)
                --remainingCount;
              return MatchResult();
            }};
  }

  [[nodiscard]] Constraint requireProducerOfType(FusionType type, const Message& typeDescription) const {
    return {makeMessage("the next producer is an ungrouped %1", typeDescription),
            [*this, type, typeDescription](Match& match) {
              return addProducerIfMatched(
                  match, checkUngroupedKernelOfType(match.getGraph(), getNextProducer(match), type, typeDescription));
            }};
  }

  /// Requires at least `minCount` members. The failure reason says why the group could not be extended.
  [[nodiscard]] Constraint requireMinMemberCount(size_t minCount) const {
    return {makeMessage("the group has at least %1 members", minCount), [*this, minCount](Match& match) -> MatchResult {
              const size_t memberCount = collectMembers(match).size();
              return memberCount >= minCount ? MatchResult()
                                             : failMatch("the group's member count is %1, because %2", memberCount,
                                                         checkElementwiseProducer(match, 1, 1).error_or(Message()));
            }};
  }

  /// Returns the member kernels bound in `match`, producers first.
  static std::vector<NodeId> collectMembers(const Match& match) {
    std::vector<NodeId> members;
    for (const Binding& binding : match.bindings | std::views::reverse) {
      if (binding.isMember && isKernel(match.getGraph()[binding.nodes.front()]))
        members.push_back(binding.nodes.front());
    }
    return members;
  }

 private:
  static NodeId getNextProducer(const Match& match) {
    return match.getGraph().getInput(collectMembers(match).front(), 0);
  }

  static MatchResult addProducerIfMatched(Match& match, MatchResult result) {
    if (result) match.bindMember({}, getNextProducer(match));
    return result;
  }

  /// Adds the next producer if it satisfies `checkElementwiseProducer`. Returns true if it was added.
  bool tryAddElementwiseProducer(Match& match, size_t inputCount, size_t userCount) const {
    return addProducerIfMatched(match, checkElementwiseProducer(match, inputCount, userCount)).has_value();
  }

  [[nodiscard]] MatchResult checkUngroupedKernelOfType(const Rewriter& graph, NodeId id, FusionType type,
                                                       const Message& typeDescription) const {
    if (!id) return failMatch("there is no next producer");
    if (table_->getFusionType(graph[id].op) != type)
      return failMatch("expected the kernel category \"%2\", got %1", getDisplayName(graph[id]), typeDescription);
    const auto fusionId = findFusionId(graph[id]);
    return fusionId ? failMatch("%1 is already in fusion group %2", getDisplayName(graph[id]), *fusionId)
                    : MatchResult();
  }

  [[nodiscard]] MatchResult checkElementwiseProducer(const Match& match, size_t inputCount, size_t userCount) const {
    const Rewriter& graph = match.getGraph();
    const NodeId id = getNextProducer(match);
    if (MatchResult result =
            checkUngroupedKernelOfType(graph, id, FusionType::Elementwise, makeMessage("element-wise kernel"));
        !result)
      return result;
    if (graph[id].getInputs().size() == inputCount && graph.getUsers(id).size() == userCount) return {};
    return failMatch("%1 has input count %2 and user count %3", getDisplayName(graph[id]), graph[id].getInputs().size(),
                     graph.getUsers(id).size());
  }

  KernelTablePtr table_;
};

NodePattern matchAnyOperator(std::vector<std::string> operators) {
  return matchAnyCall(std::move(operators), {matchVariadic()});
}

NodePattern matchBnUpdateOutput() {
  return matchCall("TupleGetItem", {matchAnyOperator({"BNTrainingUpdate"}), matchVariadic()});
}

Constraint requireAnchorProperty(const Message& requirement, bool (*predicate)(const Node&)) {
  return {requirement, [=](Match& match) {
            return predicate(match.getNode("anchor")) ? MatchResult()
                                                      : failMatch("requirement not met: %1", requirement);
          }};
}

Constraint requireTwoResults() {
  return requireAnchorProperty(makeMessage("the node has two results"),
                               [](const Node& node) { return hasTupleType(node) && node.type->elements.size() == 2; });
}

MatchResult bindInputGradient(Match& match) {
  const Rewriter& graph = match.getGraph();
  const NodeId sum = FusionConstraintBuilder::collectMembers(match).front();
  const std::array inputs{graph.getInput(sum, 1), graph.getInput(sum, 0)};
  for (const NodeId input : inputs) {
    if (!input || !isRealKernel(graph[input]))
      return failMatch("an input of %1 is not a kernel", getDisplayName(graph[sum]));
    if (graph[input].op != "Conv2DBackpropInput" || findFusionId(graph[input])) continue;
    match.bindMember("conv", input);
    return {};
  }
  return failMatch("neither %1 nor %2 is an ungrouped Conv2DBackpropInput", getDisplayName(graph[inputs[1]]),
                   getDisplayName(graph[inputs[0]]));
}

/// Checks that the anchor is an element-wise kernel that consumes a depthwise convolution, or a depthwise convolution
/// that consumes a ReLU.
MatchResult checkDepthwiseProducer(Match& match) {
  const bool isConvolution = match.getNode("anchor").op == "DepthwiseConv2dNative";
  if (!containsListItem(isConvolution ? "ReLU ReLUV2" : "DepthwiseConv2dNative", ' ', match.getNode("partner").op))
    return failMatch("input 1 is %1", getDisplayName(match.getNode("partner")));
  return {};
}

MatchResult checkMembersInOneGraph(Match& match) {
  for (const NodeId member : FusionConstraintBuilder::collectMembers(match)) {
    if (match.getGraph()[member].owner != match.getNode("anchor").owner)
      return failMatch("%1 is in another graph", getDisplayName(match.getGraph()[member]));
  }
  return {};
}

struct GroupingSpec {
  const char* name;
  int licenseCode;  ///< The code of the pass's switch, or 0 if it has no switch.
  Rule::Order order;
  Message summary;
  NodePattern anchor;
  std::vector<Guard> guards;
};

std::vector<GroupingSpec> makeGroupingSpecs(const KernelTablePtr& table) {
  constexpr auto kForward = Rule::Order::Topological;
  constexpr auto kReverse = Rule::Order::Reverse;
  const FusionConstraintBuilder builder(table);
  const NodePattern unary = builder.matchElementwise({matchAny("x")});
  const Constraint convolution = builder.requireProducerOfType(FusionType::Convolution, makeMessage("convolution"));
  const Constraint singleGraph{makeMessage("all members are in one graph"), checkMembersInOneGraph};
  const auto isDepthwiseAnchor = [table](const Node& node) {
    return node.op == "DepthwiseConv2dNative" || table->getFusionType(node.op) == FusionType::Elementwise;
  };
  return {
      {"Conv2DBackpropEltwiseEltwiseFusionPass",
       17,
       kForward,
       makeMessage("Groups a Conv2DBackpropInput with the sum of gradients and the element-wise kernel after it."),
       builder.matchElementwise({matchAny("x"), matchVariadic()}),
       {{"G2", requireAnchorProperty(makeMessage("the node has one or two inputs"),
                                     [](const Node& node) { return node.getInputs().size() <= 2; })},
        {"G3", builder.requireElementwiseProducer(2, 1)},
        {"G4",
         {makeMessage("input 2 of that producer, or else input 1, is an ungrouped Conv2DBackpropInput"),
          bindInputGradient}},
        {"G5", singleGraph}}},
      {"ConvBnReduceFusionPass",
       18,
       kForward,
       makeMessage("Groups a Conv2D with the BNTrainingReduce of its BatchNorm."),
       matchCall("BNTrainingReduce", {matchAnyOperator({"Conv2D"}), matchVariadic()}),
       {{"G2", singleGraph}}},
      {"ConvSingleInFusionPass",
       0,
       kForward,
       makeMessage("Groups a convolution with the element-wise kernels after it."),
       unary,
       {{"G2", builder.extendAlongProducers(2)}, {"G3", convolution}, {"G4", singleGraph}}},
      {"BnupdateEltwiseFusionPass",
       16,
       kForward,
       makeMessage("Groups a BNTrainingUpdate with the ReLUV2 after it."),
       builder.matchElementwise({matchBnUpdateOutput(), matchVariadic()}),
       {{"G2", requireTwoResults()}, {"G3", singleGraph}}},
      {"BnupdateEltwiseEltwiseFusionPass",
       15,
       kForward,
       makeMessage("Groups a BNTrainingUpdate with the Add and the ReLUV2 after it."),
       builder.matchElementwise({matchCall("Add", {matchBnUpdateOutput(), matchVariadic()}), matchVariadic()}),
       {{"G2", requireTwoResults()}, {"G3", singleGraph}}},
      {"MatmulEltwiseFusionPass",
       30,
       kForward,
       makeMessage("Groups a MatMul with the element-wise kernel after it."),
       builder.matchElementwise({matchAnyOperator({"MatMul"}).bindTo("product"), matchVariadic()}),
       {{"G2", requireNoFusionId({"product", 1})}, {"G3", singleGraph}}},
      {"ConvDoubleInFusionPass",
       0,
       kForward,
       makeMessage("Groups a convolution with a binary and a unary element-wise kernel after it."),
       unary,
       {{"G2", requireAnchorProperty(makeMessage("the node is not a ReLUV2"),
                                     [](const Node& node) { return node.op != "ReLUV2"; })},
        {"G3", builder.requireElementwiseProducer(2, 1)},
        {"G4", convolution},
        {"G5", singleGraph}}},
      {"ReduceEltwiseFusionPass",
       0,
       kReverse,
       makeMessage("Groups a BiasAdd or its gradient with the element-wise kernels around it."),
       unary,
       {{"G2", builder.extendAlongProducers(2)},
        {"G3", builder.requireProducerOfType(FusionType::Reduction, makeMessage("reduction"))},
        {"G4", builder.extendAlongProducers(3)},
        {"G5", singleGraph}}},
      {"SegmentEltwiseFusionPass",
       0,
       kReverse,
       makeMessage("Groups a segment kernel with the element-wise kernels around it."),
       unary,
       {{"G2", builder.extendAlongProducers(2)},
        {"G3", builder.requireProducerOfType(FusionType::Segment, makeMessage("segment kernel"))},
        {"G4", builder.extendAlongProducers(3)},
        {"G5", singleGraph}}},
      {"MultiOutputFusionPass",
       36,
       kReverse,
       makeMessage("Groups four element-wise kernels of which the third has two users."),
       unary,
       {{"G2", builder.requireElementwiseProducer(1, 2)},
        {"G3", builder.extendAlongProducers(2)},
        {"G4", builder.requireMinMemberCount(4)},
        {"G5", singleGraph}}},
      {"EltwiseFusionPass",
       34,
       kReverse,
       makeMessage("Groups a chain of up to six element-wise kernels."),
       unary,
       {{"G2", builder.extendAlongProducers(5)},
        {"G3", builder.extendIfBelowSize(2, 1, 6)},
        {"G4", builder.requireMinMemberCount(2)},
        {"G5", singleGraph}}},
      {"DepthwiseConvEltwiseFusionPass",
       0,
       kForward,
       makeMessage("Groups a depthwise convolution with an element-wise neighbor."),
       matchCallIf(makeMessage("element-wise kernel or DepthwiseConv2dNative"), isDepthwiseAnchor,
                   {matchAny("partner").markAsMember(), matchVariadic()}),
       {{"G2",
         {makeMessage(
              "input 1 is a DepthwiseConv2dNative, or a ReLU or ReLUV2 if the node itself is a DepthwiseConv2dNative"),
          checkDepthwiseProducer}},
        {"G3", singleGraph}}},
      {"MatmulConfusionTranposeFusionPass",
       0,
       kForward,
       makeMessage("Groups a MatMul or BatchMatMul with the ConfusionTransposeD after it."),
       matchCall("ConfusionTransposeD", {matchAnyOperator({"MatMul", "BatchMatMul"}), matchVariadic()}),
       {{"G2", singleGraph}}},
      {"BatchMatmulFusedMulAddFusionPass",
       33,
       kForward,
       makeMessage("Groups a BatchMatMul with the FusedMulAdd that has it as its second input."),
       matchCall("FusedMulAdd", {matchAny("x"), matchAnyOperator({"BatchMatMul"}), matchVariadic()}),
       {{"G2", singleGraph}}},
  };
}

Rule makeGroupingRule(GroupingSpec spec, const PassOptions& options) {
  Rule rule = makeRule(
      std::move(spec.anchor).bindTo("anchor"), std::move(spec.guards),
      [](Match& match, Rewriter& rewriter) { rewriter.assignFusionId(FusionConstraintBuilder::collectMembers(match)); },
      spec.order);
  std::vector<Guard> commonGuards{
      {"B1", requireIrFusionEnabled(options)}, {"B2", requireStaticGraph()}, {"B4", requireNoFusionId("anchor")}};
  if (spec.licenseCode != 0)
    commonGuards.insert(commonGuards.begin() + 2, {"B3", requireFusionSwitchEnabled(spec.licenseCode, options)});
  rule.guards.insert(rule.guards.begin(), commonGuards.begin(), commonGuards.end());
  return rule;
}

}  // namespace

PassList makeGroupingPasses() {
  std::vector<PassOptionSpec> optionSpecs = makeBufferFusionOptionSpecs();
  optionSpecs.push_back(makeKernelTableOptionSpec());
  PassList passes;
  for (const GroupingSpec& spec : makeGroupingSpecs(nullptr)) {
    passes.push_back({.name = spec.name,
                      .dumpName = spec.name,
                      .summary = spec.summary,
                      .optionSpecs = optionSpecs,
                      .ruleFactory = [index = passes.size()](const PassOptions& options) {
                        return makeGroupingRule(std::move(makeGroupingSpecs(KernelTable::fromOptions(options))[index]),
                                                options);
                      }});
  }
  return passes;
}

}  // namespace passlens
