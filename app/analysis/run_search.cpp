#include "app/analysis/run_search.h"

#include "core/query/search.h"
#include "core/timeline/step_summary.h"

namespace passlens {

std::vector<NodeId> findMatchingCalls(const Diff& diff, const Query& query) {
  std::vector<NodeId> calls;
  for (const EntryId entry : searchDiff(diff, query)) {
    if (diff[entry].node.after && diff.getNode(entry).isCall()) calls.push_back(diff[entry].node.after);
  }
  return calls;
}

IndexedVector<StepId, size_t> countQueryMatches(const Run& run, const Query& query, const std::stop_token& stop) {
  IndexedVector<StepId, size_t> counts(run.getTimeline().steps.size());
  const auto searchSteps = [&](std::span<const StepId> identicalSteps) {
    const GraphPtr graph = run.tryLoadGraph(identicalSteps.front());
    const size_t matchCount = graph ? query.findNodes(graph).size() : 0;
    for (const StepId step : identicalSteps) counts[step] = matchCount;
  };
  forEachContentGroup(run, run.getTimeline().getAllSteps(), searchSteps, stop);
  return counts;
}

Sides<size_t> getMatchCountChange(const Run& run, const IndexedVector<StepId, size_t>& counts, StepId step) {
  return {run[step].predecessor ? counts[run[step].predecessor] : 0, counts[step]};
}

}  // namespace passlens
