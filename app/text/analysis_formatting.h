// Formats node histories, bisections and run comparisons for panels, commands and reports.
#pragma once

#include <QString>

#include "app/analysis/numerics/bisection.h"
#include "app/analysis/passes/run_comparison.h"
#include "app/analysis/provenance/node_history.h"

namespace passlens {

/// Formats `event`, such as `created BNTrainingReduce-op5 from BatchNorm-op2`.
QString formatHistoryEvent(const HistoryEvent& event);

/// Returns a one-line summary of the result.
QString formatSummary(const Bisection& bisection);

QString formatSummary(const RunComparison& comparison);

/// Formats the largest deviation of `change`, such as `moments.fc.weight: cosine 0.41, …`.
QString formatDeviation(const NumericChange& change);

QString formatRoundingChange(const RoundingChange& roundingChange);

/// Returns the metrics with their msprobe names, or an empty vector for `std::nullopt`.
std::vector<std::pair<const char*, double>> getNamedMetrics(const std::optional<sim::AccuracyMetrics>& optionalMetrics);

}  // namespace passlens
