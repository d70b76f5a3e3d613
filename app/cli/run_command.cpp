// Implements `passlens run`.
#include <algorithm>
#include <chrono>
#include <ranges>
#include <utility>

#include "app/analysis/numerics/prepared_simulation.h"
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/export/tensor_export.h"
#include "app/platform/directories.h"
#include "app/text/formatting.h"
#include "app/text/simulation_formatting.h"
#include "core/query/search.h"
#include "core/rewrite/rule.h"

namespace passlens::cli {
namespace {

struct RunCommand {
  std::string graph;
  std::optional<std::string> output;
  std::optional<std::string> stopNode;
  SimulationOptions simulationOptions;
  std::vector<std::string> float32Nodes;
  int repeatCount = 1;
  std::optional<int64_t> callLimit;
  bool findsLossScale = false;
  bool json = false;

  void declareOptions(CLI::App& app) {
    app.add_option("GRAPH", graph, getGraphHelp())->required();
    app.add_option("-o,--output", output,
                   translateHelp("The output directory for the outputs and the updated weights"));
    declareSimulationOptions(app, simulationOptions);
    app.add_option("--until", stopNode,
                   translateHelp("Stop after this node, and output its results: ") + getNodeHelp());
    declareRepeatableOption(app, "--float32", float32Nodes, "NODE",
                            translateHelp("Keep the outputs of this node in float32"));
    app.add_flag("--find-loss-scale", findsLossScale,
                 translateHelp("Also find the largest loss scale that does not overflow"));
    app.add_option("--repeat", repeatCount, translateHelp("Number of repetitions, for timing"))
        ->check(CLI::PositiveNumber);
    app.add_option("--call-limit", callLimit, translateHelp("Maximum number of subgraph calls (default 100000)"))
        ->check(CLI::PositiveNumber);
    declareMemoryOption(app, simulationOptions);
  }

  [[nodiscard]] ExitCode execute() const;
};

constexpr size_t kMaxListedCount = 12;

/// Returns the identifier of `cause` for scripts. Unlike its text, it never changes.
const char* getOverflowCode(sim::Overflow::Cause cause) {
  switch (cause) {
    case sim::Overflow::Cause::Arithmetic:
      return "arithmetic";
    case sim::Overflow::Cause::Invalid:
      return "invalid";
    case sim::Overflow::Cause::Conversion:
      return "conversion";
    case sim::Overflow::Cause::Cube:
      return "cube";
    case sim::Overflow::Cause::CubeOperand:
      return "cube_operand";
  }
  std::unreachable();
}

void addSimulationFields(JsonPrinter& printer, const PreparedSimulation& preparedSimulation,
                         const sim::SimulationResult& simulationResult) {
  const Graph& graph = *preparedSimulation.graph;
  printer.addList("overflows", simulationResult.overflows, [&](const sim::Overflow& overflow) {
    return Json{{"node", makeNodeJson(graph[overflow.node])},
                {"count", overflow.elementCount},
                {"source", overflow.isSource},
                {"cause", getDisplayName(overflow.cause).renderEnglish()},
                {"code", getOverflowCode(overflow.cause)},
                {"dtype", overflow.dtype.getName()},
                {"first", overflow.firstPosition},
                {"member", overflow.fusedOperator.empty() ? Json() : Json(overflow.fusedOperator)},
                {"read", simulationResult.isDetectedByStatusRead(overflow)}};
  });
  printer.addField("float_status", simulationResult.floatStatusFlag);
  printer.addList("invented", preparedSimulation.generatedInputs,
                  [&](NodeId id) { return getLeafDisplayName(graph, id); });
  printer.addList("assumptions", simulationResult.assumptions,
                  [](const Message& text) { return text.renderEnglish(); });
  printer.addList("unsupported", simulationResult.failures, [&](const sim::NodeFailure& failure) {
    return Json{{"node", makeNodeJson(graph[failure.node])}, {"reason", failure.reason.renderEnglish()}};
  });
}

void printSimulationSummary(const PreparedSimulation& preparedSimulation,
                            const sim::SimulationResult& simulationResult) {
  const Graph& graph = *preparedSimulation.graph;
  printLine(formatSummary(simulationResult, graph));
  std::vector<QStringList> rows;
  for (const sim::Overflow& overflow : simulationResult.overflows | std::views::take(kMaxListedCount))
    rows.push_back({formatMessage(overflow.isSource ? makeMessage("source") : makeMessage("propagated")),
                    sanitizeText(getDisplayName(graph[overflow.node])), formatOverflow(overflow)});
  if (simulationResult.overflows.size() > kMaxListedCount)
    rows.push_back({formatMessage(makeMessage("--json lists all %1.", simulationResult.overflows.size()))});
  if (const QString undetectedOverflow = formatUndetectedOverflow(simulationResult, graph);
      !undetectedOverflow.isEmpty())
    rows.push_back({undetectedOverflow});
  printTable(rows);

  rows = {{formatMessage(makeMessage("Outputs"))}};
  for (const auto& output : simulationResult.outputs | std::views::take(kMaxListedCount)) {
    rows.push_back({QString::number(rows.size() - 1)});
    if (!output) {
      rows.back() << formatMessage(makeMessage("unknown"));
      continue;
    }
    const sim::Statistics statistics = sim::computeStatistics(*output);
    rows.back() << sanitizeText(formatType(*makeTensorType(output->getDtype(), output->getShape())))
                << (statistics.elementCount == 1
                        ? formatStatisticValue(output->getElement(0))
                        : formatStatisticValue(statistics.min) + " … " + formatStatisticValue(statistics.max));
  }
  printTable(rows);
  for (const Message& assumption : simulationResult.assumptions) printLine(formatMessage(assumption));
  if (!preparedSimulation.generatedInputs.empty())
    printLine(formatMessage(makeMessage("Inputs generated from the seed: %1, such as %2.",
                                        preparedSimulation.generatedInputs.size(),
                                        getLeafDisplayName(graph, preparedSimulation.generatedInputs[0]))));
}

ExitCode RunCommand::execute() const {
  const StepRef stepRef = openSingleGraph(graph).stepRefs.after;
  SimulationOptions options = simulationOptions;
  const GraphPtr stepGraph = stepRef.run.loadGraph(stepRef.step);
  for (const std::string& node : float32Nodes)
    options.float32NodeIds.insert((*stepGraph)[getNodeByName(*stepGraph, node)].id);
  PreparedSimulation preparedSimulation(stepRef, options, getCacheDirectory());
  const Graph& loadedGraph = *preparedSimulation.graph;
  preparedSimulation.config.stopAfterNode = stopNode ? getNodeByName(loadedGraph, *stopNode) : NodeId();
  preparedSimulation.config.callLimit = callLimit.value_or(sim::kDefaultCallLimit);

  sim::SimulationResult simulationResult;
  std::vector<double> seconds;
  for (int i = 0; i < repeatCount; ++i) {
    simulationResult = {};
    const auto start = std::chrono::steady_clock::now();
    simulationResult = preparedSimulation.run();
    seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  const std::optional<float> lossScale = findsLossScale ? preparedSimulation.findMaxSafeLossScale() : std::nullopt;
  if (output) {
    OutputFiles files({.runs = {stepRef.run}, .paths = simulationOptions.inputs});
    saveSimulationOutputs(*output, simulationResult, loadedGraph, files);
    files.commit();
  }
  for (const auto& [node, reason] : simulationResult.failures | std::views::take(kMaxListedCount))
    printWarning({stepRef.getDisplayPath(), loadedGraph[node].line,
                  makeMessage("%1 cannot run: %2", getDisplayName(loadedGraph[node]), reason)});

  if (json) {
    JsonPrinter printer;
    addSimulationFields(printer, preparedSimulation, simulationResult);
    if (findsLossScale) printer.addField("largest_loss_scale", lossScale ? Json(*lossScale) : Json());
    printer.addField("seconds", seconds);
    printer.finish();
  } else {
    printSimulationSummary(preparedSimulation, simulationResult);
    if (findsLossScale) printLine(formatLossScaleSummary(lossScale));
  }
  if (!simulationResult.isComplete()) return ExitCode::Failure;
  return simulationResult.findFirstOverflowSource() != nullptr || simulationResult.floatStatusFlag ? ExitCode::Different
                                                                                                   : ExitCode::Success;
}

}  // namespace

CommandFunction declareRunCommand(CLI::App& app) { return declareCommand<RunCommand>(app); }

}  // namespace passlens::cli
