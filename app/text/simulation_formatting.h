// Formats simulation results for the window and the command line.
#pragma once

#include <QStringList>

#include "sim/executor/simulation.h"
#include "sim/metrics/statistics.h"

namespace passlens {

/// Formats the element count, dtype, cause and first position of `overflow`.
QString formatOverflow(const sim::Overflow& overflow);
/// Formats the first overflow in `simulationResult`, or states that there is none.
QString formatSummary(const sim::SimulationResult& simulationResult, const Graph& graph);
/// Formats the first overflow that no read of the float-status flag detects. Returns an empty string if there is none,
/// or if `graph` never reads the flag.
QString formatUndetectedOverflow(const sim::SimulationResult& simulationResult, const Graph& graph);

/// Formats `scale`, the largest loss scale without an overflow. `std::nullopt` means that a scale of 1 overflows.
QString formatLossScaleSummary(std::optional<float> scale);

QString formatStatisticValue(double value);
QString formatElementPosition(const sim::Integers& position);
/// Returns one row of name and value for each field of `statistics`.
std::vector<QStringList> formatStatisticsRows(const sim::Statistics& statistics);

/// Formats `metrics` after `label`, such as `fc.weight: cosine 0.41, …`.
QString formatMetrics(const Message& label, const sim::AccuracyMetrics& metrics);

}  // namespace passlens
