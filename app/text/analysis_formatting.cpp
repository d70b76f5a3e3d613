#include "app/text/analysis_formatting.h"

#include <QStringList>

#include "app/text/formatting.h"
#include "app/text/simulation_formatting.h"
#include "core/rewrite/node_pattern.h"

namespace passlens {

QString formatHistoryEvent(const HistoryEvent& event) {
  constexpr qsizetype kMaxOriginCount = 4;
  const std::string nodeName = getDisplayName(event.snapshot.node);
  if (event.kind == HistoryEvent::Kind::Present) return formatMessage(makeMessage("contains %1", nodeName));
  if (event.kind == HistoryEvent::Kind::Changed) return formatMessage(makeMessage("changed %1", nodeName));
  if (event.kind == HistoryEvent::Kind::Removed) return formatMessage(makeMessage("removed %1", nodeName));
  QStringList origins;
  for (const NodeSnapshot& origin : event.origins) origins << sanitizeText(getDisplayName(origin.node));
  if (origins.size() > kMaxOriginCount) origins = origins.first(kMaxOriginCount - 1) << "…";
  return formatMessage(origins.empty()
                           ? makeMessage("created %1", nodeName)
                           : makeMessage("created %1 from %2", nodeName, origins.join(" + ").toStdString()));
}

QString formatSummary(const Bisection& bisection) {
  if (!bisection.firstChange) {
    return formatMessage(bisection.comparedStepCount == 0
                             ? makeMessage("No step could be compared.")
                             : makeMessage("No step changes the results beyond rounding. Steps compared: %1",
                                           bisection.comparedStepCount));
  }
  const NumericChange& change = *bisection.firstChange;
  if (!change.node) return formatMessage(makeMessage("%1 changes the results.", change.stepRef.getStepInfo().name));
  return formatMessage(makeMessage("%1 changes the results, first at %2.", change.stepRef.getStepInfo().name,
                                   getDisplayName((*change.stepRef.run.loadGraph(change.stepRef.step))[change.node])));
}

QString formatSummary(const RunComparison& comparison) {
  const AlignedPass* first = comparison.findFirstDivergence();
  if (first == nullptr) return formatMessage(makeMessage("The runs match in all %1 passes", comparison.passes.size()));
  return formatMessage(makeMessage("The runs first diverge at %1. Passes that differ: %2", first->name,
                                   std::ranges::count_if(comparison.passes, &AlignedPass::differs)));
}

QString formatDeviation(const NumericChange& change) {
  if (computeElementCount(change.shapes.before) != computeElementCount(change.shapes.after))
    return formatMessage(makeMessage("%1: expected shape (%3), got (%2)", change.resultName,
                                     formatShape(change.shapes.after), formatShape(change.shapes.before)));
  if (!change.metrics)
    return formatMessage(makeMessage("%1 has NaNs or infinities at different positions", change.resultName));
  return formatMetrics(makeMessage("%1", change.resultName), *change.metrics);
}

QString formatRoundingChange(const RoundingChange& roundingChange) {
  const std::string distance = QString::number(roundingChange.distance, 'g', 2).toStdString();
  return formatMessage(roundingChange.introducesOverflow
                           ? makeMessage("changes the rounding by up to %1, and introduces an overflow", distance)
                           : makeMessage("changes the rounding by up to %1", distance));
}

std::vector<std::pair<const char*, double>> getNamedMetrics(
    const std::optional<sim::AccuracyMetrics>& optionalMetrics) {
  if (!optionalMetrics) return {};
  const sim::AccuracyMetrics& metrics = *optionalMetrics;
  return {{"Cosine", metrics.cosineSimilarity},
          {"MaxAbsErr", metrics.maxAbsoluteError},
          {"MaxRelativeErr", metrics.maxRelativeError},
          {"EucDist", metrics.euclideanDistance},
          {"RelativeEuclideanDistance", metrics.relativeEuclideanDistance},
          {"KullbackLeiblerDivergence", metrics.klDivergence},
          {"RootMeanSquareError", metrics.rootMeanSquareError},
          {"MeanRelativeError", metrics.meanRelativeError},
          {"OneThousandthErrRatio", metrics.fractionWithinOneThousandth},
          {"FiveThousandthsErrRatio", metrics.fractionWithinFiveThousandths}};
}

}  // namespace passlens
