// Tests the search for the step that changes a graph's results.
#include "app/analysis/numerics/bisection.h"

#include <format>

#include <gmock/gmock.h>

#include "tests/support/networks.h"

namespace passlens::test {
namespace {

/// Builds a run of two-kernel graphs, one step per call of `addStep`.
class BisectionTest : public testing::Test {
 protected:
  void addStep(const std::string& name, const std::string& firstCall, const std::string& secondCall) {
    directory_.writeFile(
        std::format("{0:02}_{1}_{0:04}.ir", stepCount_++, name),
        makeNetworkText({"x f32 4,8", "y f32 4,8"}, {"%0 = " + firstCall + " : f32 4,8 # Default/First-op1",
                                                     "%1 = " + secondCall + " : f32 4,8 # Default/Second-op2"}));
  }

  [[nodiscard]] std::vector<StepRef> openSteps() const {
    return getStepsToBisect({passlens::Run::open({directory_.getPath()}), StepId(stepCount_ - 1)});
  }

  [[nodiscard]] Bisection bisectRun(bool findsRounding = true) const {
    return runBisection(openSteps(), {.findsRounding = findsRounding});
  }

 private:
  TestDirectory directory_;
  size_t stepCount_ = 0;
};

TEST_F(BisectionTest, CommutedOperandsAreNoChange) {
  addStep("original", "Add(%x, %y)", "Sub(%0, %y)");
  addStep("commute", "Add(%y, %x)", "Sub(%0, %y)");
  addStep("noop", "Add(%y, %x)", "Sub(%0, %y)");
  const Bisection bisection = bisectRun();
  EXPECT_FALSE(bisection.firstChange);
  EXPECT_EQ(bisection.comparedStepCount, 2);
  EXPECT_TRUE(bisection.roundingChanges.empty());
  EXPECT_TRUE(bisection.skippedSteps.empty());
}

TEST_F(BisectionTest, ReportsFirstMiscompileWithItsNode) {
  addStep("original", "Add(%x, %y)", "Sub(%0, %y)");
  addStep("commute", "Add(%y, %x)", "Sub(%0, %y)");
  addStep("negate", "Add(%y, %x)", "Sub(%y, %0)");
  addStep("multiply", "Mul(%y, %x)", "Sub(%y, %0)");
  const std::optional<NumericChange> change = bisectRun().firstChange;
  ASSERT_TRUE(change);
  EXPECT_EQ(change->stepRef.getStepInfo().name, "negate");
  EXPECT_EQ(change->reference.getStepInfo().name, "commute");
  EXPECT_EQ(change->resultName, "output 0");
  EXPECT_EQ((*change->stepRef.run.loadGraph(change->stepRef.step))[change->node].name, "Default/Second-op2");
  // b - a is the negation of a - b.
  EXPECT_NEAR(change->metrics.value_or(sim::AccuracyMetrics()).cosineSimilarity, -1, 1e-6);
}

TEST_F(BisectionTest, ReassociationChangesOnlyRounding) {
  // (x / y) * y rounds twice, and x * (y / y) is exact.
  addStep("original", "RealDiv(%x, %y)", "Mul(%0, %y)");
  addStep("reassociate", "RealDiv(%y, %y)", "Mul(%x, %0)");
  const Bisection bisection = bisectRun();
  EXPECT_FALSE(bisection.firstChange);
  ASSERT_EQ(bisection.roundingChanges.size(), 1);
  EXPECT_EQ(bisection.roundingChanges[0].stepRef.getStepInfo().name, "reassociate");
  // Two float32 roundings, each with a relative error of at most 2^-24.
  EXPECT_LT(bisection.roundingChanges[0].distance, 1e-6);
  EXPECT_TRUE(bisectRun(false).roundingChanges.empty());
}

TEST_F(BisectionTest, SkipsStepThatCannotBeSimulated) {
  addStep("original", "Add(%x, %y)", "Sub(%0, %y)");
  addStep("unsupported", "NoSuchOperator(%x, %y)", "Sub(%0, %y)");
  addStep("negate", "Add(%x, %y)", "Sub(%y, %0)");
  const Bisection bisection = bisectRun();
  ASSERT_EQ(bisection.skippedSteps.size(), 1);
  EXPECT_EQ(bisection.skippedSteps[0].stepRef.getStepInfo().name, "unsupported");
  ASSERT_TRUE(bisection.firstChange);
  EXPECT_EQ(bisection.firstChange->stepRef.getStepInfo().name, "negate");
  EXPECT_EQ(bisection.firstChange->reference.getStepInfo().name, "original");
}

TEST_F(BisectionTest, ComparesNoStepIfOnlyOneCanBeSimulated) {
  addStep("original", "Add(%x, %y)", "Sub(%0, %y)");
  addStep("unsupported", "NoSuchOperator(%x, %y)", "Sub(%0, %y)");
  const Bisection bisection = bisectRun();
  EXPECT_FALSE(bisection.firstChange);
  EXPECT_EQ(bisection.comparedStepCount, 0);
}

TEST_F(BisectionTest, StartsAtValidateStep) {
  for (const char* name : {"optimize", "validate", "later"}) addStep(name, "Add(%x, %y)", "Sub(%0, %y)");
  std::vector<std::string> names;
  for (const StepRef& stepRef : openSteps()) names.push_back(stepRef.getStepInfo().name);
  EXPECT_THAT(names, testing::ElementsAre("validate", "later"));
}

}  // namespace
}  // namespace passlens::test
