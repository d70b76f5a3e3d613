#include "tests/support/round_trips.h"

#include <set>

#include "app/analysis/passes/replay.h"
#include "core/io/graph/text_ir/writer.h"
#include "passes/built_in_passes.h"

namespace passlens::test {

std::vector<std::string> findRoundTripFailures(const Run& run) {
  std::vector<std::string> files;
  std::set<Fingerprint> seenDigests;
  for (const StepId step : run.getTimeline().steps.getIds()) {
    if (!seenDigests.insert(run.getStepFingerprint(step)).second) continue;
    const GraphPtr graph = run.loadGraph(step);
    const GraphPtr reparsed = parseGraphText(text_ir::writeGraph(*graph).text);
    if (!reparsed->getDiagnostics().empty() || Diff(graph, reparsed).getChangeCounts().getLevel() != ChangeLevel::None)
      files.push_back(run.getDisplayPath(run[step].file));
  }
  return files;
}

ReplayTotals replayCorePasses(const Run& run) {
  ReplayTotals totals;
  for (const StepId step : run.getTimeline().steps.getIds()) {
    const Pass* pass = findPassForStep(run, step);
    const auto isPipelineRelease = [](const std::string& release) { return release == "1.3" || release == "1.5"; };
    if (pass == nullptr || std::ranges::all_of(pass->releases, isPipelineRelease)) continue;
    const ComparedStep compared = compareWithBaseline({run, step});
    const ReplayPtr replay = replayStep(compared);
    if (replay) totals.appliedMatchCount += replay->run->rewriteResult.appliedMatches.size();
    if (!replay || replay->status != Replay::ReplayStatus::Matches)
      totals.mismatches.push_back(run[step].file + ": " +
                                  (replay ? replay->getSummary().renderEnglish() : "no replay"));
  }
  return totals;
}

}  // namespace passlens::test
