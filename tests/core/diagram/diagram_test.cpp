#include "core/diagram/diagram.h"

#include <gmock/gmock.h>

#include "core/query/search.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

Comparison makeSelfComparison(const std::vector<std::string>& lines) {
  const GraphPtr graph = makeGraphFromLines(lines);
  return Comparison(Diff(graph, graph));
}

std::vector<std::string> collectTitles(const Diagram& diagram) {
  std::vector<std::string> titles;
  for (const Diagram::DiagramNode& node : diagram.nodes) titles.push_back(node.title);
  return titles;
}

/// Returns each edge of `diagram` as `from>to`, prefixed with `+` if it was added or `-` if it was removed.
std::vector<std::string> formatEdges(const Diagram& diagram) {
  std::vector<std::string> edges;
  for (const Diagram::DiagramEdge& edge : diagram.edges) {
    const std::string sign = edge.status == DiffStatus::Added ? "+" : "-";
    edges.push_back((edge.status == DiffStatus::Same ? "" : sign) + diagram.nodes[edge.from].title + ">" +
                    diagram.nodes[edge.to].title);
  }
  return edges;
}

TEST(Diagrams, ContractsStructuralOpsAndInlinesWeights) {
  const Comparison comparison =
      makeSelfComparison({"%0 = Load(%w1, U)", "%1 = Split(%a, %0)", "%2 = TupleGetItem(%1, 1)",
                          "%3 = UpdateState(U, %0)", "%4 = Depend(%2, %3)", "%5 = MakeTuple(%4, %b)", "%6 = AddN(%5)"});
  const Diagram diagram = makeDiagram(comparison, makeEntireGraphOptions(comparison));
  EXPECT_THAT(formatEdges(diagram), UnorderedElementsAre("a>Split", "Split>AddN", "b>AddN", "AddN>Return"));
  EXPECT_EQ(diagram.nodes[LayoutNodeId(2)].rows.at(0).label, "w1");
  EXPECT_THAT(collectTitles(makeDiagram(comparison, {.showsEntireGraph = true, .showsEveryNode = true})),
              testing::IsSupersetOf({"w1", "Load", "UpdateState"}));
}

TEST(Diagrams, MappedNodesShareOneDiagramNode) {
  const Comparison comparison = compareGraphs({"%0 = Neg(%a)", "%1 = Exp(%0)"}, {"%0 = Abs(%a)", "%1 = Exp(%0)"});
  EXPECT_THAT(formatEdges(makeDiagram(comparison, makeEntireGraphOptions(comparison))),
              UnorderedElementsAre("-a>Neg", "-Neg>Exp", "+a>Abs", "+Abs>Exp", "Exp>Return"));
}

TEST(Diagrams, HopCountExpandsContextAndHiddenNeighborsAreCounted) {
  const auto makeChain = [](const std::string& op) {
    return std::vector<std::string>{"%0 = A(%a)", "%1 = B(%0)", "%2 = " + op + "(%1)", "%3 = C(%2)", "%4 = D(%3)"};
  };
  const Comparison comparison = compareGraphs(makeChain("Old"), makeChain("New"));
  DiagramOptions options = makeChangesOptions(comparison);
  const Diagram oneHopDiagram = makeDiagram(comparison, options);
  EXPECT_THAT(collectTitles(oneHopDiagram), ElementsAre("B", "Old", "New", "C"));
  EXPECT_EQ(oneHopDiagram.nodes[LayoutNodeId(0)].hiddenProducerCount, 1);
  options.hopCount = 2;
  EXPECT_THAT(collectTitles(makeDiagram(comparison, options)), ElementsAre("A", "B", "Old", "New", "C", "D"));
}

TEST(Diagrams, ShowsChangedStructuralOps) {
  const Comparison comparison = compareGraphs({"%0 = Neg(%a)", "%1 = UpdateState(U, %b)", "%2 = Depend(%0, %1)"},
                                              {"%0 = Neg(%a)", "%1 = UpdateState(U, %b, %0)", "%2 = Depend(%0, %1)"});
  EXPECT_THAT(formatEdges(makeDiagram(comparison, makeChangesOptions(comparison))),
              testing::Contains("+Neg>UpdateState"));
}

TEST(Diagrams, ShowsOldAndNewValueOfChangedAttribute) {
  const Comparison comparison = compareGraphs({"%0 = Neg(%a) {k: 1}"}, {"%0 = Neg(%a) {k: 2}"});
  const std::vector<DiagramRow> rows =
      makeDiagram(comparison, makeChangesOptions(comparison)).nodes[LayoutNodeId(1)].rows;
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(std::tie(rows[0].label, rows[0].detail, rows[0].status), std::tuple("k", "1", DiffStatus::Removed));
  EXPECT_EQ(std::tie(rows[1].label, rows[1].detail, rows[1].status), std::tuple("k", "2", DiffStatus::Added));
}

TEST(Captions, FormatsScopeAsPythonPath) {
  const GraphPtr graph = makeGraphFromLines(
      {"%0 = Neg(%a) # Gradients/Default/network-WithLossCell/_backbone-Net/body-Seq/0-Conv2d/gradConv2D/Neg-op7"});
  EXPECT_EQ(formatNodeSubtitle(getNodeByOperator(*graph, "Neg")), "∇ body.0 · op7");
}

TEST(Search, RequiresAllKeywordsAndRanksNameMatchesFirst) {
  const Comparison comparison =
      makeSelfComparison({"%0 = Cast(%a) {from: relu} # D/Cast-op1", "%1 = ReLU(%0) {mode: 3} # D/ReLU-op2"});
  const auto searchOperators = [&](std::string_view query) {
    std::vector<std::string> operators;
    for (const EntryId entry : searchDiff(comparison.diff, Query(query)))
      operators.push_back(comparison.diff.getNode(entry).op);
    return operators;
  };
  EXPECT_THAT(searchOperators("RELU"), ElementsAre("ReLU", "Cast"));
  EXPECT_THAT(searchOperators("relu mode=3"), ElementsAre("ReLU"));
  EXPECT_THAT(searchOperators(" "), testing::IsEmpty());
}

TEST(Search, GetsNodeByIdOrUniqueSuffix) {
  const GraphPtr graph =
      makeGraphFromLines({"%0 = Conv2D(%a) # x/Conv2D-op1", "%1 = DepthwiseConv2D(%0) # x/DepthwiseConv2D-op1"});
  EXPECT_EQ((*graph)[getNodeByName(*graph, "Conv2D-op1")].id, "%0");
  EXPECT_EQ((*graph)[getNodeByName(*graph, "%1")].op, "DepthwiseConv2D");
  EXPECT_THAT(captureErrorMessage([&] { getNodeByName(*graph, "op1"); }),
              HasSubstr("ambiguous node name op1: expected 1 match, got 2"));
  EXPECT_EQ(captureErrorMessage([&] { getNodeByName(*graph, "Mul"); }), "no node is named Mul");
}

}  // namespace
}  // namespace passlens::test
