#include "app/analysis/passes/branched_run.h"

#include "core/support/parallel.h"
#include "passes/built_in_passes.h"

namespace passlens {
namespace {

WhatIfBranch runWhatIf(const StepRef& origin, const WhatIfRequest& whatIf, const std::stop_token& stop) {
  if (whatIf.pass.empty()) return lowerGraph(origin, whatIf.pipelineOptions, stop);
  const PipelineStage stage{.pass = &getBuiltInPassRegistry().getPass(whatIf.pass)};
  return runPipelineOnStep(origin, {.stages = {stage}}, whatIf.pipelineOptions.passOptions, stop);
}

}  // namespace

void BranchedRun::addWhatIf(const WhatIfRequest& whatIf, const std::stop_token& stop) {
  const StepRef origin{run, run.findStepByFile(whatIf.originFile)};
  if (!origin.step)
    throw Error(run.getDisplayPath(whatIf.originFile),
                makeMessage("cannot run the what-if: the origin step no longer exists"));
  const WhatIfBranch branch = runWhatIf(origin, whatIf, stop);
  std::vector<ChangeCounts> changes(branch.runs.size());
  forEachInParallel(
      changes.size(), [&](size_t i) { changes[i] = branch.runs[i]->computeDiff().getChangeCounts(); }, stop);

  const size_t firstNewIndex = run.getTimeline().steps.size();
  run = branch.appendToRun(origin).run;
  whatIfs.push_back(whatIf);
  for (size_t i = 0; i < changes.size(); ++i) {
    const StepId step(firstNewIndex + i);
    summaries[step] = {.isReadable = true,
                       .baseline = run[step].predecessor,
                       .callCount = branch.runs[i]->getOutputGraph()->getCalls().size(),
                       .changes = changes[i]};
    if (!branch.stages[i].label.empty()) stages[step] = branch.stages[i];
  }
}

void BranchedRun::restoreWhatIfs(std::span<const WhatIfRequest> savedWhatIfs, const std::stop_token& stop) {
  for (const WhatIfRequest& whatIf : savedWhatIfs) {
    try {
      addWhatIf(whatIf, stop);
    } catch (const Error& error) {
      pendingWhatIfs.emplace_back(whatIf, error.getDiagnostic());
    }
  }
}

std::vector<WhatIfRequest> BranchedRun::getAllWhatIfs() const {
  std::vector<WhatIfRequest> requests = whatIfs;
  std::ranges::copy(pendingWhatIfs | std::views::keys, std::back_inserter(requests));
  return requests;
}

std::optional<StepRef> BranchedRun::findOriginalStage(StepId step) const {
  const auto stepStage = stages.find(step);
  if (stepStage == stages.end()) return {};
  for (const auto& [other, stage] : std::ranges::subrange(stages.begin(), stepStage)) {
    if (stage.label == stepStage->second.label && findStepToLower(run, other) == findStepToLower(run, step))
      return StepRef{run, other};
  }
  return {};
}

}  // namespace passlens
