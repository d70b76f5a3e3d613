// Tests that a step of a `Run` denotes the same graph for as long as the `Run` exists.
#include <gmock/gmock.h>

#include "app/analysis/passes/branched_run.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"
#include "tests/support/networks.h"

namespace passlens::test {
namespace {

TEST(RunSnapshot, RejectsModifiedFileUntilRefreshed) {
  const TestDirectory directory;
  const std::string path = directory.writeFile("00_parse_0000.ir", makeIrText({"%0 = Neg(%a)", "%1 = Abs(%0)"}));
  for (const passlens::Run& run : {passlens::Run::open({path}), passlens::Run::open({directory.getPath()})}) {
    directory.writeFile("00_parse_0000.ir", makeIrText({"%0 = Neg(%a)"}));
    EXPECT_THROW(std::ignore = run.loadGraph(StepId(0)), FileChangedError);
    EXPECT_THROW(std::ignore = run.tryLoadGraph(StepId(0)), FileChangedError);
    EXPECT_THROW(std::ignore = run.getStepFingerprint(StepId(0)), FileChangedError);
    const auto refreshed = run.reloadIfChanged();
    ASSERT_TRUE(refreshed);
    EXPECT_EQ(refreshed->loadGraph(StepId(0))->getCalls().size(), 2);
    EXPECT_FALSE(refreshed->reloadIfChanged());
  }
}

TEST(RunSnapshot, WhatIfStepsWithOneIndexHaveDifferentDigests) {
  const TestDirectory directory;
  directory.writeFile("00_validate_0000.ir", makeNetworkText({"x f32 2"}, {"%0 = Neg(%x) : f32 2"}));
  BranchedRun before{passlens::Run::open({directory.getPath()})};
  for (const char* pass : {"mul_add_fusion", "derelu_fusion"}) before.addWhatIf({"00_validate_0000.ir", pass});
  directory.writeFile("01_next_0001.ir", makeIrText({"%0 = Abs(%a)"}));
  BranchedRun after{*before.run.reloadIfChanged()};
  after.restoreWhatIfs(before.whatIfs);
  ASSERT_NE(before.run[StepId(2)].name, after.run[StepId(2)].name);
  EXPECT_NE(before.run.getStepFingerprint(StepId(2)), after.run.getStepFingerprint(StepId(2)));
}

}  // namespace
}  // namespace passlens::test
