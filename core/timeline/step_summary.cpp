#include "core/timeline/step_summary.h"

#include <algorithm>

#include <absl/container/flat_hash_map.h>

#include "core/support/parallel.h"
#include "core/timeline/step_summary_cache.h"

namespace passlens {
namespace {

StepSummary summarizeStep(const Run& run, StepId step) try {
  try {
    const GraphPtr graph = run.loadGraph(step);
    StepSummary summary{.isReadable = true,
                        .baseline = run.findBaseline(step),
                        .callCount = graph->getCalls().size(),
                        .diagnostics = run.getStepDiagnostics(step, *graph)};
    if (const GraphPtr before = summary.baseline ? run.loadGraph(summary.baseline) : graph; before != graph) {
      summary.changes = Diff(before, graph).getChangeCounts();
    }
    return summary;
  } catch (const Error& error) {
    return {.baseline = run.findBaseline(step), .diagnostics = {error.getDiagnostic()}};
  }
} catch (const FileChangedError& error) {
  return {.diagnostics = {error.getDiagnostic()}};
}

/// Returns `steps` grouped by file content, so that each thread parses a different graph.
std::vector<std::vector<StepId>> groupStepsByContent(const Run& run, std::span<const StepId> steps,
                                                     const std::stop_token& stop) {
  const Timeline& timeline = run.getTimeline();
  IndexedVector<StepId, Fingerprint> digests(timeline.steps.size());
  const auto hashFile = [&](size_t index) {
    try {
      digests[steps[index]] = run.getStepFingerprint(steps[index]);
    } catch (const Error&) {
      digests[steps[index]] = index;  // The error is reported when the step is summarized.
    }
  };
  forEachInParallel(steps.size(), hashFile, stop);

  std::vector<std::vector<StepId>> groups;
  absl::flat_hash_map<Fingerprint, size_t> groupIndices;
  for (const StepId step : steps) {
    const size_t group = groupIndices.try_emplace(digests[step], groups.size()).first->second;
    groups.resize(std::max(groups.size(), group + 1));
    groups[group].push_back(step);
  }
  std::ranges::rotate(groups, std::ranges::find_if(groups, [&](const std::vector<StepId>& group) {
                        return timeline.sections[run[group.front()].section].kind == Section::Kind::Backend;
                      }));
  return groups;
}

}  // namespace

void forEachContentGroup(const Run& run, std::span<const StepId> steps,
                         const std::function<void(std::span<const StepId>)>& function, const std::stop_token& stop) {
  const auto groups = groupStepsByContent(run, steps, stop);
  forEachInParallel(groups.size(), [&](size_t group) { function(groups[group]); }, stop);
}

void summarizeSteps(const Run& run, const std::function<void(StepId, StepSummary)>& report, const std::stop_token& stop,
                    StepId priorityStep) {
  StepSummaryCache cache(run);
  const auto storeAndReport = [&](StepId step, StepSummary summary) {
    cache.add(step, summary);
    report(step, std::move(summary));
  };
  std::vector<StepId> uncachedSteps;
  for (const StepId step : run.getTimeline().steps.getIds()) {
    if (auto summary = cache.find(step)) {
      storeAndReport(step, *summary);
    } else if (!run.findInMemoryStep(step)) {
      uncachedSteps.push_back(step);
    }
  }
  if (priorityStep && !uncachedSteps.empty()) summarizeStep(run, priorityStep);
  const auto summarizeGroup = [&](std::span<const StepId> group) {
    for (const StepId step : group) storeAndReport(step, summarizeStep(run, step));
  };
  forEachContentGroup(run, uncachedSteps, summarizeGroup, stop);
  cache.save();
}

IndexedVector<StepId, StepSummary> summarizeSteps(const Run& run) {
  IndexedVector<StepId, StepSummary> summaries(run.getTimeline().steps.size());
  summarizeSteps(run, [&](StepId step, StepSummary summary) { summaries[step] = std::move(summary); });
  return summaries;
}

}  // namespace passlens
