#include "app/analysis/compared_step.h"

#include <algorithm>

#include "core/diff/matcher/matcher.h"
#include "core/support/parallel.h"

namespace passlens {

namespace {

/// Node names are not comparable across compilations: each numbers its own nodes, so one extra Add renames every later
/// one.
bool areFromDifferentCompilations(const StepRef& a, const StepRef& b) {
  const auto getDirectory = [](const StepRef& stepRef) {
    return std::filesystem::path(stepRef.getDisplayPath()).parent_path();
  };
  return a.getStepInfo().name == b.getStepInfo().name && getDirectory(a) != getDirectory(b);
}

}  // namespace

Diff diffSteps(const StepRef& before, const StepRef& after) {
  const GraphPtr beforeGraph = before.run.loadGraph(before.step);
  const auto inMemoryStep = after.run.findInMemoryStep(after.step);
  if (inMemoryStep && beforeGraph == after.run.loadGraph(after.getStepInfo().predecessor))
    return inMemoryStep->computeDiff();
  const GraphPtr afterGraph = after.run.loadGraph(after.step);
  return {beforeGraph, afterGraph,
          matchNodes(*beforeGraph, *afterGraph,
                     areFromDifferentCompilations(before, after) ? NamePolicy::Ignore : NamePolicy::Use)};
}

PatternCounts countDiffPatterns(const StepRef& stepRef) {
  const StepId baseline = stepRef.run.findBaseline(stepRef.step);
  PatternCounts counts;
  if (!baseline || stepRef.run.getStepFingerprint(baseline) == stepRef.run.getStepFingerprint(stepRef.step))
    return counts;
  const Comparison comparison(diffSteps({stepRef.run, baseline}, stepRef));
  for (const DiffPattern& pattern : comparison.patterns) counts.emplace_back(pattern.summary, pattern.rewrites.size());
  return counts;
}

ComparedStep compareSteps(const StepRef& before, const StepRef& after) {
  ComparedStep compared{.stepRefs = {before, after}};
  Sides<GraphPtr> graphs;
  const auto loadGraph = [&](size_t index) {
    const StepRef& stepRef = compared.stepRefs[kSides[index]];
    graphs[kSides[index]] = stepRef.run.loadGraph(stepRef.step);
  };
  forEachInParallel(kSides.size(), loadGraph);
  for (const Side side : {Side::After, Side::Before}) {
    const StepRef& stepRef = compared.stepRefs[side];
    std::ranges::move(stepRef.run.getStepDiagnostics(stepRef.step, *graphs[side]),
                      std::back_inserter(compared.diagnostics));
    if (compared.isSingleGraph()) break;
  }
  compared.comparison = std::make_shared<const Comparison>(diffSteps(before, after));
  return compared;
}

ComparedStep compareWithBaseline(const StepRef& stepRef) {
  if (const auto inMemoryStep = stepRef.run.findInMemoryStep(stepRef.step)) {
    return {.stepRefs = {{stepRef.run, stepRef.getStepInfo().predecessor}, stepRef},
            .comparison = std::make_shared<const Comparison>(inMemoryStep->computeDiff())};
  }
  // Finding the baseline reads the predecessor's file, so both files are read in parallel first.
  const std::array steps{stepRef.step, stepRef.getStepInfo().predecessor};
  forEachInParallel(steps.back() ? 2 : 0, [&](size_t i) { std::ignore = stepRef.run.tryLoadGraph(steps[i]); });
  const StepId baseline = stepRef.run.findBaseline(stepRef.step);
  return compareSteps({stepRef.run, baseline ? baseline : stepRef.step}, stepRef);
}

}  // namespace passlens
