// Tests `Pipeline`, and the `PassManager` that runs it.
#include "passes/framework/pass_manager.h"

#include <gmock/gmock.h>

#include "passes/framework/rule_builders.h"
#include "tests/support/files.h"
#include "tests/support/passes.h"

namespace passlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Returns a pass that replaces the unary operator `oldOp` with `newOp` unless the option `dumpName` is `off`.
Pass makeOperatorReplacementPass(const std::string& dumpName, const std::string& oldOp, const std::string& newOp) {
  const auto replaceOperator = [=](Match& match, Rewriter& rewriter) {
    NodeBuilder(rewriter, match.getRoot()).replaceWithCall(newOp, {match["x"]}, nullptr);
  };
  return {.name = oldOp + "To" + newOp,
          .dumpName = dumpName,
          .optionSpecs = {makeBooleanOptionSpec(dumpName, {}, true)},
          .ruleFactory = [=](const PassOptions& options) {
            return makeRule(matchCall(oldOp, {matchAny("x")}),
                            {{"G7", requireCondition({}, options.isEnabled(dumpName), makeMessage("disabled"))}},
                            replaceOperator);
          }};
}

struct TwoPassPipeline : testing::Test {
  TwoPassPipeline() {
    const Pass& negToAbs = registry.addPass(makeOperatorReplacementPass("neg_to_abs", "Neg", "Abs"));
    const Pass& absToExp = registry.addPass(makeOperatorReplacementPass("abs_to_exp", "Abs", "Exp"));
    pipeline.addStage("first_pm", absToExp);
    pipeline.addStage("first_pm", negToAbs);
    pipeline.addStage("first_pm", absToExp);
    pipeline.addStage("second_pm", absToExp);
  }

  [[nodiscard]] std::vector<std::string> getLabelsAfterRemoving(const std::vector<std::string>& stageNames) const {
    Pipeline copy = pipeline;
    copy.removeStages(stageNames);
    std::vector<std::string> labels;
    std::ranges::transform(copy.stages, std::back_inserter(labels), &PipelineStage::label);
    return labels;
  }

  PassRegistry registry;
  Pipeline pipeline{.name = "example"};
  GraphPtr graph = makeGraphFromLines({"%0 = Neg(%a)"});
};

TEST_F(TwoPassPipeline, LabelsNumberRepeatedPassesPerManager) {
  EXPECT_THAT(getLabelsAfterRemoving({}), ElementsAre("first_pm/abs_to_exp", "first_pm/neg_to_abs",
                                                      "first_pm/abs_to_exp/2", "second_pm/abs_to_exp"));
}

TEST_F(TwoPassPipeline, RemovesStagesByLabelManagerOrPassName) {
  EXPECT_THAT(getLabelsAfterRemoving({"first_pm/abs_to_exp", "neg_to_abs"}),
              ElementsAre("first_pm/abs_to_exp/2", "second_pm/abs_to_exp"));
  EXPECT_THAT(getLabelsAfterRemoving({"first_pm", "neg_to_abs"}), ElementsAre("second_pm/abs_to_exp"));
  EXPECT_THAT(getLabelsAfterRemoving({"AbsToExp"}), ElementsAre("first_pm/neg_to_abs"));
}

TEST_F(TwoPassPipeline, UnknownStageNameRemovesNothing) {
  const std::vector<std::string> stageNames{"first_pm", "third_pm"};
  EXPECT_THAT(captureErrorMessage([&] { pipeline.removeStages(stageNames); }),
              HasSubstr("third_pm; \"passlens passes --pipeline example\""));
  EXPECT_EQ(pipeline.stages.size(), 4);
}

TEST_F(TwoPassPipeline, ValidatesOptionsOfAllStages) {
  EXPECT_NO_THROW(pipeline.validateOptions({{"neg_to_abs", "off"}}));
  EXPECT_THAT(captureErrorMessage([&] { pipeline.validateOptions({{"rates", "1:2"}}); }),
              HasSubstr("abs_to_exp, neg_to_abs, release"));
}

TEST_F(TwoPassPipeline, EachStageRunsOnPreviousOutput) {
  const std::vector<PassRunPtr> runs = PassManager(pipeline).runPipeline(graph);
  std::vector<std::string> operators;
  for (GraphPtr expectedInput = graph; const PassRunPtr& run : runs) {
    EXPECT_EQ(run->getInputGraph(), expectedInput);
    expectedInput = run->getOutputGraph();
    operators.push_back(getEntryOperators(*expectedInput).front());
  }
  EXPECT_THAT(operators, ElementsAre("Neg", "Abs", "Exp", "Exp"));
}

TEST_F(TwoPassPipeline, OptionReachesItsPassAndGuardKeepsItsLabel) {
  const std::vector<PassRunPtr> runs = PassManager(pipeline, {{"abs_to_exp", "off"}}).runPipeline(graph);
  EXPECT_THAT(getCandidateResultTexts(*runs.at(1)), ElementsAre("matches"));
  EXPECT_THAT(getCandidateResultTexts(*runs.at(2)), ElementsAre("G7: disabled"));
}

TEST_F(TwoPassPipeline, StopRequestCancelsRun) {
  std::stop_source stopSource;  // NOLINT(misc-const-correctness): the standard's `request_stop` is not const
  stopSource.request_stop();
  EXPECT_THROW(std::ignore = PassManager(pipeline).runPipeline(graph, stopSource.get_token()), Canceled);
}

}  // namespace
}  // namespace passlens::test
