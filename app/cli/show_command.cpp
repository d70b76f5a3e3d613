// Implements `passlens show`.
#include "app/analysis/operator_counts.h"
#include "app/analysis/provenance/node_history.h"
#include "app/analysis/run_search.h"
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/text/formatting.h"
#include "core/analysis/call_tree.h"
#include "core/diagram/captions.h"
#include "core/ops/ports.h"
#include "core/query/search.h"
#include "core/rewrite/node_pattern.h"
#include "core/support/strings.h"

namespace passlens::cli {
namespace {

struct ShowCommand {
  std::string graph;
  std::optional<std::string> node;
  std::optional<std::string> query;
  bool callTree = false;
  bool json = false;

  void declareOptions(CLI::App& app) {
    app.add_option("GRAPH", graph, getGraphHelp())->required();
    CLI::Option* nodeOption =
        app.add_option("--node", node, translateHelp("Show the details of one node: ") + getNodeHelp());
    app.add_option("--find", query,
                   translateHelp("List only the nodes that match a query; for a RUN, the match count of each step"))
        ->excludes(nodeOption);
    app.add_flag("--calls", callTree, translateHelp("Show the call tree of the subgraphs, with clones merged"));
  }

  [[nodiscard]] ExitCode execute() const;
};

QStringList formatPortCells(PortTypes port) {
  return {port.host != nullptr ? sanitizeText(formatType(*port.host)) : "",
          port.device != nullptr ? sanitizeText(formatType(*port.device)) : ""};
}

void printOverview(const Graph& graph) {
  constexpr size_t kMaxOperatorCount = 20;
  printLine(formatMessage(makeMessage("@%1: %2 calls, %3 parameters, %4 graphs", graph[graph.getEntry()].name,
                                      graph.getCalls().size(), graph[graph.getEntry()].parameters.size(),
                                      graph.countSubgraphsWithBody())));
  const std::vector<OperatorCount> operatorCounts = countCallsByOperator(graph);
  std::vector<QStringList> rows;
  for (const auto& [op, count] : operatorCounts | std::views::take(kMaxOperatorCount)) {
    rows.push_back({QString::number(count).rightJustified(6), sanitizeText(op)});
  }
  if (operatorCounts.size() > kMaxOperatorCount)
    rows.push_back({"", formatMessage(makeMessage("other operators: %1", operatorCounts.size() - kMaxOperatorCount))});
  printTable(rows);
}

void printCallTree(const Graph& graph) {
  std::vector<QStringList> rows;
  for (const CallTreeRow& row : computeCallTree(graph))
    rows.push_back({QString(static_cast<qsizetype>(2 * row.depth), ' ') + sanitizeText(row.name),
                    formatMessage(makeMessage("clones: %1, calls: %2", row.clones.size(), row.callCount))});
  printTable(rows);
}

void printNodeList(const Graph& graph, std::span<const NodeId> nodes) {
  std::vector<QStringList> rows;
  for (const NodeId id : nodes) {
    const Node& node = graph[id];
    rows.push_back({sanitizeText(node.id), sanitizeText(node.op), node.type ? sanitizeText(formatType(*node.type)) : "",
                    sanitizeText(node.name.empty() ? node.getScope() : node.name)});
  }
  printTable(rows);
  printLine(formatMessage(makeMessage("Nodes found: %1", nodes.size())));
}

void printNode(const Graph& graph, NodeId id, const NodeHistory& history) {
  const Node& node = graph[id];
  printLine(sanitizeText(node.id + " " + formatNodeTitle(graph, node) + "  " +
                         std::string(node.name.empty() ? node.getScope() : node.name)));
  std::vector<QStringList> rows;
  for (size_t operandIndex = 0; const Operand& operand : node.getInputs()) {
    const QString producer =
        operand.node ? sanitizeText(graph[operand.node].id + " " + formatNodeTitle(graph, graph[operand.node])) : "?";
    rows.push_back(QStringList{formatMessage(makeMessage("input %1", operandIndex + 1)), producer} +
                   formatPortCells(getInputPortTypes(graph, node, operandIndex)));
    ++operandIndex;
  }
  for (size_t index = 0; const PortTypes port : getOutputPortTypes(graph, id)) {
    rows.push_back(QStringList{formatMessage(makeMessage("output %1", index++)), ""} + formatPortCells(port));
  }
  printTable(rows);
  rows.clear();
  for (const NodeSnapshot& member : history.getFusionMembers())
    rows.push_back({formatMessage(makeMessage("replaced")), sanitizeText(member.node.getShortName())});
  for (const Attribute* attribute : node.getAttributes())
    rows.push_back({sanitizeText(attribute->key), sanitizeText(formatValue(attribute->value))});
  printTable(rows);
  if (const SourceLine* line = history.source ? findUserFrame(*history.source) : nullptr) {
    printLine(formatSourceLine(*line));
  }
}

void printInferenceFailure(const Graph& graph) {
  printLine(formatMessage(makeMessage("Type inference failed at %1 %2, line %3.", graph[graph.getFailedNode()].id,
                                      graph[graph.getFailedNode()].op, graph[graph.getFailedNode()].line)));
  for (const std::string_view line : splitString(graph.getData().errorText, '\n')) printLine(sanitizeText(line));
  printNode(graph, graph.getFailedNode(), {});
  std::vector<QStringList> rows{{formatMessage(makeMessage("Inference stack"))}};
  for (const NodeId id : graph.getData().inferenceStack) {
    const SourceLine* line = graph[id].source ? findUserFrame(*graph[id].source) : nullptr;
    rows.push_back({sanitizeText(getSubgraphNameStem(graph[graph[id].owner].name)),
                    line != nullptr ? formatSourceLine(*line) : ""});
  }
  printTable(rows);
}

Json makeInferenceFailureJson(const Graph& graph) {
  if (!graph.getFailedNode()) return {};
  Json json = makeNodeJson(graph[graph.getFailedNode()]);
  json["error"] = graph.getData().errorText.empty() ? Json() : Json(graph.getData().errorText);
  for (const NodeId id : graph.getData().inferenceStack) json["stack"].push_back(makeNodeJson(graph[id]));
  json["input_types"] = Json::array();
  for (const Operand& input : graph[graph.getFailedNode()].getInputs()) {
    const Type* type = input.node ? graph[input.node].type.get() : nullptr;
    json["input_types"].push_back(
        type != nullptr ? Json{{"dtype", type->dtype.getName()}, {"shape", type->shape ? Json(*type->shape) : Json()}}
                        : Json());
  }
  return json;
}

ExitCode printRunSearch(const Run& run, const Query& query, bool json) {
  const IndexedVector<StepId, size_t> counts = countQueryMatches(run, query);
  if (json) {
    JsonPrinter printer;
    printer.addList("steps", counts.getIds(), [&](StepId step) {
      return Json{{"index", step.value}, {"name", run[step].name}, {"file", run[step].file}, {"count", counts[step]}};
    });
    printer.finish();
    return ExitCode::Success;
  }
  std::vector<QStringList> rows{{formatMessage(makeMessage("Steps that change the match count"))}};
  for (const StepId step : counts.getIds()) {
    if (const Sides<size_t> change = getMatchCountChange(run, counts, step); change.before != change.after)
      rows.push_back(
          {QString::number(step.value).rightJustified(4), sanitizeText(run[step].name), formatCountChange(change)});
  }
  printTable(rows);
  if (rows.size() == 1) printLine(formatMessage(makeMessage("Nodes found: %1", 0)));
  return ExitCode::Success;
}

ExitCode ShowCommand::execute() const {
  const std::optional<Query> parsedQuery = query ? std::optional(Query(*query)) : std::nullopt;
  const StepSpecifier specifier = parseStepSpecifier(graph);
  const Run run = openRun(specifier.path);
  if (parsedQuery && specifier.step.empty() && run.getTimeline().steps.size() > 1)
    return printRunSearch(run, *parsedQuery, json);
  const StepRef stepRef = resolveStep(run, specifier);
  const ComparedStep comparedStep = compareSteps(stepRef, stepRef);
  printWarning(comparedStep.diagnostics);
  const Graph& loadedGraph = comparedStep.getDiff().getGraph(Side::After);
  std::vector<NodeId> nodes(loadedGraph.getCalls().begin(), loadedGraph.getCalls().end());
  NodeHistory history;
  if (node) {
    nodes = {getNodeByName(loadedGraph, *node)};
    history = ProvenanceTracker().computeHistory(stepRef, nodes.front());
  } else if (parsedQuery) {
    nodes = findMatchingCalls(comparedStep.getDiff(), *parsedQuery);
  }
  if (json) {
    JsonPrinter printer;
    printer.addField("calls", loadedGraph.getCalls().size());
    printer.addField("parameters", loadedGraph[loadedGraph.getEntry()].parameters.size());
    printer.addField("graphs", loadedGraph.countSubgraphsWithBody());
    printer.addField("failure", makeInferenceFailureJson(loadedGraph));
    if (callTree) {
      printer.addList("call_tree", computeCallTree(loadedGraph), [](const CallTreeRow& row) {
        return Json{{"name", row.name}, {"depth", row.depth}, {"clones", row.clones.size()}, {"calls", row.callCount}};
      });
    }
    printer.addField("problems", makeDiagnosticsJson(comparedStep.diagnostics));
    printer.addList("nodes", nodes, [&](NodeId id) {
      Json nodeJson = makeDetailedNodeJson(loadedGraph, id);
      for (const NodeSnapshot& member : history.getFusionMembers())
        nodeJson["members"].push_back(makeNodeJson(member.node));
      return nodeJson;
    });
    printer.finish();
  } else if (node) {
    printNode(loadedGraph, nodes.front(), history);
  } else if (query) {
    printNodeList(loadedGraph, nodes);
  } else if (callTree) {
    printCallTree(loadedGraph);
  } else if (loadedGraph.getFailedNode()) {
    printInferenceFailure(loadedGraph);
  } else {
    printOverview(loadedGraph);
  }
  return ExitCode::Success;
}

}  // namespace

CommandFunction declareShowCommand(CLI::App& app) { return declareCommand<ShowCommand>(app); }

}  // namespace passlens::cli
