// Implements `passlens bisect`.
#include "app/analysis/step_specifier.h"
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/platform/directories.h"
#include "app/text/analysis_formatting.h"
#include "app/text/formatting.h"

namespace passlens::cli {
namespace {

struct BisectCommand {
  std::vector<std::string> graphs;
  SimulationOptions simulationOptions;
  bool skipsRounding = false;
  bool json = false;

  void declareOptions(CLI::App& app) {
    app.add_option("GRAPH", graphs, translateHelp("A RUN, RUN@STEP (that step and its ancestors), or several graphs"))
        ->required();
    app.add_flag("--no-rounding", skipsRounding,
                 translateHelp("Do not search for steps that change only the rounding"));
    declareSimulationOptions(app, simulationOptions);
    declareMemoryOption(app, simulationOptions);
  }

  [[nodiscard]] ExitCode execute() const;
};

std::vector<StepRef> resolveBisectSteps(const std::vector<std::string>& graphs) {
  if (graphs.size() == 1) {
    const StepSpecifier specifier = parseStepSpecifier(graphs.front());
    return getStepsToBisect(openStep({specifier.path, specifier.step.empty() ? "last" : specifier.step}));
  }
  return graphs | std::views::transform(openGraph) | std::ranges::to<std::vector>();
}

Json makeChangeJson(const NumericChange& change) {
  return {
      {"file", change.stepRef.getStepInfo().file},
      {"step", change.stepRef.step.value},
      {"name", change.stepRef.getStepInfo().name},
      {"node", change.node ? makeNodeJson((*change.stepRef.run.loadGraph(change.stepRef.step))[change.node]) : Json()},
      {"result", change.resultName},
      {"shape", change.shapes.after},
      {"reference_shape", change.shapes.before},
      {"metrics", makeMetricsJson(change.metrics)}};
}

void printBisectionText(const Bisection& bisection) {
  printLine(formatSummary(bisection));
  if (bisection.firstChange) printLine("  " + formatDeviation(*bisection.firstChange));
  std::vector<QStringList> rows;
  const auto addRow = [&](const StepRef& stepRef, const QString& text) {
    rows.push_back(
        {QString::number(stepRef.step.value).rightJustified(4), sanitizeText(stepRef.getStepInfo().name), text});
  };
  for (const NumericChange& change : bisection.declaredChanges)
    addRow(change.stepRef, formatMessage(change.declaredChange));
  for (const RoundingChange& roundingChange : bisection.roundingChanges)
    addRow(roundingChange.stepRef, formatRoundingChange(roundingChange));
  for (QString previousReason; const auto& [stepRef, reason] : bisection.skippedSteps) {
    if (std::exchange(previousReason, formatMessage(reason)) != formatMessage(reason))
      addRow(stepRef, formatMessage(makeMessage("skipped: %1", reason)));
  }
  printTable(rows);
  if (bisection.skippedSteps.size() > 1)
    printLine(formatMessage(makeMessage("Skipped steps: %1", bisection.skippedSteps.size())));
}

ExitCode BisectCommand::execute() const {
  const std::vector<StepRef> steps = resolveBisectSteps(graphs);
  if (steps.size() < 2)
    throw Error(steps.front().getDisplayPath(),
                makeMessage("the graph has no predecessor; specify a second graph to compare with"));
  const Bisection bisection = [&] {
    ProgressLine progress(makeMessage("Simulating"));
    return runBisection(steps, {.simulationOptions = simulationOptions,
                                .scratchDirectory = getCacheDirectory(),
                                .findsRounding = !skipsRounding,
                                .progress = std::ref(progress)});
  }();
  if (json) {
    const auto getFileName = [](const auto& finding) { return finding.stepRef.getStepInfo().file; };
    JsonPrinter printer;
    printer.addField("first_change", bisection.firstChange ? makeChangeJson(*bisection.firstChange) : Json());
    printer.addList("declared", bisection.declaredChanges, makeChangeJson);
    printer.addList("rounding", bisection.roundingChanges, getFileName);
    printer.addList("unrunnable", bisection.skippedSteps, getFileName);
    printer.addField("judged", bisection.comparedStepCount);
    printer.finish();
  } else {
    printBisectionText(bisection);
  }
  if (bisection.firstChange) return ExitCode::Different;
  return bisection.comparedStepCount > 0 ? ExitCode::Success : ExitCode::Failure;
}

}  // namespace

CommandFunction declareBisectCommand(CLI::App& app) { return declareCommand<BisectCommand>(app); }

}  // namespace passlens::cli
