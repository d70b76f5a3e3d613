#include <gmock/gmock.h>

#include "core/rewrite/constraints.h"
#include "core/rewrite/verifier.h"
#include "tests/support/files.h"
#include "tests/support/passes.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Matches `pattern` at the node that the graph of `lines` returns. Returns `matches`, or the reason for the mismatch.
std::string matchReturnedNode(const NodePattern& pattern, const std::vector<std::string>& lines) {
  const Rewriter graph(makeGraphFromLines(lines));
  PatternBindings bindings;
  const MatchResult result =
      matchPattern(pattern, graph, graph.getInput(getCallByOperator(graph.getOriginalGraph(), "Return"), 0), bindings);
  return result ? "matches" : result.error().renderEnglish();
}

RewriteResult runRule(const Rule& rule, const GraphPtr& graph) {
  RewriteDriver driver(graph);
  driver.applyRule(rule);
  return std::move(driver).takeResult();
}

Rule makeNegToAbsRule(Rule::Order order) {
  return {.order = order,
          .pattern = matchCall("Neg", {matchAny("x")}),
          .guards = {{"N1", requirePatternMatch({})}},
          .rewrite = [](Match& match, Rewriter& rewriter) {
            rewriter.replaceAllUsesWith(match.getRoot(), rewriter.createCall({"Abs", {match["x"]}}, match.getRoot()));
          }};
}

TEST(NodePatterns, OperandCountMustMatchIncludingMonads) {
  EXPECT_EQ(matchReturnedNode(matchCall("Neg", {matchAny("x")}), {"%0 = Neg(%a, U)"}),
            "Neg %0: expected 1 inputs, got 2");
}

TEST(NodePatterns, DoesNotCommuteOrSkipStructuralOps) {
  const NodePattern pattern = matchCall("Add", {matchCall("Neg", {matchAny("x")}), matchAny("y")});
  EXPECT_EQ(matchReturnedNode(pattern, {"%0 = Neg(%a)", "%1 = Add(%0, %b)"}), "matches");
  EXPECT_EQ(matchReturnedNode(pattern, {"%0 = Neg(%a)", "%1 = Add(%b, %0)"}), "input 1 of Add %1: expected Neg, got b");
  EXPECT_THAT(matchReturnedNode(pattern, {"%0 = Neg(%a)", "%1 = Depend(%0, %c)", "%2 = Add(%1, %b)"}),
              HasSubstr("expected Neg, got Depend %1"));
}

TEST(NodePatterns, OperandsAfterVariadicAlignFromRight) {
  EXPECT_EQ(matchReturnedNode(matchCall("F", {matchVariadic(), matchConstant({int64_t{7}})}), {"%0 = F(%a, %b, 7)"}),
            "matches");
  EXPECT_EQ(matchReturnedNode(matchCall("F", {matchVariadic(), matchConstant({int64_t{7}})}), {"%0 = F(7)"}),
            "matches");
  EXPECT_NE(matchReturnedNode(matchCall("F", {matchVariadic(), matchConstant({int64_t{7}})}), {"%0 = F(7, 8)"}),
            "matches");
  EXPECT_NE(matchReturnedNode(matchCall("F", {matchVariadic(), matchVariadic()}), {"%0 = F(%a)"}), "matches");
}

TEST(NodePatterns, RepeatedBindingRequiresEqualNode) {
  const NodePattern square = matchCall("Mul", {matchAny("x"), matchAny("x")});
  EXPECT_EQ(matchReturnedNode(square, {"%0 = Mul(%a, %a)"}), "matches");
  EXPECT_EQ(matchReturnedNode(square, {"%0 = Add(%a, 1)", "%1 = Add(%a, I64(1))", "%2 = Mul(%0, %1)"}), "matches");
  EXPECT_EQ(matchReturnedNode(square, {"%0 = Mul(%a, %b)"}), "input 2 of Mul %0: expected a, got b");
}

TEST(Traversals, RuleOrderSelectsBreadthFirstOrTopological) {
  const GraphPtr graph = makeGraphFromLines({"%0 = Neg(%a)", "%1 = Exp(%0)", "%2 = Neg(%b)", "%3 = Add(%1, %2)"});
  const auto collectRootIds = [&](Rule::Order order) {
    std::vector<std::string> ids;
    for (const AppliedMatch& appliedMatch : runRule(makeNegToAbsRule(order), graph).appliedMatches)
      ids.push_back((*graph)[appliedMatch.root].id);
    return ids;
  };
  EXPECT_THAT(collectRootIds(Rule::Order::FromOutput), ElementsAre("%2", "%0"));
  EXPECT_THAT(collectRootIds(Rule::Order::Topological), ElementsAre("%0", "%2"));
}

TEST(Traversals, EntersCalledGraphsButNotFusedKernels) {
  const std::string body = "subgraph @f(%para9_x) {\n  %0(y) = Neg(%para9_x)\n  Return(%0)\n}\n";
  const std::string caller = makeIrText({"%0 = call @f(%a)"});
  EXPECT_EQ(runRule(makeNegToAbsRule(Rule::Order::FromOutput), parseGraphText(caller + body)).appliedMatches.size(), 1);
  const RewriteResult fused = runRule(makeNegToAbsRule(Rule::Order::FromOutput),
                                      parseGraphText(caller + "subgraph attr:\ngraph_kernel: Neg\n" + body));
  EXPECT_THAT(fused.candidates.at(0).reason.renderEnglish(), HasSubstr("inside a fused kernel"));
}

TEST(Journals, SnapshotAfterMatchHasExactMapping) {
  const RewriteResult result = runRule(makeNegToAbsRule(Rule::Order::Topological),
                                       makeGraphFromLines({"%0 = Neg(%a) # s/Neg-op4", "%1 = Neg(%0) # s/Neg-op9"}));
  const GraphSnapshot afterFirstMatch = makeSnapshot(result.journal, result.appliedMatches[0].endEditIndex);
  EXPECT_THAT(getEntryOperators(*afterFirstMatch.graph), ElementsAre("Abs", "Neg", "Return"));
  EXPECT_EQ(getNodeByOperator(*afterFirstMatch.graph, "Abs").name, "s/Abs-op10");
  const Diff secondDiff = diffSnapshots(afterFirstMatch, result.result);
  EXPECT_THAT(getOperatorsByStatus(DiffStatus::Removed, secondDiff), ElementsAre("Neg"));
  EXPECT_THAT(getOperatorsByStatus(DiffStatus::Same, secondDiff), ElementsAre("Abs"));
}

TEST(Rewriters, ErasingDeadNodeRemovesItsUses) {
  Rewriter graph(makeGraphFromLines({"%0 = Exp(%a)", "%1 = Neg(%0)", "%2 = Abs(%1)", "%3 = Add(%0, %2)"}));
  graph.replaceAllUsesWith(getCallByOperator(graph.getOriginalGraph(), "Abs"),
                           getCallByOperator(graph.getOriginalGraph(), "Exp"));
  graph.eraseDeadNodes();
  EXPECT_FALSE(graph.isAlive(getCallByOperator(graph.getOriginalGraph(), "Neg")));
  EXPECT_EQ(graph.getUsers(getCallByOperator(graph.getOriginalGraph(), "Exp")).size(), 2);
}

TEST(Verifier, RejectsPassThatCreatesCycle) {
  Rule rule = makeNegToAbsRule(Rule::Order::Topological);
  rule.rewrite = [](Match& match, Rewriter& rewriter) {
    rewriter.setInput({match.getRoot(), 0}, rewriter.getUsers(match.getRoot()).front().user);
  };
  EXPECT_THAT(captureErrorMessage([&] { runRule(rule, makeGraphFromLines({"%0 = Neg(%a)", "%1 = Exp(%0)"})); }),
              HasSubstr("depends on itself"));
}

TEST(Verifier, ReportsTupleIndexOutOfRange) {
  const GraphPtr graph =
      makeGraphFromLines({"%0 = Split(%a)", ": (<null>) -> (<Tuple[Tensor[Float32]*2]>)", "%1 = TupleGetItem(%0, 2)"});
  EXPECT_EQ(verifyGraph(*graph).at(0).renderEnglish(), "TupleGetItem %1: tuple index 2 is out of range for tuple[2]");
}

}  // namespace
}  // namespace passlens::test
