#include "app/gui/panels/bisect_panel.h"

#include "app/platform/directories.h"
#include "app/text/analysis_formatting.h"
#include "app/text/formatting.h"

namespace passlens {

BisectPanel::BisectPanel(JobRegistry& jobs, const RunSession& runs, StepSession& steps,
                         const SimulationSession& simulation)
    : AsyncPanel(jobs, {.loadPolicy = LoadPolicy::Immediately, .priority = JobPriority::Analysis}, 3),
      runs_(&runs),
      steps_(&steps),
      simulation_(&simulation) {
  setObjectName("bisectPanel");
  showErrorsIn(*this);
  setPlaceholderMessage(makeMessage(
      "Analyze ▸ Bisect numerical changes simulates the steps on the same inputs and compares their results."));
  connect(&runs, &RunSession::aboutToOpen, this, [this] { discardContent(); });
}

void BisectPanel::clearContent() { setLinks({}); }

void BisectPanel::loadContent() {
  if (!steps_->getStep()) return;
  const auto bisectSteps = [stepRef = StepRef{*runs_->getRun(), steps_->getStep()},
                            options = simulation_->getOptions()](const Job::Context& context) {
    return runBisection(getStepsToBisect(findBisectEndStep(stepRef)),
                        {.simulationOptions = options.getGraphIndependentOptions(),
                         .scratchDirectory = getCacheDirectory(),
                         .progress = [&](double progress) { context.reportProgress(progress); },
                         .stop = context.getStopToken()});
  };
  getJob().start(makeMessage("Bisecting"), bisectSteps, [this](const Bisection& result) { populateRows(result); });
}

void BisectPanel::populateRows(const Bisection& result) {
  std::vector<Link> links;
  const auto addStepRow = [&](const StepRef& stepRef, const QString& text, ListRow::Style style, NodeId node = {}) {
    links.push_back({{.prefix = QString::number(stepRef.step.value),
                      .text = sanitizeText(stepRef.getStepInfo().name) + ": " + text,
                      .style = style},
                     [this, stepRef, node] { steps_->navigateTo({.stepRef = stepRef, .node = {{}, node}}); }});
  };
  if (const std::optional<NumericChange>& change = result.firstChange) {
    addStepRow(change->stepRef, {}, ListRow::Style::Warning, change->node);
    links.back().row.text = formatSummary(result);
    links.back().row.detail = formatDeviation(*change);
    QStringList metrics;
    for (const auto& [name, value] : getNamedMetrics(change->metrics))
      metrics << QString("%1 %2").arg(name).arg(value, 0, 'g', 4);
    if (!metrics.empty()) links.push_back({{.text = metrics.join("  ·  "), .style = ListRow::Style::Dimmed}});
  } else {
    links.push_back({{.text = formatSummary(result)}});
  }
  for (const NumericChange& change : result.declaredChanges)
    addStepRow(change.stepRef, formatMessage(change.declaredChange), ListRow::Style::Normal, change.node);
  for (const RoundingChange& roundingChange : result.roundingChanges)
    addStepRow(roundingChange.stepRef, formatRoundingChange(roundingChange),
               roundingChange.introducesOverflow ? ListRow::Style::Warning : ListRow::Style::Normal);
  for (const auto& [stepRef, reason] : result.skippedSteps)
    addStepRow(stepRef, formatMessage(makeMessage("skipped: %1", reason)), ListRow::Style::Dimmed);
  setLinks(std::move(links));
  activateRow(0);
}

}  // namespace passlens
