// Directly connects two chains that were split along the batch, removing the Concat and the split between them.
#include <algorithm>

#include "core/ops/attributes.h"
#include "core/ops/operators.h"
#include "core/rewrite/constraints.h"
#include "passes/lite/passes.h"

namespace passlens {
namespace {

size_t getSplitCount(const Match& match) {
  return static_cast<size_t>(findIntegerAttribute(match.getNode("split"), "number_split").value_or(0));
}

MatchResult checkUserCount(const Match& match, NodeId id, size_t expectedCount) {
  const size_t userCount = match.getGraph().getUsers(id).size();
  return userCount == expectedCount ? MatchResult()
                                    : failMatch("%1: expected %3 consumers, got %2",
                                                getDisplayName(match.getGraph()[id]), userCount, expectedCount);
}

MatchResult checkSplitCountMatches(Match& match) {
  const size_t inputCount = match.getBoundNodes("parts").size();
  return inputCount == getSplitCount(match)
             ? MatchResult()
             : failMatch("number_split is %1, but the Concat has %2 inputs", getSplitCount(match), inputCount);
}

MatchResult checkConcatAxisIsBatch(Match& match) {
  const int64_t axis = findIntegerAttribute(match.getNode("concat"), "axis").value_or(0);
  return axis == 0 ? MatchResult() : failMatch("the Concat's axis is %1", axis);
}

MatchResult checkUsersAreTupleGetItems(Match& match) {
  for (const Use use : match.getGraph().getUsers(match.getRoot())) {
    const Node& user = match.getGraph()[use.user];
    if (getStructuralOpKind(user) != StructuralOpKind::TupleGetItem)
      return failMatch("the user %1 is not a TupleGetItem", getDisplayName(user));
    if (auto result = checkUserCount(match, use.user, 1); !result) return result;
  }
  return {};
}

/// Returns the Concat input that corresponds to the TupleGetItem `item`, or an invalid id if its index is out of range.
NodeId findConcatInput(const Match& match, NodeId item) {
  const size_t index = findTupleItemIndex(match.getGraph(), match.getGraph()[item]).value_or(SIZE_MAX);
  return index < match.getBoundNodes("parts").size() ? match.getBoundNodes("parts")[index] : NodeId();
}

/// Checks that the split reproduces the inputs of the Concat. Lite checks neither the axis, the ratios nor the overlap
/// of the split.
MatchResult checkSlicesMatchInputs(Match& match) {
  const Node& split = match.getNode("split");
  if (const int64_t axis = findIntegerAttribute(split, "split_dim").value_or(0); axis != 0)
    return failMatch("the split's axis is %1", axis);
  for (const char* key : {"extend_top", "extend_bottom"}) {
    const auto overlaps = findIntegerListAttribute(split, key).value_or(std::vector<int64_t>());
    if (std::ranges::count(overlaps, 0) != std::ssize(overlaps))
      return failMatch("%1 is %2", key, formatValue(*split.findAttribute(key)));
  }
  for (const Use use : match.getGraph().getUsers(match.getRoot())) {
    const NodeId concatInput = findConcatInput(match, use.user);
    const TypePtr& sliceType = match.getGraph()[use.user].type;
    const TypePtr inputType = concatInput ? match.getGraph()[concatInput].type : nullptr;
    if (!sliceType || !inputType || !sliceType->shape || sliceType->shape != inputType->shape) {
      return failMatch("%1: expected the Concat input's type %3, got %2", getDisplayName(match.getGraph()[use.user]),
                       sliceType ? formatType(*sliceType) : "?", inputType ? formatType(*inputType) : "?");
    }
  }
  return {};
}

/// Replaces each TupleGetItem of the split with the corresponding Concat input. With `replaysLite`, the i-th recorded
/// user gets the i-th input regardless of its index, as in Lite.
void bypassConcatSplit(Match& match, Rewriter& rewriter, bool replaysLite) {
  const std::vector<Use> items(rewriter.getUsers(match.getRoot()).begin(), rewriter.getUsers(match.getRoot()).end());
  MatchResult liteResult = checkSlicesMatchInputs(match);
  for (size_t i = 0; i < items.size(); ++i) {
    const NodeId correctInput = findConcatInput(match, items[i].user);
    if (liteResult && correctInput != match.getBoundNodes("parts")[i])
      liteResult = failMatch("the TupleGetItem users are not in index order");
    rewriter.replaceAllUsesWith(items[i].user, replaysLite ? match.getBoundNodes("parts")[i] : correctInput);
  }
  if (!liteResult)
    match.addRemark(replaysLite ? Remark::Kind::Miscompile : Remark::Kind::AvoidedMiscompile,
                    makeMessage("Lite connects the wrong data here: %1.", liteResult.error()));
}

Rule makeEliminateConcatSplitRule(const PassOptions& options) {
  const bool replaysLite = options.isReplayingRelease();
  return {
      .pattern = matchCall("SplitWithOverlap", {matchCall("Concat", {matchVariadic("parts")}).bindTo("concat")})
                     .bindTo("split"),
      .guards = {{"E1", requirePatternMatch(makeMessage("the node is a SplitWithOverlap of a Concat"))},
                 {"E2",
                  {makeMessage("the Concat has one consumer"),
                   [](Match& match) { return checkUserCount(match, match["concat"], 1); }}},
                 {"E3", {makeMessage("number_split equals the Concat's number of inputs"), checkSplitCountMatches}},
                 {"E4", {makeMessage("the Concat's axis is 0"), checkConcatAxisIsBatch}},
                 {"E5",
                  {makeMessage("the split has number_split consumers"),
                   [](Match& match) { return checkUserCount(match, match.getRoot(), getSplitCount(match)); }}},
                 {"E6", {makeMessage("each consumer is a TupleGetItem with one consumer"), checkUsersAreTupleGetItems}},
                 {"E7",
                  {makeMessage("the slices equal the inputs of the Concat; no release checks this"),
                   [=](Match& match) { return replaysLite ? MatchResult() : checkSlicesMatchInputs(match); }}}},
      .rewrite = [=](Match& match, Rewriter& rewriter) { bypassConcatSplit(match, rewriter, replaysLite); }};
}

}  // namespace

Pass makeEliminateConcatSplitPass() {
  return {.name = "EliminateConcatSplit",
          .dumpName = "eliminate_concat_split",
          .summary = makeMessage("Removes a Concat along the batch and the SplitWithOverlap that splits it again."),
          .releases = {"2.0.0"},
          .ruleFactory = makeEliminateConcatSplitRule};
}

}  // namespace passlens
