// Splits a chain of convolutions into two branches for two devices, and concatenates their results.
#include <algorithm>
#include <set>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_join.h>

#include "core/io/text_scanning.h"
#include "core/ops/attributes.h"
#include "core/rewrite/constraints.h"
#include "core/support/strings.h"
#include "passes/lite/conv_chain.h"
#include "passes/lite/passes.h"

namespace passlens {
namespace {

/// Longer chains are split in segments of this length. The running time is cubic in the length, as in Lite.
constexpr size_t kMaxChainLength = 128;
constexpr int64_t kMaxRate = 1'000'000;
constexpr const char* kDeviceTypeKey = "device_type";

/// Every consumer that each node has had at the start of any round. Lite never removes entries, so the producer of a
/// completed split counts as shared from the next round on.
using ConsumerMap = absl::flat_hash_map<NodeId, std::set<NodeId>>;

bool isConvolution(const Node& node) { return node.op == "Conv2D" || node.op == "Conv2DFusion"; }

std::optional<int64_t> findAssignedDevice(const Node& node, AttributeBlock block) {
  const auto& attributes = node.attributeBlocks[std::to_underlying(block)];
  const Value* value = attributes ? attributes->find(kDeviceTypeKey) : nullptr;
  const int64_t* type = value != nullptr ? value->getIf<int64_t>() : nullptr;
  return type != nullptr && *type != -1 ? std::optional(*type) : std::nullopt;
}

/// Parses `text` as `1:2`, or as `device0:1;device1:2` in Lite's configuration syntax. Returns `std::nullopt` unless
/// both rates are positive. Throws an `Error` if `text` is malformed or a rate exceeds `kMaxRate`.
std::optional<SplitRates> parseRates(const std::string& text) {
  const bool hasDeviceNames = text.contains(';');
  const std::vector<std::string_view> items = splitTokens(text, hasDeviceNames ? ";" : ":");
  SplitRates rates{};
  for (size_t i = 0; i < rates.size(); ++i) {
    const auto rate =
        items.size() == 2
            ? text_ir::parseNumber<int64_t>(text_ir::trimWhitespace(items[i].substr(items[i].find(':') + 1)))
            : std::nullopt;
    if (!rate || *rate > kMaxRate)
      throw Error(
          makeMessage("invalid value for rates: expected two integers up to 1000000, such as 1:2, got %1", text));
    rates[i] = *rate;
  }
  return std::ranges::min(rates) > 0 ? std::optional(rates) : std::nullopt;
}

/// Returns the strategy for `graph`. The batch size of its first input determines the split axis.
SplitStrategy makeSplitStrategy(const Graph& graph, const PassOptions& options) {
  const Subgraph& entry = graph[graph.getEntry()];
  const auto input = std::ranges::find_if(entry.parameters, [&](NodeId id) { return !graph[id].isWeight; });
  const TypePtr type = input == entry.parameters.end() ? nullptr : graph[*input].type;
  const Value* framework = entry.attributes.find("framework");
  return {.rates = parseRates(options.getValue("rates")).value_or(SplitRates{1, 1}),
          .splitsBatch = type && type->shape && !type->shape->empty() && type->shape->front() > 1,
          .replaysLite = options.isReplayingRelease(),
          .litePlansWithWidth = framework != nullptr && (*framework == Value{"ONNX"} || *framework == Value{"Caffe"})};
}

std::string makeBindingName(size_t index, size_t length) {
  if (index + 1 == length) return "tail";
  return index == 0 ? "head" : "conv" + std::to_string(index + 1);
}

NodePattern makeChainPattern(size_t length) {
  NodePattern pattern = matchAny("x");
  for (size_t i = 0; i < length; ++i) {
    std::vector<NodePattern> inputs;
    inputs.push_back(std::move(pattern));
    inputs.push_back(matchVariadic());
    pattern = matchAnyCall({"Conv2D", "Conv2DFusion"}, std::move(inputs))
                  .setCondition(makeMessage("a convolution without a device"),
                                [](const Node& node) { return !findAssignedDevice(node, AttributeBlock::Primitive); })
                  .bindTo(makeBindingName(i, length));
  }
  return pattern;
}

MatchResult checkTailIsNotBranch(const Match& match) {
  const auto device = findAssignedDevice(match.getNode("tail"), AttributeBlock::Node);
  return device ? failMatch("the node is already a branch, with device_type %1", *device) : MatchResult();
}

MatchResult checkTailHasUser(const Match& match) {
  return match.getGraph().getUsers(match.getRoot()).empty() ? failMatch("the node has no users") : MatchResult();
}

MatchResult checkTailIsNotShared(const Match& match) {
  const size_t userCount = match.getGraph().getUsers(match.getRoot()).size();
  return userCount > 1 ? failMatch("expected 1 user, got %1", userCount) : MatchResult();
}

/// The guards and the rewrite of the round for chains of one length.
class SplitRound {
 public:
  SplitRound(PassOptions options, const SplitStrategy& strategy, size_t length, const ConsumerMap* consumers)
      : options_(std::move(options)), strategy_(strategy), length_(length), consumers_(consumers) {}

  [[nodiscard]] Rule makeSplitRule() const {
    const auto requireCheck = [this](Message requirement, MatchResult (SplitRound::*checkMethod)(const Match&) const) {
      return Constraint{std::move(requirement),
                        [round = *this, checkMethod](Match& match) { return (round.*checkMethod)(match); }};
    };
    const auto requireInHeightMode = [&](Message requirement,
                                         MatchResult (SplitRound::*checkMethod)(const Match&) const) {
      return strategy_.splitsBatch ? requireCondition(std::move(requirement), true, {})
                                   : requireCheck(std::move(requirement), checkMethod);
    };
    const std::string& rates = options_.getValue("rates");
    const bool hasDevices = options_.getValue("device0") != "none" || options_.getValue("device1") != "none";
    return {
        .pattern = makeChainPattern(length_),
        .guards = {{"M1", requirePatternMatch(
                              makeMessage("the node is the tail of a chain of directly connected convolutions"))},
                   {"M2", {makeMessage("the tail has no device_type"), checkTailIsNotBranch}},
                   {"M3", requireCondition(
                              makeMessage("the tail is a known parallel operator, as every convolution is"), true, {})},
                   {"M4", {makeMessage("the tail has a user"), checkTailHasUser}},
                   {"M5", {makeMessage("the tail has at most one user"), checkTailIsNotShared}},
                   {"M6", requireCondition(makeMessage("there is a strategy: both rates are positive"),
                                           parseRates(rates).has_value(),
                                           makeMessage("the rates %1 are not both positive", rates))},
                   {"M7", requireCondition(makeMessage("a device is supported"), hasDevices,
                                           makeMessage("both devices are none"))},
                   {"M8", requireCheck(makeMessage("the tail has exactly one recorded consumer"),
                                       &SplitRound::checkTailHasSingleConsumer)},
                   {"M9", requireCheck(makeMessage("each earlier convolution has exactly one recorded consumer"),
                                       &SplitRound::checkInnerNodesHaveSingleConsumer)},
                   {"M10", requireCondition(makeMessage("in N mode, the chain is longer than 2"),
                                            !strategy_.splitsBatch || length_ != 2,
                                            makeMessage("chains of length 2 are not split along the batch"))},
                   {"M11", requireCheck(makeMessage("the shapes are known"), &SplitRound::checkShapesKnown)},
                   {"M12", requireInHeightMode(makeMessage("in H mode, the rates sum to at most the tail's height"),
                                               &SplitRound::checkEnoughRows)},
                   {"M13", requireInHeightMode(makeMessage("in H mode, every pad_mode is SAME"),
                                               &SplitRound::checkPadModesAreSame)},
                   {"M14", requireInHeightMode(makeMessage("in H mode, both values of ratio are positive"),
                                               &SplitRound::checkRatioIsPositive)},
                   {"M15",
                    requireCheck(makeMessage("the head's input shape is known"), &SplitRound::checkInputShapeKnown)},
                   {"M16", requireInHeightMode(makeMessage("in H mode, the overlap does not extend above row 0"),
                                               &SplitRound::checkOverlapInBounds)},
                   {"M17", requireCheck(makeMessage("in N mode, each branch gets a batch item; no release checks this"),
                                        &SplitRound::checkBatchesAreNonEmpty)}},
        .rewrite = [round = *this](Match& match,
                                   Rewriter& rewriter) { round.makeConvChain(match).splitChain(match, rewriter); },
        .onGuardFailure =
            [round = *this](const Match& match, std::string_view guardLabel, Rewriter& rewriter) {
              // Lite fills in the pads between M12 and M13, and leaves them there.
              if (!round.strategy_.replaysLite || round.strategy_.splitsBatch ||
                  !containsListItem("M13 M14 M16", ' ', guardLabel))
                return;
              if (const ConvChain chain = round.makeConvChain(match); chain.hasInputShape()) chain.writePads(rewriter);
            }};
  }

 private:
  [[nodiscard]] ConvChain makeConvChain(const Match& match) const {
    std::vector<NodeId> convolutions(length_, match.getRoot());
    for (size_t i = length_ - 1; i > 0; --i) convolutions[i - 1] = match.getGraph().getInput(convolutions[i], 0);
    return {match.getGraph(), std::move(convolutions), strategy_};
  }

  [[nodiscard]] MatchResult checkSingleConsumer(const Match& match, NodeId id) const {
    const auto recorded = consumers_->find(id);
    const size_t consumerCount = recorded == consumers_->end() ? 0 : recorded->second.size();
    if (consumerCount == 1) return {};
    return match.getGraph().getUsers(id).size() == 1
               ? failMatch("%1 feeds an earlier split, so %2 consumers are recorded",
                           getDisplayName(match.getGraph()[id]), consumerCount)
               : failMatch("%1 has %2 consumers", getDisplayName(match.getGraph()[id]), consumerCount);
  }
  [[nodiscard]] MatchResult checkTailHasSingleConsumer(const Match& match) const {
    return checkSingleConsumer(match, match.getRoot());
  }
  [[nodiscard]] MatchResult checkInnerNodesHaveSingleConsumer(const Match& match) const {
    NodeId id = match.getRoot();
    for (size_t i = 1; i < length_; ++i) {
      id = match.getGraph().getInput(id, 0);
      if (auto result = checkSingleConsumer(match, id); !result) return result;
    }
    return {};
  }

  [[nodiscard]] MatchResult checkShapesKnown(const Match& match) const {
    return makeConvChain(match).checkAttributesAndShapesKnown();
  }
  [[nodiscard]] MatchResult checkInputShapeKnown(const Match& match) const {
    return makeConvChain(match).hasInputShape()
               ? MatchResult()
               : failMatch("the shape of %1 is unknown", getDisplayName(match.getNode("x")));
  }

  [[nodiscard]] MatchResult checkEnoughRows(const Match& match) const {
    const int64_t rowCount = makeConvChain(match).getPlannedOutputSize();
    const int64_t rateSum = strategy_.rates[0] + strategy_.rates[1];
    return rateSum > rowCount ? failMatch("the rates sum to %1, but the tail has %2 rows", rateSum, rowCount)
                              : MatchResult();
  }

  [[nodiscard]] MatchResult checkPadModesAreSame(const Match& match) const {
    const ConvChain chain = makeConvChain(match);
    for (size_t i = length_; i-- > 0;) {
      if (chain.getPadMode(i) != PadMode::Same)
        return failMatch("%1 has pad_mode %2", getDisplayName(match.getGraph()[chain.getConvolutions()[i]]),
                         getPadModeName(chain.getPadMode(i)));
    }
    return {};
  }

  [[nodiscard]] MatchResult checkRatioIsPositive(const Match& match) const {
    const ConvChain chain = makeConvChain(match);
    if (!chain.hasInputShape()) return {};
    const auto [first, second] = chain.computePlan().ratio;
    return first > 0 && second > 0
               ? MatchResult()
               : failMatch("ratio would be (%1, %2): the overlap leaves a branch empty", first, second);
  }

  [[nodiscard]] MatchResult checkOverlapInBounds(const Match& match) const {
    const ConvChain chain = makeConvChain(match);
    const SplitPlan plan = chain.computePlan();
    const int64_t boundary = plan.computeBoundary(chain.getPlannedInputSize());
    return plan.overlap <= boundary
               ? MatchResult()
               : failMatch("the overlap of %1 rows exceeds the split boundary at row %2", plan.overlap, boundary);
  }

  [[nodiscard]] MatchResult checkBatchesAreNonEmpty(const Match& match) const {
    if (!strategy_.splitsBatch || strategy_.replaysLite) return {};
    const ConvChain chain = makeConvChain(match);
    const int64_t batchSize = chain.getPlannedInputSize();
    return chain.computePlan().computeBoundary(batchSize) < batchSize
               ? MatchResult()
               : failMatch("the rates assign all %1 batch items to the first branch; Lite would split anyway",
                           batchSize);
  }

  PassOptions options_;
  SplitStrategy strategy_;
  size_t length_;
  const ConsumerMap* consumers_;
};

/// Returns the length of the longest chain of convolutions that each have one consumer. The scan stops at the first
/// operator that has a device.
size_t computeMaxChainLength(const Graph& graph, const ConsumerMap& consumers) {
  IndexedVector<NodeId, size_t> chainLengths(graph.getNodes().size());
  size_t maxLength = 0;
  for (const NodeId id : graph.getCalls()) {
    const Node& node = graph[id];
    if (findAssignedDevice(node, AttributeBlock::Primitive)) break;
    if (!isConvolution(node) || node.operands.empty() || !node.operands[0].node || consumers.at(id).size() > 1)
      continue;
    maxLength = std::max(maxLength, chainLengths[id] = chainLengths[node.operands[0].node] + 1);
  }
  return maxLength;
}

void recordConsumers(const Rewriter& graph, ConsumerMap& consumers) {
  for (NodeId id(0); id.value < graph.size(); ++id.value) {
    if (!isConvolution(graph[id])) continue;
    std::set<NodeId>& recorded = consumers[id];
    for (const Use use : graph.getUsers(id)) recorded.insert(use.user);
  }
}

/// Runs one round for each chain length, longest first. The round for length 2 always runs, so that every convolution
/// gets a candidate result.
void runSplitRounds(RewriteDriver& driver, const PassOptions& options) {
  const Graph& graph = driver.getRewriter().getOriginalGraph();
  const SplitStrategy strategy = makeSplitStrategy(graph, options);
  ConsumerMap consumers;
  recordConsumers(driver.getRewriter(), consumers);
  for (size_t length = std::clamp<size_t>(computeMaxChainLength(graph, consumers), 2, kMaxChainLength); length >= 2;
       --length) {
    driver.applyRule(SplitRound(options, strategy, length, &consumers).makeSplitRule());
    recordConsumers(driver.getRewriter(), consumers);
  }
}

/// Infers `rates` from `result`: the output sizes of the first pair of branches are rates that produce the same split.
/// Returns an empty map if there is no such pair.
OptionMap inferSplitOptions(const Graph& result) {
  for (const NodeId id : result.getCalls()) {
    const Node& concat = result[id];
    const auto axis = findIntegerAttribute(concat, "axis");
    if (concat.op != "Concat" || !axis) continue;
    std::vector<int64_t> sizes;
    for (const Operand& input : concat.getInputs()) {
      if (!input.node || !findAssignedDevice(result[input.node], AttributeBlock::Node)) continue;
      const TypePtr& type = result[input.node].type;
      if (type && type->shape && std::cmp_less(*axis, type->shape->size()) && *axis >= 0)
        sizes.push_back(std::min((*type->shape)[static_cast<size_t>(*axis)], kMaxRate));
    }
    if (sizes.size() == 2 && std::ranges::min(sizes) > 0) return {{"rates", absl::StrJoin(sizes, ":")}};
  }
  return {};
}

}  // namespace

Pass makeMultiConvSplitPass() {
  const std::vector<std::string> devices{"cpu", "gpu", "npu", "none"};
  return {.name = "MultiConvSplitPass",
          .dumpName = "multi_conv_split",
          .summary = makeMessage("Splits a chain of convolutions into two branches, along the batch if the batch size "
                                 "is above 1 and otherwise along the height."),
          .optionSpecs =
              {{"rates", makeMessage("The size ratio of the two branches, used as written and not reduced"), "1:1"},
               {"device0", makeMessage("The first device. Branch 1 always gets device_type 0"), "cpu", devices},
               {"device1", makeMessage("The second device. Branch 2 always gets device_type 1"), "gpu", devices}},
          .releases = {"2.0.0"},
          .ruleFactory = [](const PassOptions& options) { return SplitRound(options, {}, 2, nullptr).makeSplitRule(); },
          .runDriver = runSplitRounds,
          .inferOptions = inferSplitOptions};
}

}  // namespace passlens
