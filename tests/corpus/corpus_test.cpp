// Tests PassLens against a corpus of real dumps: the archives and graph files at or below `$PASSLENS_CORPUS`.
#include <fstream>
#include <iostream>

#include <gmock/gmock.h>

#include "app/analysis/passes/replay.h"
#include "core/io/archive.h"
#include "core/support/strings.h"
#include "tests/support/files.h"
#include "tests/support/round_trips.h"

namespace passlens::test {
namespace {

namespace fs = std::filesystem;

class Corpus : public testing::Test {
 public:
  void SetUp() override {
    const char* corpusPath = std::getenv("PASSLENS_CORPUS");  // NOLINT(concurrency-mt-unsafe)
    if (corpusPath == nullptr) GTEST_SKIP() << "PASSLENS_CORPUS is not set";
    paths = {corpusPath};
    std::ranges::copy_if(fs::recursive_directory_iterator(corpusPath), std::back_inserter(paths),
                         [](const fs::path& path) { return path.extension() != ".npz" && isArchive(path); });
  }

  [[nodiscard]] passlens::Run openRun(const fs::path& path) const {
    return Run::open({path}, {.cacheDirectory = scratchDirectory.getPath()});
  }

  TestDirectory scratchDirectory;
  std::vector<fs::path> paths;
};

/// Returns the steps that changed the graph, from the column `after` of the file `fired.tsv` in `run`. Returns an empty
/// list if there is no such file.
std::vector<StepId> readChangedSteps(const Run& run) {
  constexpr size_t kAfterColumnIndex = 3;
  const auto table = std::ranges::find_if(run.getTimeline().skipped,
                                          [](const SkippedFile& file) { return file.file.ends_with("fired.tsv"); });
  if (table == run.getTimeline().skipped.end()) return {};
  std::ifstream stream(run.getDirectory() / table->file);
  std::vector<StepId> steps;
  std::string row;
  for (std::getline(stream, row); std::getline(stream, row);)
    steps.push_back(run.findStepByFile(
        (fs::path(table->file).parent_path() / "dump" / splitString(row, '\t').at(kAfterColumnIndex)).string()));
  return steps;
}

/// Returns true if `graph` has an ambiguous operand. A dump with several kernel graphs refers to some nodes by a label
/// that is not unique.
bool hasAmbiguousOperands(const Graph& graph) {
  return std::ranges::any_of(
      graph.getNodes(), [](const Node& node) { return std::ranges::any_of(node.operands, &Operand::isAmbiguous); });
}

TEST_F(Corpus, GraphsRoundTripAndCorePassesReplay) {
  for (const fs::path& path : paths) {
    const passlens::Run run = openRun(path);
    EXPECT_THAT(findRoundTripFailures(run), testing::IsEmpty());
    EXPECT_THAT(replayCorePasses(run).mismatches, testing::IsEmpty());
  }
}

TEST_F(Corpus, AppliedRelease13PassesAreBuiltInAndReplay) {
  size_t stepCount = 0;
  size_t exactCount = 0;
  for (const fs::path& path : paths) {
    if (!path.filename().string().contains("-1.3.0")) continue;
    const passlens::Run run = openRun(path);
    for (const StepId step : readChangedSteps(run)) {
      const ReplayPtr replay = replayStep(compareWithBaseline({run, step}));
      const bool isReproduced = replay && replay->status == Replay::ReplayStatus::Matches;
      ++stepCount;
      exactCount += isReproduced ? 1 : 0;
      EXPECT_TRUE(isReproduced || hasAmbiguousOperands(*run.loadGraph(step)) ||
                  hasAmbiguousOperands(*run.loadGraph(run[step].predecessor)))
          << run[step].file << ": " << (replay ? replay->getSummary().renderEnglish() : "no replay");
    }
  }
  std::cout << "Recorded pass runs that are reproduced exactly: " << exactCount << " of " << stepCount << '\n';
}

}  // namespace
}  // namespace passlens::test
