// Implements `passlens device`.
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/platform/directories.h"
#include "app/text/device_formatting.h"
#include "app/text/formatting.h"
#include "core/rewrite/constraints.h"

namespace passlens::cli {
namespace {

struct DeviceCommand {
  std::string graph;
  std::string dumpPath;
  bool comparesWithSimulator = false;
  SimulationOptions simulationOptions;
  bool json = false;

  void declareOptions(CLI::App& app) {
    app.add_option("GRAPH", graph, getGraphHelp())->required();
    app.add_option("DUMP", dumpPath, translateHelp("A tensor dump, or one iteration of it"))->required();
    app.add_flag("--compare", comparesWithSimulator,
                 translateHelp("Simulate each kernel on the device's inputs, and compare the results"));
    declareSimulationOptions(app, simulationOptions);
    declareMemoryOption(app, simulationOptions);
  }

  [[nodiscard]] ExitCode execute() const;
};

Json makeTensorJson(const TensorDump& tensorDump, const TensorDump::AttachedEntry& attachedEntry) {
  const device_dump::Entry& entry = *attachedEntry.entry;
  Json json{{"node", makeNodeJson(tensorDump.getGraph()[attachedEntry.node])},
            {"io", entry.port.isOutput ? "output" : "input"},
            {"slot", entry.port.index},
            {"file", entry.file.empty() ? Json() : Json(tensorDump.getDisplayPath(entry.file))},
            {"overflow", attachedEntry.hasOverflow}};
  const device_dump::TensorStatistics statistics = entry.statistics.value_or(device_dump::TensorStatistics());
  for (const auto& [key, statistic] : {std::pair("min", statistics.min),
                                       {"max", statistics.max},
                                       {"mean", statistics.mean},
                                       {"norm", statistics.l2Norm},
                                       {"not_finite", statistics.nonFiniteCount}}) {
    if (statistic) json[key] = std::isfinite(*statistic) ? Json(*statistic) : Json(formatValue(Value{*statistic}));
  }
  return json;
}

void printTensorDumpJson(const TensorDump& tensorDump, const DeviceComparison& comparison) {
  const Graph& graph = tensorDump.getGraph();
  const auto makeOptionalNodeJson = [&](const auto* item) {
    return item != nullptr ? makeNodeJson(graph[item->node]) : Json();
  };
  JsonPrinter printer;
  printer.addField("iteration", tensorDump.getDisplayPath(tensorDump.getIteration().directory));
  printer.addField("first_overflow", makeOptionalNodeJson(tensorDump.findFirstOverflow()));
  printer.addField("first_difference", makeOptionalNodeJson(comparison.findFirstMismatch()));
  printer.addField("unattached", tensorDump.getIteration().entries.size() - tensorDump.getAttachedEntries().size());
  printer.addList("tensors", tensorDump.getAttachedEntries(), [&](const TensorDump::AttachedEntry& attachedEntry) {
    return makeTensorJson(tensorDump, attachedEntry);
  });
  printer.addList("comparisons", comparison.nodeComparisons, [&](const NodeComparison& nodeComparison) {
    return Json{{"node", makeOptionalNodeJson(&nodeComparison)},
                {"output", nodeComparison.outputIndex},
                {"passes", nodeComparison.isWithinThresholds()},
                {"metrics", makeMetricsJson(nodeComparison.metrics)}};
  });
  printer.finish();
}

void printTensorDumpText(const TensorDump& tensorDump, const std::optional<DeviceComparison>& comparison) {
  const Graph& graph = tensorDump.getGraph();
  std::vector<QStringList> rows{{sanitizeText(tensorDump.getDisplayPath(tensorDump.getIteration().directory))}};
  if (comparison) {
    for (const NodeComparison& nodeComparison : comparison->nodeComparisons)
      rows.push_back({nodeComparison.isWithinThresholds() ? "" : "!",
                      sanitizeText(getDisplayName(graph[nodeComparison.node])), formatNodeComparison(nodeComparison)});
  } else {
    for (const auto& [node, entry, hasOverflow] : tensorDump.getAttachedEntries())
      rows.push_back({hasOverflow ? "!" : "", sanitizeText(getDisplayName(graph[node])), formatDumpEntry(*entry)});
  }
  printTable(rows);
  printLine(formatSummary(tensorDump));
  if (comparison) printLine(formatSummary(*comparison, graph));
}

ExitCode DeviceCommand::execute() const {
  const StepRef stepRef = openSingleGraph(graph).stepRefs.after;
  const TensorDump tensorDump(stepRef.run.loadGraph(stepRef.step), dumpPath, {}, getCacheDirectory());
  printWarning(tensorDump.getIteration().diagnostics);
  std::optional<DeviceComparison> comparison;
  if (comparesWithSimulator) {
    comparison = compareWithDevice(stepRef, simulationOptions, tensorDump, getCacheDirectory());
    printWarning(comparison->diagnostics);
  }
  if (json) {
    printTensorDumpJson(tensorDump, comparison.value_or(DeviceComparison()));
  } else {
    printTensorDumpText(tensorDump, comparison);
  }
  if (comparison && comparison->nodeComparisons.empty()) return ExitCode::Failure;
  const bool differs = comparison && comparison->findFirstMismatch() != nullptr;
  return differs || tensorDump.hasOverflow() ? ExitCode::Different : ExitCode::Success;
}

}  // namespace

CommandFunction declareDeviceCommand(CLI::App& app) { return declareCommand<DeviceCommand>(app); }

}  // namespace passlens::cli
