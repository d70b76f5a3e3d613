// Tests the pass-by-pass comparison of two runs.
#include "app/analysis/passes/run_comparison.h"

#include <format>

#include <gmock/gmock.h>

#include "tests/support/files.h"
#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

/// The name of each step of a run, and the text of its graph.
using StepTexts = std::vector<std::pair<std::string, std::string>>;

std::string makeDoubleNegationText() { return makeIrText({"%0 = Neg(%a)", "%1 = Neg(%0)", "%2 = Exp(%1)"}); }
std::string makeSimplifiedText() { return makeIrText({"%0 = Exp(%a)"}); }

class RunComparisonTest : public testing::Test {
 protected:
  [[nodiscard]] RunComparison compareStepTexts(const StepTexts& first, const StepTexts& second,
                                               const std::vector<std::string>& passFilter = {}) const {
    return compareRuns({writeRun("first", first), writeRun("second", second)}, passFilter);
  }

 private:
  [[nodiscard]] passlens::Run writeRun(const std::string& runName, const StepTexts& steps) const {
    for (size_t index = 0; const auto& [stepName, text] : steps)
      directory_.writeFile(std::format("{0}/{1:02}_{2}_{1:04}.ir", runName, index++, stepName), text);
    return passlens::Run::open({directory_.getPath() / runName});
  }

  TestDirectory directory_;
};

TEST_F(RunComparisonTest, EqualRunsDoNotDiverge) {
  const StepTexts steps{{"parse", makeDoubleNegationText()}, {"simplify", makeSimplifiedText()}};
  const RunComparison comparison = compareStepTexts(steps, steps);
  EXPECT_EQ(comparison.passes.size(), 2);
  EXPECT_EQ(comparison.findFirstDivergence(), nullptr);
}

TEST_F(RunComparisonTest, CountsPatternThatOccursInOneRun) {
  const RunComparison comparison =
      compareStepTexts({{"parse", makeDoubleNegationText()}, {"simplify", makeSimplifiedText()}},
                       {{"parse", makeDoubleNegationText()}, {"simplify", makeDoubleNegationText()}});
  const AlignedPass* divergence = comparison.findFirstDivergence();
  ASSERT_NE(divergence, nullptr);
  EXPECT_EQ(divergence->name, "simplify");
  ASSERT_EQ(divergence->counts.size(), 1);
  EXPECT_EQ(divergence->counts[0].occurrenceCounts.before, 1);
  EXPECT_EQ(divergence->counts[0].occurrenceCounts.after, 0);
}

TEST_F(RunComparisonTest, DifferentInputGraphsDivergeAtFirstStep) {
  const RunComparison comparison =
      compareStepTexts({{"parse", makeDoubleNegationText()}}, {{"parse", makeSimplifiedText()}});
  EXPECT_EQ(comparison.findFirstDivergence(), &comparison.passes.at(0));
}

TEST_F(RunComparisonTest, InsertsPassOfSecondRunAtItsPosition) {
  const std::string text = makeSimplifiedText();
  const RunComparison comparison =
      compareStepTexts({{"parse", text}, {"validate", text}}, {{"parse", text}, {"extra", text}, {"validate", text}});
  ASSERT_EQ(comparison.passes.size(), 3);
  EXPECT_EQ(comparison.passes[1].name, "extra");
  EXPECT_FALSE(comparison.passes[1].steps.before);
  EXPECT_EQ(comparison.passes[2].steps.before, StepId(1));
  EXPECT_EQ(comparison.passes[2].steps.after, StepId(2));
  // The extra pass changes nothing.
  EXPECT_EQ(comparison.findFirstDivergence(), nullptr);
}

TEST_F(RunComparisonTest, FilterSelectsPassesAndRejectsUnknownName) {
  const StepTexts first{{"parse", makeDoubleNegationText()}, {"simplify", makeSimplifiedText()}};
  const StepTexts second{{"parse", makeDoubleNegationText()}, {"simplify", makeDoubleNegationText()}};
  const RunComparison comparison = compareStepTexts(first, second, {"parse"});
  EXPECT_EQ(comparison.passes.size(), 1);
  EXPECT_EQ(comparison.findFirstDivergence(), nullptr);
  EXPECT_THAT(captureErrorMessage([&] { std::ignore = compareStepTexts(first, second, {"misspelled"}); }),
              testing::HasSubstr("named misspelled"));
}

}  // namespace
}  // namespace passlens::test
