#include "app/analysis/passes/run_comparison.h"

#include <algorithm>
#include <map>

#include <absl/container/flat_hash_map.h>

#include "core/support/parallel.h"

namespace passlens {
namespace {

/// Identifies a step across runs: section kind, section ordinal, step name, and occurrence index of that name.
using StepKey = std::tuple<Section::Kind, size_t, std::string, size_t>;

std::vector<std::pair<StepKey, StepId>> computeStepKeys(const Run& run, const std::vector<std::string>& passFilter) {
  const Timeline& timeline = run.getTimeline();
  IndexedVector<SectionId, size_t> ordinals;
  std::map<Section::Kind, size_t> sectionCounts;
  for (const Section& section : timeline.sections) ordinals.add(sectionCounts[section.kind]++);
  std::map<StepKey, size_t> occurrences;
  std::vector<std::pair<StepKey, StepId>> keyedSteps;
  for (const StepId id : timeline.steps.getIds()) {
    const Step& step = run[id];
    StepKey key{timeline.sections[step.section].kind, ordinals[step.section], step.name, 0};
    std::get<3>(key) = occurrences[key]++;
    const bool isSelected = passFilter.empty() || std::ranges::contains(passFilter, step.name) ||
                            std::ranges::contains(passFilter, step.manager);
    if (isSelected && std::get<0>(key) != Section::Kind::SideDumps && !run.findInMemoryStep(id))
      keyedSteps.emplace_back(std::move(key), id);
  }
  return keyedSteps;
}

std::vector<AlignedPass> alignPasses(const Sides<Run>& runs, const std::vector<std::string>& passFilter) {
  std::vector<AlignedPass> passes;
  std::map<StepKey, size_t> indexByKey;
  for (const auto& [key, step] : computeStepKeys(runs.before, passFilter)) {
    indexByKey[key] = passes.size();
    passes.push_back({.steps = {step, {}}, .name = runs.before[step].name});
  }
  std::vector<std::vector<AlignedPass>> insertedBefore(passes.size() + 1);
  for (size_t insertIndex = 0; const auto& [key, step] : computeStepKeys(runs.after, passFilter)) {
    if (const auto existing = indexByKey.find(key); existing != indexByKey.end()) {
      passes[existing->second].steps.after = step;
      insertIndex = existing->second + 1;
    } else {
      insertedBefore[insertIndex].push_back({.steps = {{}, step}, .name = runs.after[step].name});
    }
  }
  std::vector<AlignedPass> merged;
  for (size_t i = 0; i <= passes.size(); ++i) {
    std::ranges::move(insertedBefore[i], std::back_inserter(merged));
    if (i < passes.size()) merged.push_back(std::move(passes[i]));
  }
  return merged;
}

void countPassPatterns(AlignedPass& pass, const Sides<Run>& runs) {
  absl::flat_hash_map<std::string, size_t> indexBySummary;
  for (const Side side : kSides) {
    for (const auto& [summary, occurrenceCount] :
         pass.steps[side] ? countDiffPatterns({runs[side], pass.steps[side]}) : PatternCounts()) {
      const auto [entry, isNew] = indexBySummary.try_emplace(summary.renderEnglish(), pass.counts.size());
      if (isNew) pass.counts.push_back({.pattern = summary});
      pass.counts[entry->second].occurrenceCounts[side] += occurrenceCount;
    }
  }
  pass.differs = std::ranges::any_of(pass.counts, [](const AlignedPass::PatternCount& patternCount) {
    return patternCount.occurrenceCounts.before != patternCount.occurrenceCounts.after;
  });
  const auto isRoot = [&](Side side) {
    const StepId step = pass.steps[side];
    return step && !runs[side][step].predecessor && runs[side].tryLoadGraph(step);
  };
  if (std::ranges::all_of(kSides, isRoot)) {
    const ChangeCounts changes =
        diffSteps({runs.before, pass.steps.before}, {runs.after, pass.steps.after}).getChangeCounts();
    pass.differs = changes.addedCount + changes.removedCount > 0;
  }
}

}  // namespace

const AlignedPass* RunComparison::findFirstDivergence() const {
  const auto first = std::ranges::find_if(passes, &AlignedPass::differs);
  return first == passes.end() ? nullptr : &*first;
}

RunComparison compareRuns(const Sides<Run>& runs, const std::vector<std::string>& passFilter,
                          const std::stop_token& stop) {
  RunComparison comparison{runs, alignPasses(runs, passFilter)};
  for (const std::string& name : passFilter) {
    // Otherwise a misspelled name would make a regression check pass silently.
    if (alignPasses(runs, {name}).empty())
      throw Error(makeMessage("neither run has a pass or pass manager named %1", name));
  }
  forEachInParallel(comparison.passes.size(), [&](size_t i) { countPassPatterns(comparison.passes[i], runs); }, stop);
  return comparison;
}

}  // namespace passlens
