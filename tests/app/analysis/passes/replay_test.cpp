#include "app/analysis/passes/replay.h"

#include <set>

#include <gmock/gmock.h>

#include "app/analysis/provenance/fusion_group_lifetime.h"
#include "tests/support/files.h"
#include "tests/support/passes.h"
#include "tests/support/round_trips.h"

namespace passlens::test {
namespace {

using testing::HasSubstr;

TEST(Replays, BuiltInPassesReproduceRecordedDumps) {
  // The first example has 4 conversions, 8 transposes and 1 group; the second has 1 AddN.
  for (const auto& [example, matchCount] : {std::pair("depthwise-1.5.2", 13U), {"gpu-overflow-2.0.0.dev", 1}}) {
    const ReplayTotals statistics = replayCorePasses(getExampleStep("0", example).run);
    EXPECT_THAT(statistics.mismatches, testing::IsEmpty());
    EXPECT_EQ(statistics.appliedMatchCount, matchCount);
  }
}

TEST(Replays, Release15RemovesUpdateStateUsesOfFusedMembers) {
  const ReplayPtr replay = replayStep(compareWithBaseline(getExampleStep("TbeBufferFusion")));
  ASSERT_TRUE(replay);
  EXPECT_EQ(replay->getSummary().renderEnglish(), "The replay as release 1.5 agrees with the dump");
}

TEST(Replays, ReproducesLiteSplitRatesAndMiscompiles) {
  const std::set<std::string> miscompiledModels{"unread-rows", "dilated", "batch-three"};
  for (const std::string model : {"two-3x3", "three-strided", "unread-rows", "dilated", "batch-three", "batch-two",
                                  "tiny", "valid", "rates-1-15", "non-square"}) {
    const ReplayPtr replay = replayStep(
        compareWithBaseline(getExampleStep(model + "/01_multi_conv_split_0001.ms", "lite-conv-split-2.0.0")));
    ASSERT_TRUE(replay) << model;
    EXPECT_EQ(replay->status, Replay::ReplayStatus::Matches) << model;
    EXPECT_EQ(replay->run->hasMiscompile(), miscompiledModels.contains(model)) << model;
  }
}

TEST(Replays, RatesRejectedByLiteDoNotMatch) {
  const StepRef stepRef = getExampleStep("rates-30-70/00_converted_0000.ms", "lite-conv-split-2.0.0");
  const PassRunPtr run =
      runPassOnStep(stepRef, getBuiltInPass("MultiConvSplitPass"), {{"release", "2.0.0"}, {"rates", "30:70"}});
  EXPECT_THAT(run->rewriteResult.appliedMatches, testing::IsEmpty());
}

TEST(Replays, SplitReplacesConvolutions) {
  const Diff diff =
      compareWithBaseline(getExampleStep("batch-three/01_multi_conv_split_0001.ms", "lite-conv-split-2.0.0")).getDiff();
  EXPECT_EQ(diff.getChangeCounts().removedCount, 3);
  EXPECT_EQ(diff.getChangeCounts().addedCount, 10);  // A split, two TupleGetItems, six convolutions and a Concat.
}

TEST(Replays, MismatchedDumpReportsDifferences) {
  const TestDirectory directory;
  const std::vector<std::string> lines{"%0 = Conv2DBackpropInput(%a, %w1)", "%1 = ReluGradV2(%0, %b)"};
  directory.writeFile("hwopt_pm_0_before_0000.ir", makeIrText(lines));
  directory.writeFile("hwopt_pm_1_Conv2DBackpropEltwiseFusionPass_0001.ir",
                      makeIrText({lines[0] + " {fusion_id: 5}", lines[1] + " {fusion_id: 5}"}));
  const ReplayPtr replay = replayStep(compareWithBaseline({passlens::Run::open({directory.getPath()}), StepId(1)}));
  EXPECT_EQ(replay->status, Replay::ReplayStatus::Differs);
  EXPECT_EQ(replay->differences.size(), 2);
}

TEST(PassList, MissingDeviceFormatsErrorSuggestsStep) {
  EXPECT_THAT(
      captureErrorMessage([] { runPassOnStep(getExampleStep("validate"), getBuiltInPass("TransDataSplit"), {}); }),
      HasSubstr("needs device formats, and this graph has none yet; use step 165, optimize_dependence"));
}

TEST(PassList, InvalidNamesAndValuesListValidOnes) {
  const std::array passes{&getBuiltInPass("multi_conv_split")};
  EXPECT_THAT(captureErrorMessage([] { getBuiltInPass("Nothing"); }), HasSubstr("passlens passes"));
  EXPECT_THAT(captureErrorMessage([&] { validatePassOptions(passes, {{"rate", "1"}}); }),
              HasSubstr("device0, device1, rates, release"));
  EXPECT_THAT(captureErrorMessage([&] { validatePassOptions(passes, {{"device0", "tpu"}}); }),
              HasSubstr("cpu, gpu, npu"));
  EXPECT_THAT(captureErrorMessage([&] { validatePassOptions(passes, {{"rates", "half"}}); }), HasSubstr("such as 1:2"));
  EXPECT_THAT(captureErrorMessage([&] { validatePassOptions(passes, {{"release", "new"}}); }),
              HasSubstr("such as 1.5.2"));
}

TEST(FusionGroupLifetimes, RecordsCreatingPassAndFusionOp) {
  const StepRef stepRef = getExampleStep("BnupdateEltwiseFusionPass");
  const FusionGroupLifetime lifetime = computeFusionGroupLifetimes(stepRef, *stepRef.run.loadGraph(stepRef.step)).at(1);
  EXPECT_EQ(stepRef.run[lifetime.creationStep].name, "Conv2DBackpropEltwiseFusionPass");
  EXPECT_EQ(stepRef.run[lifetime.removalStep].name, "TbeBufferFusion");
  EXPECT_EQ(lifetime.fusedNodeName, "FusionOp_Conv2DBackpropInput_ReluGradV2-op797");
}

}  // namespace
}  // namespace passlens::test
