#include "app/text/device_formatting.h"

#include "app/text/formatting.h"
#include "app/text/simulation_formatting.h"
#include "core/rewrite/constraints.h"

namespace passlens {

QString formatSummary(const TensorDump& tensorDump) {
  if (const TensorDump::AttachedEntry* first = tensorDump.findFirstOverflow())
    return formatMessage(makeMessage("The first overflow that the device recorded is in %1",
                                     getDisplayName(tensorDump.getGraph()[first->node])));
  if (!tensorDump.getIteration().overflows.empty())
    return formatMessage(makeMessage("The device recorded an overflow that matches no node of this graph"));
  return formatMessage(makeMessage("The device recorded no overflow. Tensors matched to a node: %1 of %2",
                                   tensorDump.getAttachedEntries().size(), tensorDump.getIteration().entries.size()));
}

QString formatSummary(const DeviceComparison& comparison, const Graph& graph) {
  if (const NodeComparison* first = comparison.findFirstMismatch())
    return formatMessage(
        makeMessage("The device first differs from the simulator in %1", getDisplayName(graph[first->node])));
  if (comparison.nodeComparisons.empty())
    return formatMessage(makeMessage("Nothing to compare: no kernel has both its inputs and its output in the dump"));
  return formatMessage(makeMessage("The device matches the simulator. Outputs compared: %1; skipped: %2",
                                   comparison.nodeComparisons.size(), comparison.skippedOutputCount));
}

QString formatDumpEntry(const device_dump::Entry& entry) {
  QStringList parts;
  if (!entry.file.empty())
    parts << sanitizeText(entry.format.empty() ? entry.file.filename().string() : std::string(entry.format.getName()));
  const device_dump::TensorStatistics statistics = entry.statistics.value_or(device_dump::TensorStatistics());
  for (const auto& [name, statistic] : {std::pair(makeMessage("min"), statistics.min),
                                        {makeMessage("max"), statistics.max},
                                        {makeMessage("mean"), statistics.mean},
                                        {makeMessage("norm"), statistics.l2Norm},
                                        {makeMessage("non-finite"), statistics.nonFiniteCount}}) {
    if (statistic) parts << formatMessage(name) + " " + formatStatisticValue(*statistic);
  }
  return formatMessage(entry.port.isOutput ? makeMessage("output %1", entry.port.index)
                                           : makeMessage("input %1", entry.port.index + 1)) +
         ": " + parts.join(", ");
}

QString formatNodeComparison(const NodeComparison& comparison) {
  const Message output = makeMessage("output %1", comparison.outputIndex);
  if (!comparison.metrics)
    return formatMessage(makeMessage("%1 has NaNs or infinities at different positions", output));
  return formatMetrics(output, *comparison.metrics);
}

QString formatFusionHeading(const graph_engine::FusionPassStatistics& fusionCount) {
  const Message kind = fusionCount.isBufferFusion ? makeMessage("buffer fusion") : makeMessage("graph fusion");
  return formatMessage(fusionCount.graph.empty() ? kind : makeMessage("graph %1, %2", fusionCount.graph, kind));
}

QString formatFusionCount(const graph_engine::FusionPassStatistics& fusionCount) {
  return formatMessage(makeMessage("%1 of %2 matches took effect", fusionCount.effectCount, fusionCount.matchCount));
}

}  // namespace passlens
