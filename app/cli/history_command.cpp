// Implements `passlens history`.
#include "app/analysis/provenance/source_listing.h"
#include "app/analysis/step_specifier.h"
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/text/analysis_formatting.h"
#include "app/text/formatting.h"
#include "core/query/search.h"
#include "core/rewrite/node_pattern.h"

namespace passlens::cli {
namespace {

struct HistoryCommand {
  std::string run;
  std::string node;
  std::optional<std::string> step;
  std::vector<std::string> pathMappings;
  bool json = false;

  void declareOptions(CLI::App& app) {
    app.add_option("RUN", run, getRunHelp())->required();
    app.add_option("--node", node, translateHelp("The node: ") + getNodeHelp())->required();
    app.add_option("--step", step, translateHelp("The step that contains the node (default: last)"));
    declareRepeatableOption(app, "--map", pathMappings, "FROM=TO",
                            translateHelp("Replace the source path prefix FROM with the local prefix TO"));
  }

  [[nodiscard]] ExitCode execute() const;
};

constexpr int kContextLineCount = 2;

std::string_view getEventJsonName(HistoryEvent::Kind kind) {
  switch (kind) {
    case HistoryEvent::Kind::Present:
      return "present";
    case HistoryEvent::Kind::Created:
      return "made";
    case HistoryEvent::Kind::Changed:
      return "changed";
    case HistoryEvent::Kind::Removed:
      return "removed";
  }
  std::unreachable();
}

Json makeEventJson(const Run& run, const HistoryEvent& event) {
  Json from = Json::array();
  for (const NodeSnapshot& origin : event.origins) from.push_back(makeNodeJson(origin.node));
  return {{"step", event.step.value},
          {"name", run[event.step].name},
          {"file", run[event.step].file},
          {"event", getEventJsonName(event.kind)},
          {"node", makeNodeJson(event.snapshot.node)},
          {"from", std::move(from)}};
}

void printSource(const Graph& graph, const SourceLine& line, const std::vector<std::string>& mappingArguments) {
  printLine(formatSourceLine(line));
  std::vector<PathMapping> mappings;
  for (const auto& [from, to] : parseKeyValuePairs(mappingArguments)) mappings.push_back({from, to});
  const SourceListing listing = loadSourceListing(graph, line.file, mappings);
  if (!listing.path) return;
  if (listing.isStale)
    printLine(formatMessage(makeMessage("%1 has changed since the dump was written.", listing.path->string())));
  for (const auto& [lineNumber, listingLine] : listing.lines) {
    if (std::abs(lineNumber - line.line) <= kContextLineCount)
      printLine((lineNumber == line.line ? ">" : " ") + QString::number(lineNumber).rightJustified(5) + "  " +
                sanitizeText(listingLine.text));
  }
}

ExitCode HistoryCommand::execute() const {
  const StepSpecifier specifier = parseStepSpecifier(run);
  const StepRef stepRef = openStep({specifier.path, step.value_or(specifier.step.empty() ? "last" : specifier.step)});
  const GraphPtr graph = stepRef.run.loadGraph(stepRef.step);
  printWarning(stepRef.run.getStepDiagnostics(stepRef.step, *graph));
  const NodeId id = getNodeByName(*graph, node);
  const NodeHistory history = ProvenanceTracker().computeHistory(stepRef, id);
  const NodeId forwardNode = history.forwardNode;
  const SourceLine* line = history.source ? findUserFrame(*history.source) : nullptr;
  if (json) {
    JsonPrinter printer;
    printer.addList("events", history.pastEvents,
                    [&](const HistoryEvent& event) { return makeEventJson(stepRef.run, event); });
    printer.addList("later", history.laterEvents,
                    [&](const HistoryEvent& event) { return makeEventJson(stepRef.run, event); });
    printer.addField("forward", forwardNode ? makeNodeJson((*graph)[forwardNode]) : Json());
    printer.addField("source",
                     line != nullptr ? Json{{"file", line->file}, {"line", line->line}, {"text", line->text}} : Json());
    printer.finish();
    return ExitCode::Success;
  }
  std::vector<QStringList> rows;
  for (const std::vector<HistoryEvent>* events : {&history.pastEvents, &history.laterEvents}) {
    if (events == &history.laterEvents && !events->empty())
      rows.push_back({formatMessage(makeMessage("After %1:", stepRef.getStepInfo().name))});
    for (const HistoryEvent& event : *events)
      rows.push_back({QString::number(event.step.value).rightJustified(4), sanitizeText(stepRef.run[event.step].name),
                      formatHistoryEvent(event)});
  }
  printTable(rows);
  if (forwardNode)
    printLine(formatMessage(makeMessage("The node is a gradient of %1.", getDisplayName((*graph)[forwardNode]))));
  if (line != nullptr) printSource(*stepRef.run.loadGraph(history.sourceStep), *line, pathMappings);
  return ExitCode::Success;
}

}  // namespace

CommandFunction declareHistoryCommand(CLI::App& app) { return declareCommand<HistoryCommand>(app); }

}  // namespace passlens::cli
