#include "app/analysis/passes/lowering.h"

#include <algorithm>

#include "app/analysis/passes/replay.h"
#include "core/ops/operators.h"
#include "passes/ascend_v1/kernel_selection/kernel_table.h"
#include "passes/built_in_passes.h"
#include "passes/framework/pass_manager.h"

namespace passlens {
namespace {

MatchResult checkGraphIsLowerable(const Graph& graph) {
  for (const NodeId id : graph.getCalls()) {
    const Node& node = graph[id];
    if (!node.type && node.op != "Return") return failMatch("the type of %1 is not inferred yet", getDisplayName(node));
    if (node.op == "J" || node.op == "getattr" || node.op == "resolve")
      return failMatch("the front end has not expanded %1 yet", getDisplayName(node));
    if (node.op == "TransData" || isFusion(node)) return failMatch("the graph is lowered already");
  }
  return {};
}

}  // namespace

Pipeline PipelineOptions::makePipeline() const {
  Pipeline pipeline = makeAscendPipeline(passOptions);
  pipeline.validateOptions(passOptions);
  pipeline.removeStages(skippedNames);
  if (pipeline.stages.empty()) throw Error(makeMessage("all passes are disabled"));
  return pipeline;
}

PipelineOptions PipelineOptions::makeDefaultOptions() const {
  const auto release = passOptions.find(kReleaseKey);
  return release == passOptions.end() ? PipelineOptions() : PipelineOptions{.passOptions = {*release}};
}

StepRef WhatIfBranch::appendToRun(const StepRef& origin) const {
  StepRef stepRef = origin;
  for (size_t i = 0; i < runs.size(); ++i) {
    const Step step{.name = stages[i].pass->dumpName, .manager = stages[i].managerName, .predecessor = stepRef.step};
    stepRef = {stepRef.run.copyWithStep(step, runs[i]), StepId(stepRef.run.getTimeline().steps.size())};
  }
  return stepRef;
}

WhatIfBranch runPipelineOnStep(const StepRef& origin, const Pipeline& pipeline, const OptionMap& passOptions,
                               const std::stop_token& stop) {
  GraphPtr graph = loadPassInput(origin, *pipeline.stages.front().pass);
  return {.stages = pipeline.stages, .runs = PassManager(pipeline, passOptions).runPipeline(std::move(graph), stop)};
}

WhatIfBranch lowerGraph(const StepRef& origin, const PipelineOptions& pipelineOptions, const std::stop_token& stop) {
  if (const auto result = checkGraphIsLowerable(*origin.run.loadGraph(origin.step)); !result)
    throw Error(origin.getDisplayPath(),
                makeMessage("cannot lower the graph: %1; use the step validate", result.error()));
  return runPipelineOnStep(origin, pipelineOptions.makePipeline(), pipelineOptions.passOptions, stop);
}

StepId findStepToLower(const Run& run, StepId step) {
  const auto getSection = [&](StepId id) -> const Section& { return run.getTimeline().sections[run[id].section]; };
  while (getSection(step).kind == Section::Kind::WhatIf) step = run[step].predecessor;
  if (getSection(step).kind == Section::Kind::Files) return step;
  for (const StepId other : run.getTimeline().steps.getIds()) {
    const bool isSameCompilation = getSection(other).directory == getSection(step).directory &&
                                   getSection(other).compilationIndex == getSection(step).compilationIndex;
    if (isSameCompilation && run[other].name == "validate") return other;
  }
  return step;
}

std::map<std::string, size_t> countOperatorsWithoutKernelRow(const WhatIfBranch& branch) {
  std::map<std::string, size_t> counts;
  const auto kernelSelection =
      std::ranges::find(branch.runs, &getBuiltInPassRegistry().getPass("SelectKernel"), &PassRun::pass);
  if (kernelSelection == branch.runs.end()) return counts;
  for (const Node& node : (*kernelSelection)->getOutputGraph()->getNodes()) {
    if (const Value* assumed = node.findAttribute(kAssumptionKey);
        assumed != nullptr && *assumed == Value{kNoKernelRow})
      ++counts[node.op];
  }
  return counts;
}

}  // namespace passlens
