// Formats tensor dumps and Graph Engine's fusion counts for the window and the command line.
#pragma once

#include <QString>

#include "app/analysis/numerics/device_comparison.h"
#include "app/analysis/passes/graph_engine_fusions.h"

namespace passlens {

/// Formats the first overflow recorded in `tensorDump`, or states that there is none.
QString formatSummary(const TensorDump& tensorDump);
QString formatSummary(const DeviceComparison& comparison, const Graph& graph);

/// Formats the input or output index of `entry`, its format if it has a file, and its statistics, such as `output 0:
/// min -1.5, max 2, norm 30`.
QString formatDumpEntry(const device_dump::Entry& entry);
QString formatNodeComparison(const NodeComparison& comparison);

/// Formats the graph and the fusion kind of `fusionCount`, such as `graph 0_1, buffer fusion`.
QString formatFusionHeading(const graph_engine::FusionPassStatistics& fusionCount);
QString formatFusionCount(const graph_engine::FusionPassStatistics& fusionCount);

}  // namespace passlens
