#include "app/analysis/initial_step.h"

#include <functional>

#include "core/timeline/dump_name.h"

namespace passlens {

namespace {

bool isBackendPassDump(const Step& step) {
  return parseDumpName(std::filesystem::path(step.file).filename().string()).kind == DumpName::Kind::BackendPass;
}

}  // namespace

StepId selectInitialStep(const Timeline& timeline, const PartialSummaries& summaries) {
  const auto getSectionKind = [&](StepId step) { return timeline.sections[timeline.steps[step].section].kind; };
  const auto isBackendPass = [&](StepId step) {
    const StepId predecessor = timeline.steps[step].predecessor;
    return getSectionKind(step) == Section::Kind::Backend && predecessor &&
           getSectionKind(predecessor) == Section::Kind::Backend;
  };
  const auto failedStep = std::ranges::find(timeline.steps, "analyze_fail", &Step::name);
  if (failedStep != timeline.steps.end()) return StepId(static_cast<size_t>(failedStep - timeline.steps.begin()));
  const auto isAny = [](StepId /*step*/) { return true; };
  const auto replacesKernel = [](const StepSummary& stepSummary) {
    return stepSummary.changes.replacedKernelCount > 0 && !stepSummary.changes.isFullRewrite;
  };
  const auto editsGraph = [](const StepSummary& stepSummary) {
    return stepSummary.changes.getLevel() == ChangeLevel::Structure;
  };

  using SelectionRule = std::pair<std::function<bool(StepId)>, std::function<bool(const StepSummary&)>>;
  for (const auto& [isCandidate, isQualified] :
       {SelectionRule(isBackendPass, replacesKernel), SelectionRule(isBackendPass, editsGraph),
        SelectionRule(isAny, replacesKernel), SelectionRule(isAny, &StepSummary::hasChangesOrDiagnostics)}) {
    for (const StepId step : timeline.steps.getIds() | std::views::filter(isCandidate)) {
      const std::optional<StepSummary>& summary = summaries[step];
      if (!summary) return {};
      if (summary->diagnostics.empty() && isQualified(*summary)) return step;
    }
  }
  return StepId(timeline.steps.size() - 1);
}

Message getDumpLevelHint(const Timeline& timeline) {
  const auto hasSection = [&](Section::Kind kind) {
    return std::ranges::contains(timeline.sections, kind, &Section::kind);
  };
  if (!hasSection(Section::Kind::Backend) || hasSection(Section::Kind::GraphEngine) ||
      std::ranges::any_of(timeline.steps, isBackendPassDump))
    return {};
  return makeMessage(
      "The run has no per-pass backend dumps. Run the network again with MS_DEV_SAVE_GRAPHS=2, and keep the directory "
      "verbose_ir_files.");
}

StepId selectInitialStepBySize(const Timeline& timeline) {
  constexpr uintmax_t kLargeRunBytes = uintmax_t{1} << 30U;
  uintmax_t totalBytes = 0;
  std::pair<uintmax_t, StepId> largestChange;
  for (const StepId id : timeline.steps.getIds()) {
    const Step& step = timeline.steps[id];
    totalBytes += step.stamp.size;
    if (!step.predecessor || !isBackendPassDump(step) || !isBackendPassDump(timeline.steps[step.predecessor])) continue;
    const auto [minSize, maxSize] = std::minmax(step.stamp.size, timeline.steps[step.predecessor].stamp.size);
    if (maxSize - minSize > largestChange.first) largestChange = {maxSize - minSize, id};
  }
  return totalBytes > kLargeRunBytes ? largestChange.second : StepId();
}

}  // namespace passlens
