#include "app/analysis/step_specifier.h"

#include <algorithm>

namespace passlens {
namespace {

/// Counts only the calls of the entry subgraph, because a file may also contain its callees and callers. Returns 0 if
/// the file is unreadable.
ptrdiff_t countEntryCalls(const Run& run, StepId step) {
  const GraphPtr graph = run.tryLoadGraph(step);
  return graph ? std::ranges::count(graph->getCalls(), graph->getEntry(), [&](NodeId id) { return (*graph)[id].owner; })
               : 0;
}

}  // namespace

StepSpecifier parseStepSpecifier(const std::string& text) {
  std::error_code errorCode;
  if (std::filesystem::exists(text, errorCode)) return {.path = text};
  for (size_t offset = text.rfind('@'); offset != std::string::npos && offset > 0;
       offset = text.rfind('@', offset - 1)) {
    if (std::filesystem::exists(text.substr(0, offset), errorCode))
      return {text.substr(0, offset), text.substr(offset + 1)};
  }
  return {.path = text};
}

std::vector<StepId> getStepsByName(const Run& run, std::string_view name) {
  if (name == "last") return {findLastStep(run)};
  std::vector<StepId> matchingSteps;
  std::ranges::copy_if(run.getTimeline().steps.getIds(), std::back_inserter(matchingSteps), [&](StepId id) {
    const Step& step = run[id];
    return name == std::to_string(id.value) || name == step.name || name == step.file ||
           step.file.ends_with("/" + std::string(name));
  });
  if (matchingSteps.empty()) {
    throw Error(run.getOriginPath().string(),
                makeMessage("no step named %1; \"passlens steps\" lists the steps", name));
  }
  return matchingSteps;
}

StepId findLastStep(const Run& run) {
  StepId last(run.getTimeline().steps.size() - 1);
  while (last.value > 0 && run.getTimeline().sections[run[last].section].generation > 0) --last.value;
  ptrdiff_t maxCallCount = 0;
  for (const Section& section : run.getTimeline().sections) {
    if (section.kind != Section::Kind::Backend || section.generation > 0) continue;
    if (const ptrdiff_t callCount = countEntryCalls(run, section.steps.back()); callCount > maxCallCount) {
      maxCallCount = callCount;
      last = section.steps.back();
    }
  }
  return last;
}

}  // namespace passlens
