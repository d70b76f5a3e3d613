// Implements `passlens conversions`.
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/text/conversion_formatting.h"
#include "app/text/formatting.h"
#include "core/rewrite/node_pattern.h"

namespace passlens::cli {
namespace {

struct ConversionsCommand {
  std::string graph;
  bool json = false;

  void declareOptions(CLI::App& app) { app.add_option("GRAPH", graph, getGraphHelp())->required(); }

  [[nodiscard]] ExitCode execute() const;
};

Json makeDeviceTypeJson(const DeviceType& type) {
  return {{"dtype", type.dtype.getName()}, {"format", type.format.getName()}, {"shape", type.shape}};
}

Json makeConversionJson(const Graph& graph, const Conversion& conversion) {
  const auto makeOptionalNodeJson = [&](NodeId id) { return id ? makeNodeJson(graph[id]) : Json(); };
  Json consumers = Json::array();
  for (const NodeId consumer : conversion.consumers) consumers.push_back(makeNodeJson(graph[consumer]));
  Json json = makeNodeJson(graph[conversion.node]);
  json.update(
      {{"bytes", conversion.byteCount},
       {"from", makeDeviceTypeJson(conversion.from)},
       {"to", makeDeviceTypeJson(conversion.to)},
       {"forced_by", {{"producer", makeNodeJson(graph[conversion.producer])}, {"consumers", std::move(consumers)}}},
       {"padding_bytes", conversion.paddingByteCount},
       {"round_trip", makeOptionalNodeJson(conversion.inverseConversion)},
       {"round_trip_around", makeOptionalNodeJson(conversion.enclosedKernel)},
       {"written_by_user", conversion.isUserWritten},
       {"assumed", conversion.isAssumed}});
  return json;
}

ExitCode ConversionsCommand::execute() const {
  const GraphPtr loadedGraph = openSingleGraph(graph).getDiff().getGraphPtr(Side::After);
  const ConversionAudit audit = auditConversions(*loadedGraph);
  if (json) {
    JsonPrinter printer;
    printer.addField("bytes", audit.byteCount);
    printer.addField("padding_bytes", audit.paddingByteCount);
    printer.addField("round_trip_bytes", audit.roundTripByteCount);
    printer.addList("conversions", audit.conversions,
                    [&](const Conversion& conversion) { return makeConversionJson(*loadedGraph, conversion); });
    printer.finish();
    return ExitCode::Success;
  }
  std::vector<QStringList> rows;
  rows.reserve(audit.conversions.size());
  for (const Conversion& conversion : audit.conversions) {
    rows.push_back({formatByteCount(conversion.byteCount).rightJustified(10),
                    sanitizeText(getDisplayName((*loadedGraph)[conversion.node])), formatConversionTypes(conversion),
                    formatConversionCause(*loadedGraph, conversion),
                    formatConversionRemarks(*loadedGraph, conversion)});
  }
  printTable(rows);
  printLine(formatConversionAudit(audit));
  return ExitCode::Success;
}

}  // namespace

CommandFunction declareConversionsCommand(CLI::App& app) { return declareCommand<ConversionsCommand>(app); }

}  // namespace passlens::cli
