#include "app/text/simulation_formatting.h"

#include <algorithm>

#include "app/text/formatting.h"
#include "core/rewrite/rule.h"

namespace passlens {

QString formatStatisticValue(double value) { return QString::number(value, 'g', 6); }

QString formatElementPosition(const sim::Integers& position) {
  QStringList parts;
  for (const int64_t index : position) parts.append(QString::number(index));
  return "(" + parts.join(", ") + ")";
}

QString formatOverflow(const sim::Overflow& overflow) {
  const Message description =
      makeMessage("%1 × %2: %3, first at %4", overflow.elementCount, overflow.dtype.getDisplayName(),
                  getDisplayName(overflow.cause), formatElementPosition(overflow.firstPosition).toStdString());
  return formatMessage(overflow.fusedOperator.empty()
                           ? description
                           : makeMessage("%1, in its member %2", description, overflow.fusedOperator));
}

QString formatSummary(const sim::SimulationResult& simulationResult, const Graph& graph) {
  if (const sim::Overflow* first = simulationResult.findFirstOverflowSource())
    return formatMessage(makeMessage("The first overflow is in %1", getDisplayName(graph[first->node])));
  if (!simulationResult.overflows.empty())
    return formatMessage(makeMessage("No kernel causes an overflow, but an input or a constant contains Inf or NaN"));
  return formatMessage(
      simulationResult.failures.empty()
          ? makeMessage("No overflow in %1 kernels", simulationResult.trace.size())
          : makeMessage("No overflow in the %1 kernels that could run", simulationResult.trace.size()));
}

QString formatUndetectedOverflow(const sim::SimulationResult& simulationResult, const Graph& graph) {
  if (std::ranges::count(simulationResult.trace, sim::KernelExecution::FlagAccess::Read,
                         &sim::KernelExecution::flagAccess) == 0)
    return {};
  const auto undetected = std::ranges::find_if(simulationResult.overflows, [&](const sim::Overflow& overflow) {
    return overflow.isSource && !simulationResult.isDetectedByStatusRead(overflow);
  });
  if (undetected == simulationResult.overflows.end()) return {};
  return formatMessage(
      makeMessage("No read of the float-status flag sees the overflow in %1", getDisplayName(graph[undetected->node])));
}

QString formatLossScaleSummary(std::optional<float> scale) {
  return formatMessage(
      scale ? makeMessage("The largest loss scale without an overflow is %1", static_cast<int64_t>(*scale))
            : makeMessage("Even a loss scale of 1 overflows"));
}

std::vector<QStringList> formatStatisticsRows(const sim::Statistics& statistics) {
  const auto formatCountWithPercent = [&](int64_t count) {
    const double percent = 100.0 * static_cast<double>(count) / static_cast<double>(statistics.elementCount);
    return count == 0 ? QString("0") : QString("%1 (%2%)").arg(count).arg(percent, 0, 'g', 3);
  };
  return {{formatMessage(makeMessage("min")), formatStatisticValue(statistics.min)},
          {formatMessage(makeMessage("max")), formatStatisticValue(statistics.max)},
          {formatMessage(makeMessage("mean")), formatStatisticValue(statistics.mean)},
          {formatMessage(makeMessage("norm")), formatStatisticValue(statistics.norm)},
          {formatMessage(makeMessage("zeros")), formatCountWithPercent(statistics.zeroCount)},
          {"NaN", formatCountWithPercent(statistics.nanCount)},
          {"Inf", formatCountWithPercent(statistics.infinityCount)},
          {formatMessage(makeMessage("too small for f16")), formatCountWithPercent(statistics.underflowCount)},
          {formatMessage(makeMessage("too large for f16")), formatCountWithPercent(statistics.overflowCount)}};
}

QString formatMetrics(const Message& label, const sim::AccuracyMetrics& metrics) {
  return formatMessage(makeMessage("%1: cosine %2, relative distance %3, max error %4", label,
                                   formatStatisticValue(metrics.cosineSimilarity).toStdString(),
                                   formatStatisticValue(metrics.relativeEuclideanDistance).toStdString(),
                                   formatStatisticValue(metrics.maxAbsoluteError).toStdString()));
}

}  // namespace passlens
