#include "app/cli/arguments.h"

#include <absl/strings/str_join.h>

#include "app/analysis/step_specifier.h"
#include "app/cli/console.h"
#include "app/platform/directories.h"

namespace passlens::cli {
namespace {

ComparedStep printStepWarnings(ComparedStep compared) {
  printWarning(compared.diagnostics);
  return compared;
}

}  // namespace

OptionMap parseKeyValuePairs(const std::vector<std::string>& arguments) {
  OptionMap pairs;
  for (const std::string& argument : arguments) {
    const size_t separatorOffset = argument.find('=');
    if (separatorOffset == std::string::npos) throw Error(makeMessage("expected KEY=VALUE, got \"%1\"", argument));
    pairs[argument.substr(0, separatorOffset)] = argument.substr(separatorOffset + 1);
  }
  return pairs;
}

Run openRun(const std::filesystem::path& path) {
  ProgressLine progress(makeMessage("Extracting"));
  const Run run = Run::open({path}, {.cacheDirectory = getCacheDirectory(), .onProgress = std::ref(progress)});
  for (const SkippedFile& skipped : run.getTimeline().skipped) {
    if (skipped.isError) printWarning({run.getDisplayPath(skipped.file), 0, skipped.reason});
  }
  return run;
}

StepRef resolveStep(const Run& run, const StepSpecifier& specifier) {
  if (specifier.step.empty()) {
    if (run.getTimeline().steps.size() == 1) return {run, StepId(0)};
    throw Error(specifier.path.string(),
                makeMessage("expected a graph, got a run; specify a step, as in %1@last", specifier.path.string()));
  }
  const std::vector<StepId> steps = getStepsByName(run, specifier.step);
  if (steps.size() > 1) {
    const auto appendIndex = [](std::string* out, StepId step) { *out += std::to_string(step.value); };
    printWarning({specifier.path.string(), 0,
                  makeMessage("steps %1 are all named %2; using the first", absl::StrJoin(steps, ", ", appendIndex),
                              specifier.step)});
  }
  return {run, steps.front()};
}

StepRef openStep(const StepSpecifier& specifier) { return resolveStep(openRun(specifier.path), specifier); }

StepRef openGraph(const std::string& argument) { return openStep(parseStepSpecifier(argument)); }

ComparedStep openDiff(const std::vector<std::string>& arguments) {
  const StepRef first = openGraph(arguments.front());
  if (arguments.size() > 1) {
    const StepSpecifier second = parseStepSpecifier(arguments.back());
    return printStepWarnings(compareSteps(
        first, resolveStep(second.path == first.run.getOriginPath() ? first.run : openRun(second.path), second)));
  }
  ComparedStep compared = compareWithBaseline(first);
  if (compared.isSingleGraph())
    throw Error(first.getDisplayPath(),
                makeMessage("the graph has no predecessor; specify a second graph to compare with"));
  if (compared.stepRefs.before.step != first.getStepInfo().predecessor) {
    printWarning({first.getDisplayPath(), 0,
                  makeMessage("the predecessor step is corrupt; comparing with %1 instead",
                              compared.stepRefs.before.getStepInfo().file)});
  }
  return printStepWarnings(std::move(compared));
}

ComparedStep openSingleGraph(const std::string& argument) {
  const StepRef stepRef = openGraph(argument);
  return printStepWarnings(compareSteps(stepRef, stepRef));
}

}  // namespace passlens::cli
