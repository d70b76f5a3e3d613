// Tests of dump directories that have several formats, contain two runs, are still being written, or are reopened.
#include <fstream>
#include <thread>

#include <gmock/gmock.h>

#include "core/io/archive.h"
#include "core/timeline/run_generations.h"
#include "core/timeline/step_summary_cache.h"
#include "tests/support/files.h"
#include "tests/support/graph_engine.h"
#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

namespace fs = std::filesystem;
using testing::Each;
using testing::ElementsAre;

std::vector<std::string> formatSteps(const Run& run) {
  std::vector<std::string> steps;
  for (const Step& step : run.getTimeline().steps)
    steps.push_back(step.name + (step.predecessor ? " after " + run[step.predecessor].name : ""));
  return steps;
}

/// Returns the run generations of `files`, each given as its dump counter and its modification time in seconds.
std::vector<int> computeGenerationsFromTimes(const std::vector<std::pair<uint64_t, int>>& files) {
  std::vector<NumberedFile> numbered;
  numbered.reserve(files.size());
  for (const auto& [counter, second] : files)
    numbered.push_back({counter, fs::file_time_type(std::chrono::seconds(second))});
  return computeRunGenerations(numbered);
}

TEST(RunDirectories, GraphEngineHasBranchPerGraphAndPrefersProtoFormat) {
  const TestDirectory directory;
  const std::string text = makeGraphEngineGraph(makeGraphEngineOp("x", "Data", {}));
  for (const char* name : {"ge_proto_00010_graph_1_Build.txt", "ge_proto_00002_graph_1_PreRunBegin.txt",
                           "ge_proto_00005_aclop_graph_2_Other.txt"})
    directory.writeFile(std::string("图 纸/") + name, text);
  directory.writeFile("图 纸/ge_onnx_00001_graph_1_PreRunBegin.pbtxt", "ir_version: 6\nproducer_name: \"GE\"\n");
  EXPECT_THAT(formatSteps(passlens::Run::open({directory.getPath()})),
              ElementsAre("PreRunBegin", "Other", "Build after PreRunBegin"));
}

TEST(RunDirectories, UsesAlternateFormatWithoutTextIr) {
  const TestDirectory directory;
  directory.writeFile("00_parse_0000.dot", "digraph { a }");
  directory.writeFile("01_inline_0009.dot", "digraph { b }");
  EXPECT_THAT(formatSteps(passlens::Run::open({directory.getPath()})), ElementsAre("parse", "inline after parse"));
}

TEST(RunDirectories, SeparatesTwoRunsByModificationTime) {
  const TestDirectory directory;
  for (const char* name : {"opt_pass_0_old_0001.ir", "02_older_0002.ir"})
    fs::last_write_time(directory.writeFile(name, makeIrText({})),
                        fs::file_time_type::clock::now() - std::chrono::hours(1));
  for (const char* name : {"00_parse_0000.ir", "opt_pass_0_new_0001.ir"}) directory.writeFile(name, makeIrText({}));
  EXPECT_THAT(formatSteps(passlens::Run::open({directory.getPath()})),
              ElementsAre("parse", "new after parse", "old", "older after old"));
}

TEST(RunGenerations, DetectsRunThatOverwroteOnlyFirstFiles) {
  EXPECT_THAT(computeGenerationsFromTimes({{0, 50}, {1, 50}, {2, 51}, {3, 9}, {4, 9}}), ElementsAre(0, 0, 0, 1, 1));
}

TEST(RunGenerations, IgnoresTimesOfCopiedOrEditedFiles) {
  EXPECT_THAT(computeGenerationsFromTimes({{0, 3}, {1, 1}, {2, 3}, {3, 1}, {4, 3}}), Each(0));
  EXPECT_THAT(computeGenerationsFromTimes({{0, 99}, {1, 1}, {2, 1}}), Each(0));
  EXPECT_THAT(computeGenerationsFromTimes({{0, 1}, {1, 99}, {2, 1}}), Each(0));
}

TEST(RunDirectories, ReloadDetectsNewAndCompletedFiles) {
  const TestDirectory directory;
  const std::string text = makeIrText({"%0 = Neg(%a)"});
  directory.writeFile("00_a_0000.ir", text.substr(0, text.size() - 8));
  const auto run = passlens::Run::open({directory.getPath()});
  EXPECT_TRUE(run.loadGraph(StepId(0))->isTruncated());
  EXPECT_FALSE(run.reloadIfChanged());
  directory.writeFile("00_a_0000.ir", text);
  directory.writeFile("01_b_0001.ir", text);
  const auto reloaded = run.reloadIfChanged();
  ASSERT_TRUE(reloaded);
  EXPECT_THAT(formatSteps(*reloaded), ElementsAre("a", "b after a"));
  EXPECT_FALSE(reloaded->loadGraph(StepId(0))->isTruncated());
}

TEST(StepSummaryCaches, FileChangeInvalidatesEntryDespiteSameSizeAndTime) {
  const TestDirectory directory;
  const TestDirectory cache;
  const auto openRun = [&] { return passlens::Run::open({directory.getPath()}, {.cacheDirectory = cache.getPath()}); };
  const std::string first = directory.writeFile("00_a_0000.ir", makeIrText({"%0 = Neg(%a)"}));
  const std::string second = directory.writeFile("01_b_0001.ir", makeIrText({"%0 = Abs(%a)"}));
  while (!getFileStamp(second).isStable()) std::this_thread::sleep_for(std::chrono::milliseconds(100));
  summarizeSteps(openRun());
  const auto run = openRun();
  EXPECT_EQ(StepSummaryCache(run).find(StepId(1)).value_or(StepSummary()).changes.addedCount, 1);

  const auto time = fs::last_write_time(first);
  directory.writeFile("00_a_0000.ir", makeIrText({"%0 = Abs(%a)"}));
  fs::last_write_time(first, time);
  EXPECT_EQ(summarizeSteps(openRun())[StepId(1)].changes.getLevel(), ChangeLevel::None);
}

TEST(Archives, RemovesOnlyStaleTemporaryDirectories) {
  const TestDirectory cache;
  const TemporaryDirectory inUse(cache.getPath());
  const fs::path stale = fs::path(cache.writeFile("unpacked-dead/a.ir", "x")).parent_path();
  for (const fs::path& directory : {stale, inUse.getPath()})
    fs::last_write_time(directory, fs::file_time_type::clock::now() - std::chrono::hours(1));
  const TemporaryDirectory next(cache.getPath());
  EXPECT_FALSE(fs::exists(stale));
  EXPECT_TRUE(fs::exists(inUse.getPath()));
}

TEST(Limits, RejectsOversizedGraphFileWithoutReading) {
  const TestDirectory directory;
  const std::string file = directory.writeFile("huge.ir", makeIrText({}));
  fs::resize_file(file, uintmax_t{3} << 30U);
  EXPECT_THAT(captureErrorMessage([&] { std::ignore = passlens::Run::open({file}).loadGraph(StepId(0)); }),
              testing::HasSubstr("huge.ir: the file is larger than the limit of 2 GiB"));
}

}  // namespace

}  // namespace passlens::test
