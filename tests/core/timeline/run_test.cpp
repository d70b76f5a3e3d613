#include <gmock/gmock.h>

#include "core/timeline/graph_store.h"
#include "core/timeline/step_summary.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> formatSkippedFiles(const Run& run) {
  std::vector<std::string> skipped;
  for (const SkippedFile& file : run.getTimeline().skipped)
    skipped.push_back(file.file + ": " + file.reason.renderEnglish());
  return skipped;
}

TEST(Runs, EveryFileIsStepOrHasSkipReason) {
  const TestDirectory directory;
  directory.writeFile("00_parse_0000.ir", makeIrText({}));
  directory.writeFile("00_parse_0001.dot", "digraph {}");
  directory.writeFile("01_empty_0002.ir", "");
  directory.writeFile("somas_mem_info_0.ir", "mem: 12");
  const auto run = passlens::Run::open({directory.getPath()});
  EXPECT_EQ(run.getTimeline().steps.size(), 1);
  EXPECT_THAT(formatSkippedFiles(run),
              ElementsAre(HasSubstr("0001.dot: the steps are read from text IR"), "01_empty_0002.ir: the file is empty",
                          "somas_mem_info_0.ir: not a graph"));
}

TEST(Runs, EmptyOrMissingDirectoryReportsError) {
  const TestDirectory directory;
  EXPECT_THAT(captureErrorMessage([&] { passlens::Run::open({directory.getPath()}); }), HasSubstr("save_graphs=2"));
  EXPECT_THAT(captureErrorMessage([&] { passlens::Run::open({directory.getPath() / "absent"}); }),
              HasSubstr("absent: cannot open the path"));
}

TEST(Runs, SummariesReportChangeLevel) {
  const TestDirectory directory;
  directory.writeFile("00_a_0000.ir", makeIrText({"%0 = Neg(%a)"}));
  directory.writeFile("01_same_0001.ir", makeIrText({"%0 = Neg(%a)"}));
  directory.writeFile("02_renamed_0002.ir", makeIrText({"%5 = Neg(%a) # Default/Neg-op9"}));
  directory.writeFile("03_marked_0003.ir", makeIrText({"%0 = Neg(%a) {k: 1}"}));
  directory.writeFile("04_edited_0004.ir", makeIrText({"%0 = Abs(%a)"}));
  std::vector<ChangeLevel> levels;
  for (const StepSummary& summary : summarizeSteps(passlens::Run::open({directory.getPath()})))
    levels.push_back(summary.changes.getLevel());
  EXPECT_THAT(levels, ElementsAre(ChangeLevel::None, ChangeLevel::None, ChangeLevel::None, ChangeLevel::Attributes,
                                  ChangeLevel::Structure));
}

TEST(Runs, BaselineSkipsCorruptSteps) {
  const TestDirectory directory;
  const std::string text = makeIrText({"%0 = Neg(%a)", "%1 = Abs(%0)"});
  directory.writeFile("00_a_0000.ir", text);
  const std::string truncatedPath = directory.writeFile("01_cut_0001.ir", text.substr(0, text.find("  %1")));
  directory.writeFile("02_headless_0002.ir", "# IR entry: @g\n");
  directory.writeFile("03_b_0003.ir", text);
  const auto summaries = summarizeSteps(passlens::Run::open({directory.getPath()}));
  EXPECT_EQ(summaries[StepId(1)].diagnostics.at(0).formatLocation(), truncatedPath + ":9: ");
  EXPECT_FALSE(summaries[StepId(2)].isReadable);
  EXPECT_EQ(summaries[StepId(3)].baseline, StepId(0));
  EXPECT_EQ(summaries[StepId(3)].changes.getLevel(), ChangeLevel::None);
}

TEST(GraphStore, SharesEqualFilesAndReloadsChangedFile) {
  const TestDirectory directory;
  GraphStore store;
  const std::string path = directory.writeFile("a.ir", makeIrText({"%0 = Neg(%a)"}));
  EXPECT_EQ(store.loadGraph(path), store.loadGraph(directory.writeFile("b.ir", makeIrText({"%0 = Neg(%a)"}))));
  directory.writeFile("a.ir", makeIrText({"%0 = Neg(%a)", "%1 = Abs(%0)"}));
  EXPECT_EQ(store.loadGraph(path)->getCalls().size(), 3);
}

TEST(GraphStore, EvictsOldestGraphAboveNodeBudget) {
  const TestDirectory directory;
  GraphStore store(10);
  const std::weak_ptr<const Graph> first = store.loadGraph(directory.writeFile("a.ir", makeIrText({"%0 = Neg(%a)"})));
  const std::weak_ptr<const Graph> second = store.loadGraph(directory.writeFile("b.ir", makeIrText({"%0 = Abs(%a)"})));
  EXPECT_TRUE(first.expired());
  EXPECT_FALSE(second.expired());
}

TEST(GraphStore, DoesNotEvictGraphInUse) {
  const TestDirectory directory;
  GraphStore store(10);
  const std::string path = directory.writeFile("a.ir", makeIrText({"%0 = Neg(%a)"}));
  const GraphPtr graphInUse = store.loadGraph(path);
  store.loadGraph(directory.writeFile("b.ir", makeIrText({"%0 = Abs(%a)"})));
  EXPECT_EQ(store.loadGraph(path), graphInUse);
}

TEST(Archives, OpensTarAndZipAndRemovesExtractedFiles) {
  for (const char* name : {"run.tar.gz", "run.tar.xz", "run.zip"}) {
    const TestDirectory directory;
    const TestDirectory cacheDirectory;
    writeTestArchive(directory.getPath() / name,
                     {{"dump/00_a_0000.ir", makeIrText({})}, {"dump/01_b_0001.ir", makeIrText({"%0 = Neg(%a)"})}});
    {
      const auto run = passlens::Run::open({directory.getPath() / name}, {.cacheDirectory = cacheDirectory.getPath()});
      EXPECT_EQ(run[StepId(1)].file, "dump/01_b_0001.ir");
      EXPECT_EQ(run.loadGraph(StepId(1))->getCalls().size(), 2);
    }
    EXPECT_TRUE(fs::is_empty(cacheDirectory.getPath())) << name;
  }
}

TEST(Archives, RejectsPathTraversalAndOpensOtherEntries) {
  const TestDirectory directory;
  const std::string outsidePath = directory.getPath() / "absolute.ir";
  writeTestArchive(directory.getPath() / "run.tar", {{"00_a_0000.ir", makeIrText({})},
                                                     {"01_link_0001.ir", "", "00_a_0000.ir"},
                                                     {"../../climbed.ir", "x"},
                                                     {outsidePath, "x"},
                                                     {"door", "", directory.getPath()},
                                                     {"door/through.ir", "x"}});
  const auto run =
      passlens::Run::open({directory.getPath() / "run.tar"}, {.cacheDirectory = directory.getPath() / "scratch"});
  EXPECT_EQ(run.getTimeline().steps.size(), 2);
  EXPECT_THAT(formatSkippedFiles(run),
              testing::Contains(HasSubstr("entry rejected: the path points outside the archive")).Times(3));
  for (const char* name : {"climbed.ir", "absolute.ir", "through.ir"})
    EXPECT_FALSE(fs::exists(directory.getPath() / name));
}

TEST(Archives, OpensCompleteEntriesOfTruncatedArchive) {
  const TestDirectory directory;
  writeTestArchive(directory.getPath() / "run.tar",
                   {{"00_a_0000.ir", makeIrText({})}, {"01_b_0001.ir", std::string(100'000, 'x')}});
  fs::resize_file(directory.getPath() / "run.tar", 50'000);
  const auto run =
      passlens::Run::open({directory.getPath() / "run.tar"}, {.cacheDirectory = directory.getPath() / "scratch"});
  EXPECT_EQ(run.getTimeline().steps.size(), 1);
  EXPECT_THAT(formatSkippedFiles(run),
              testing::Contains(HasSubstr("01_b_0001.ir: the archive is truncated or corrupt at this entry")));
}

}  // namespace
}  // namespace passlens::test
