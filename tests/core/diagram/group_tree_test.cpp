#include "core/diagram/group_tree.h"

#include <format>

#include <gmock/gmock.h>

#include "core/analysis/call_tree.h"
#include "core/diagram/diagram.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

using testing::Contains;
using testing::Not;

constexpr int kBlockCount = 40;

/// Returns a chain of identical blocks of five kernels each, and a final node that also uses the first node.
std::vector<std::string> makeBlockChain(const std::string& thirdActivation = "ReLU") {
  std::vector<std::string> lines{"%0 = Neg(%a) # Default/Neg-op0"};
  for (int block = 0; block < kBlockCount; ++block) {
    for (const std::string& op : {std::string("Exp"), std::string("Log"), block == 2 ? thirdActivation : "ReLU",
                                  std::string("Sqrt"), std::string("Abs")})
      lines.push_back(std::format("%{0} = {1}(%{2}) # Default/net-Net/body-SequentialCell/{3}-Block/{1}-op{0}",
                                  lines.size(), op, lines.size() - 1, block));
  }
  lines.push_back(std::format("%{} = Add(%{}, %0) # Default/Add-op999", lines.size(), lines.size() - 1));
  return lines;
}

DiagramOptions makeCollapsedOptions(const Comparison& comparison) {
  return {.showsEntireGraph = true,
          .groupTree = std::make_shared<const GroupTree>(comparison.diff),
          .groupExpansions = GroupExpansionMap()};
}

const Diagram::DiagramNode& getDiagramNode(const Diagram& diagram, const Comparison& comparison, std::string_view op) {
  return diagram.nodes[diagram.nodeIds[comparison.diff.findEntry(
      Side::After, getCallByOperator(comparison.diff.getGraph(Side::After), op))]];
}

TEST(NodeGroups, IdenticalBlocksAreOneNodeUntilExpanded) {
  const Comparison comparison = compareGraphs(makeBlockChain(), makeBlockChain());
  DiagramOptions options = makeCollapsedOptions(comparison);
  const Diagram collapsed = makeDiagram(comparison, options);
  EXPECT_THAT(getDiagramNode(collapsed, comparison, "Exp").title, testing::EndsWith("body.0…39  × 40"));
  EXPECT_EQ(getDiagramNode(collapsed, comparison, "Exp").subtitle, "Σ 200");

  options.groupExpansions =
      GroupExpansionMap{{(*options.groupTree)[getDiagramNode(collapsed, comparison, "Exp").group].key, true}};
  EXPECT_EQ(makeDiagram(comparison, options).nodes.size(), collapsed.nodes.size() - 1 + kBlockCount);
}

TEST(NodeGroups, TitlesAreTranslated) {
  const Comparison comparison = compareGraphs(makeBlockChain(), makeBlockChain());
  const auto addBrackets = [](const char* formatString) { return std::format("[{}]", formatString); };
  EXPECT_THAT(
      getDiagramNode(makeDiagram(comparison, makeCollapsedOptions(comparison), addBrackets), comparison, "Exp").title,
      testing::EndsWith("body.0…39]  × 40"));
}

TEST(NodeGroups, CollapsedGroupCountsChangesAndFocusStaysExpanded) {
  const Comparison comparison = compareGraphs(makeBlockChain(), makeBlockChain("GeLU"));
  DiagramOptions options = makeCollapsedOptions(comparison);
  EXPECT_THAT(getDiagramNode(makeDiagram(comparison, options), comparison, "GeLU").rows,
              Contains(testing::AllOf(testing::Field(&DiagramRow::status, DiffStatus::Added),
                                      testing::Field(&DiagramRow::label, "1"))));
  options.focus = {
      comparison.diff.findEntry(Side::After, getCallByOperator(comparison.diff.getGraph(Side::After), "GeLU"))};
  EXPECT_EQ(getDiagramNode(makeDiagram(comparison, options), comparison, "GeLU").title, "GeLU");
}

TEST(NodeGroups, LongEdgeBecomesStubAtBothEnds) {
  const Comparison comparison = compareGraphs(makeBlockChain(), makeBlockChain());
  const Diagram diagram = makeDiagram(comparison, {.showsEntireGraph = true, .stubsLongEdges = true});
  EXPECT_EQ(getDiagramNode(diagram, comparison, "Neg").rows.at(0).target,
            getDiagramNode(diagram, comparison, "Add").entry);
  EXPECT_EQ(getDiagramNode(diagram, comparison, "Add").rows.at(0).target,
            getDiagramNode(diagram, comparison, "Neg").entry);
  EXPECT_EQ(diagram.edges.size(), diagram.nodes.size() - 1);
}

TEST(NodeScopeInference, InfersTrainingPhasesAndGradientCells) {
  const StepRef stepRef = getExampleStep("validate");
  const GraphPtr graph = stepRef.run.loadGraph(stepRef.step);
  const NodeScopes scopes = inferNodeScopes(*graph);
  EXPECT_EQ(scopes[getCallByOperator(*graph, "Conv2D")].phase, TrainingPhase::Forward);
  EXPECT_EQ(scopes[getCallByOperator(*graph, "ApplyMomentum")].phase, TrainingPhase::Optimizer);
  const NodeScope& gradient = scopes[getCallByOperator(*graph, "BatchNormGrad")];
  EXPECT_EQ(gradient.phase, TrainingPhase::Backward);
  ASSERT_TRUE(gradient.forwardNode);
  EXPECT_EQ((*graph)[gradient.forwardNode].op, "BatchNorm");
  EXPECT_EQ(gradient.cell, scopes[gradient.forwardNode].cell);
}

TEST(CallTrees, ListsEverySubgraphOnce) {
  const StepRef stepRef = getExampleStep("abstract_specialize");
  const GraphPtr graph = stepRef.run.loadGraph(stepRef.step);
  size_t subgraphCount = 0;
  size_t callCount = 0;
  for (const CallTreeRow& row : computeCallTree(*graph)) {
    subgraphCount += row.clones.size();
    callCount += row.callCount;
    EXPECT_THAT(row.name, Not(testing::MatchesRegex(".*[.][0-9]+")));
  }
  EXPECT_EQ(subgraphCount, graph->countSubgraphsWithBody());
  EXPECT_EQ(callCount, graph->getCalls().size());
}

}  // namespace
}  // namespace passlens::test
