// Tests the tracing of a node across the steps of a run.
#include "app/analysis/provenance/node_history.h"

#include <gmock/gmock.h>

#include "tests/support/files.h"
#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

/// Matches a `HistoryEvent` of `kind` in step `stepIndex`, whose node has the operator `op`.
auto matchEvent(HistoryEvent::Kind kind, size_t stepIndex, const std::string& op) {
  return testing::AllOf(testing::Field("kind", &HistoryEvent::kind, kind),
                        testing::Field("step", &HistoryEvent::step, StepId(stepIndex)),
                        testing::ResultOf([](const HistoryEvent& event) { return event.snapshot.node.op; }, op));
}

/// A run in which step 1 changes nothing and step 2 replaces Square with Mul.
class NodeHistoryTest : public testing::Test {
 protected:
  NodeHistoryTest() {
    const std::string original =
        makeIrText({"%0 = Square(%a) # Default/Square-op1", "# In file /model/net.py:7/y = x ** 2/",
                    "%1 = Exp(%0) # Default/Exp-op2"});
    directory_.writeFile("00_parse_0000.ir", original);
    directory_.writeFile("01_noop_0001.ir", original);
    directory_.writeFile("02_expand_0002.ir",
                         makeIrText({"%0 = Mul(%a, %a) # Default/Mul-op3", "%1 = Exp(%0) # Default/Exp-op2"}));
  }

  void addStepFile(const std::string& file, const std::vector<std::string>& lines) const {
    directory_.writeFile(file, makeIrText(lines));
  }

  /// Returns the history of the call of `op` in step `stepIndex`.
  [[nodiscard]] NodeHistory computeHistory(size_t stepIndex, std::string_view op) const {
    const StepRef stepRef{passlens::Run::open({directory_.getPath()}), StepId(stepIndex)};
    return ProvenanceTracker().computeHistory(stepRef, getCallByOperator(*stepRef.run.loadGraph(stepRef.step), op));
  }

 private:
  TestDirectory directory_;
};

TEST_F(NodeHistoryTest, TracesCreatedNodeToItsOrigin) {
  const NodeHistory history = computeHistory(2, "Mul");
  EXPECT_THAT(history.pastEvents, testing::ElementsAre(matchEvent(HistoryEvent::Kind::Present, 0, "Square"),
                                                       matchEvent(HistoryEvent::Kind::Created, 2, "Mul")));
  const HistoryEvent* creation = history.findCreationEvent();
  ASSERT_NE(creation, nullptr);
  ASSERT_EQ(creation->origins.size(), 1);
  EXPECT_EQ(creation->origins[0].node.name, "Default/Square-op1");
  EXPECT_TRUE(history.getFusionMembers().empty());
}

TEST_F(NodeHistoryTest, InheritsSourceLineFromOrigin) {
  const NodeHistory history = computeHistory(2, "Mul");
  ASSERT_NE(history.source, nullptr);
  EXPECT_EQ(findUserFrame(*history.source)->file, "/model/net.py");
  EXPECT_EQ(findUserFrame(*history.source)->line, 7);
}

TEST_F(NodeHistoryTest, OriginalNodeHasNoCreationEvent) {
  const NodeHistory history = computeHistory(1, "Square");
  EXPECT_THAT(history.pastEvents, testing::ElementsAre(matchEvent(HistoryEvent::Kind::Present, 0, "Square")));
  EXPECT_EQ(history.findCreationEvent(), nullptr);
}

TEST_F(NodeHistoryTest, TracesForwardThroughReplacementToRemoval) {
  addStepFile("03_eliminate_0003.ir", {"%0 = Exp(%a) # Default/Exp-op2"});
  EXPECT_THAT(computeHistory(0, "Square").laterEvents,
              testing::ElementsAre(matchEvent(HistoryEvent::Kind::Created, 2, "Mul"),
                                   matchEvent(HistoryEvent::Kind::Removed, 3, "Mul")));
}

TEST(NodeHistoryOfCorruptRun, StartsAtFirstCompleteStep) {
  const TestDirectory directory;
  const std::string text = makeIrText({"%0 = Neg(%a)", "%1 = Abs(%0)", "%2 = Exp(%1)"});
  directory.writeFile("00_parse_0000.ir", text.substr(0, text.find("%1")));
  directory.writeFile("01_validate_0001.ir", text);
  const StepRef stepRef{passlens::Run::open({directory.getPath()}), StepId(1)};
  const NodeHistory history =
      ProvenanceTracker().computeHistory(stepRef, stepRef.run.loadGraph(stepRef.step)->getCalls()[2]);
  ASSERT_EQ(history.pastEvents.size(), 1);
  EXPECT_EQ(history.pastEvents[0].step, StepId(1));
  EXPECT_EQ(history.pastEvents[0].snapshot.node.op, "Exp");
}

}  // namespace
}  // namespace passlens::test
