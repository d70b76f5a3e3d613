#include <format>
#include <random>

#include <gmock/gmock.h>

#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Diffs, SwappedOperandsAreRewiredNotReplaced) {
  const Comparison comparison = compareGraphs({"%0 = Sub(%a, %b)"}, {"%0 = Sub(%b, %a)"});
  EXPECT_THAT(getOperatorsByStatus(DiffStatus::Rewired, comparison.diff), ElementsAre("Sub"));
  EXPECT_THAT(getOperatorsByStatus(DiffStatus::Added, comparison.diff), IsEmpty());
}

TEST(Diffs, RewiredStatusDoesNotPropagateToUsers) {
  const Comparison comparison = compareGraphs({"%0 = Neg(%a)", "%1 = Abs(%0)", "%2 = Exp(%1)"},
                                              {"%0 = Neg(%a)", "%1 = Cast(%0)", "%2 = Abs(%1)", "%3 = Exp(%2)"});
  EXPECT_THAT(getOperatorsByStatus(DiffStatus::Added, comparison.diff), ElementsAre("Cast"));
  EXPECT_THAT(getOperatorsByStatus(DiffStatus::Rewired, comparison.diff), ElementsAre("Abs"));
  EXPECT_THAT(getOperatorsByStatus(DiffStatus::Same, comparison.diff), ElementsAre("Neg", "Exp", "Return"));
}

TEST(Diffs, ReplacedWeightOrConstantIsRewired) {
  EXPECT_EQ(compareGraphs({"%0 = Mul(%a, %w1)"}, {"%0 = Mul(%a, %w2)"}).diff.getChangeCounts().rewiredCount, 1);
  EXPECT_EQ(compareGraphs({"%0 = Mul(%a, 2)"}, {"%0 = Mul(%a, 3)"}).diff.getChangeCounts().rewiredCount, 1);
  EXPECT_EQ(compareGraphs({"%0 = Mul(%a, 2)"}, {"%0 = PrimFunc_Mul(%a, I64(2))"}).diff.getChangeCounts().getLevel(),
            ChangeLevel::None);
}

TEST(Diffs, IgnoresMetadataPresentInOnlyOneFile) {
  const Comparison comparison = compareGraphs(
      {"%0 = Split(%a) {k: 1, visited: true}", ": (<Tensor[Float32], (2, 3)>) -> (<Tuple[Tensor[Float32]*2]>)"},
      {"%0 = Split(%a) {k: 1} cnode_primal_attrs: {unique_id: 7}",
       ": (<Tensor[Float32], (2, 3)>) -> (<Tuple[Tensor[Float32]*2], TupleShape((3), (3))>)", "# Scope: (Default/net)",
       "# In file net.py:3/y = split(x)/"});
  EXPECT_EQ(comparison.diff.getChangeCounts().getLevel(), ChangeLevel::None);
}

TEST(Diffs, IgnoresReassignedNames) {
  const Comparison comparison =
      compareGraphs({"%0 = Neg(%a) # D/Neg-op0", "%1 = Neg(%b) # D/Neg-op1", "%2 = Sub(%0, %1) # D/Sub-op0"},
                    {"%0 = Neg(%b) # D/Neg-op0", "%1 = Neg(%a) # D/Neg-op1", "%2 = Sub(%1, %0) # D/Sub-op0"});
  EXPECT_EQ(comparison.diff.getChangeCounts().getLevel(), ChangeLevel::None);
}

TEST(Diffs, StableNamesIdentifyKeptDuplicate) {
  const Comparison comparison =
      compareGraphs({"%0 = Neg(%a) # D/Neg-op1", "%1 = Neg(%a) # D/Neg-op2", "%2 = Add(%0, %1) # D/Add-op3"},
                    {"%0 = Neg(%a) # D/Neg-op2", "%1 = Add(%0, %0) # D/Add-op3"});
  const NodeId kept = getCallByOperator(comparison.diff.getGraph(Side::After), "Neg");
  EXPECT_EQ(comparison.diff.getGraph(Side::Before)[comparison.diff.getMapping().getMappedNode(Side::After, kept)].name,
            "D/Neg-op2");
  EXPECT_EQ(comparison.diff.getMapping().getMatcherKind(kept), MatcherKind::Name);
}

TEST(Diffs, MapsNodeRebuiltWithNewName) {
  const Comparison comparison = compareGraphs(
      {"%0 = Neg(%a) # D/Neg-op1", "%1 = Abs(%0) # D/Abs-op2", "%2 = Exp(%1) # D/Exp-op3", "%3 = Log(%2) # D/Log-op4"},
      {"%0 = Neg(%a) # D/Neg-op1", "%1 = Abs(%0) # D/Abs-op9", "%2 = Exp(%1) # D/Exp-op3"});
  EXPECT_THAT(getOperatorsByStatus(DiffStatus::Removed, comparison.diff), ElementsAre("Log"));
  EXPECT_THAT(getOperatorsByStatus(DiffStatus::Added, comparison.diff), IsEmpty());
}

TEST(Diffs, FindsReplacedNodeInLongUniformChain) {
  constexpr int kLength = 20'000;
  const auto makeChain = [](const char* middleOperator) {
    std::vector<std::string> lines{"%0 = Add(%a, %a)"};
    for (int i = 1; i < kLength; ++i)
      lines.push_back(
          std::format("%{} = {}(%{}, %{})", i, i == kLength / 2 ? middleOperator : "Add", i - 1, std::max(0, i - 7)));
    return lines;
  };
  const ChangeCounts counts = compareGraphs(makeChain("Add"), makeChain("Mul")).diff.getChangeCounts();
  EXPECT_EQ(std::tie(counts.addedCount, counts.removedCount, counts.rewiredCount), std::tuple(1, 1, 2));
}

/// Returns the lines of a random graph in a random topological order. It uses only two operators, so it has many
/// duplicate nodes.
std::vector<std::string> makeRandomListing(unsigned graphSeed, unsigned orderSeed) {
  constexpr size_t kNodeCount = 60;
  std::mt19937 random(graphSeed);
  std::vector<std::array<size_t, 3>> nodes{{}};
  for (size_t i = 1; i < kNodeCount; ++i) nodes.push_back({random() % 2, random() % i, random() % i});
  random.seed(orderSeed);
  std::vector<std::string> nodeIds(kNodeCount);
  nodeIds[0] = "%a";
  std::vector<std::string> lines;
  while (lines.size() + 1 < kNodeCount) {
    const size_t i = random() % kNodeCount;
    const auto [op, left, right] = nodes[i];
    if (!nodeIds[i].empty() || nodeIds[left].empty() || nodeIds[right].empty()) continue;
    nodeIds[i] = "%" + std::to_string(lines.size());
    lines.push_back(std::format("{} = {}({}, {})", nodeIds[i], op == 0 ? "Add" : "Mul", nodeIds[left], nodeIds[right]));
  }
  std::string tupleLine = "%999 = MakeTuple(%a";
  for (const std::string& id : nodeIds) tupleLine += ", " + id;
  lines.push_back(tupleLine + ")");
  return lines;
}

TEST(Diffs, ShuffledAndRenumberedGraphHasEmptyDiff) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    EXPECT_EQ(compareGraphs(makeRandomListing(seed, 1), makeRandomListing(seed, 2)).diff.getChangeCounts().getLevel(),
              ChangeLevel::None)
        << seed;
  }
}

}  // namespace
}  // namespace passlens::test
