// Implements `passlens steps`.
#include "app/analysis/initial_step.h"
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/text/formatting.h"
#include "core/timeline/step_summary.h"

namespace passlens::cli {
namespace {

struct StepsCommand {
  std::string run;
  bool changedOnly = false;
  bool json = false;

  void declareOptions(CLI::App& app) {
    app.add_option("RUN", run, getRunHelp())->required();
    app.add_flag("--changed", changedOnly, translateHelp("List only the steps that changed the graph"));
  }

  [[nodiscard]] ExitCode execute() const;
};

using Summaries = IndexedVector<StepId, StepSummary>;

void printStepsJson(const Run& run, const Summaries& summaries, bool changedOnly) {
  const auto isListed = [&](StepId id) { return !changedOnly || summaries[id].hasChangesOrDiagnostics(); };
  JsonPrinter printer;
  printer.addList("steps", summaries.getIds() | std::views::filter(isListed), [&](StepId id) {
    const StepSummary& summary = summaries[id];
    Json json{{"index", id.value},
              {"name", run[id].name},
              {"file", run[id].file},
              {"predecessor", summary.baseline ? Json(summary.baseline.value) : Json()},
              {"change", summary.isReadable ? Json(getJsonName(summary.changes.getLevel())) : Json()},
              {"calls", summary.callCount},
              {"added", summary.changes.addedCount},
              {"removed", summary.changes.removedCount},
              {"rewired", summary.changes.rewiredCount},
              {"changed", summary.changes.changedCount}};
    if (!summary.diagnostics.empty()) json["problems"] = makeDiagnosticsJson(summary.diagnostics);
    return json;
  });
  printer.addList("skipped", run.getTimeline().skipped, [](const SkippedFile& skipped) {
    return Json{{"file", skipped.file}, {"reason", skipped.reason.renderEnglish()}};
  });
  printer.finish();
}

void printStepsText(const Run& run, const Summaries& summaries, bool changedOnly) {
  const Timeline& timeline = run.getTimeline();
  std::vector<QStringList> rows;
  for (const SectionId section : timeline.sections.getIds()) {
    const size_t headingIndex = rows.size();
    rows.push_back({formatSectionTitle(timeline, section)});
    for (const StepId id : timeline.sections[section].steps) {
      if (changedOnly && !summaries[id].hasChangesOrDiagnostics()) continue;
      rows.push_back({QString::number(id.value).rightJustified(4), sanitizeText(run[id].name),
                      formatMessage(makeMessage("%1 calls", summaries[id].callCount)).rightJustified(11),
                      summaries[id].diagnostics.empty() ? formatChangeCounts(summaries[id].changes)
                                                        : formatMessage(makeMessage("corrupt"))});
    }
    if (rows.size() == headingIndex + 1) rows.pop_back();
  }
  printTable(rows);
  const auto countStepsAtLevel = [&](ChangeLevel level) {
    return std::ranges::count(summaries, level, [](const StepSummary& summary) { return summary.changes.getLevel(); });
  };
  printLine(formatMessage(makeMessage(
      "Steps: %1. Changed the structure: %2; only attributes or types: %3. Other files: %4.", summaries.size(),
      countStepsAtLevel(ChangeLevel::Structure), countStepsAtLevel(ChangeLevel::Attributes), timeline.skipped.size())));
  printLine(formatMessage(makeMessage("+ added   − removed   ⇄ rewired   ~ changed")));
}

ExitCode StepsCommand::execute() const {
  const Run openedRun = openRun(run);
  const Summaries summaries = summarizeSteps(openedRun);
  for (const StepSummary& summary : summaries) printWarning(summary.diagnostics);
  if (std::ranges::none_of(summaries, &StepSummary::isReadable)) return ExitCode::Failure;
  if (const Message hint = getDumpLevelHint(openedRun.getTimeline()); !hint.empty()) printWarning({run, 0, hint});
  (json ? printStepsJson : printStepsText)(openedRun, summaries, changedOnly);
  return ExitCode::Success;
}

}  // namespace

CommandFunction declareStepsCommand(CLI::App& app) { return declareCommand<StepsCommand>(app); }

}  // namespace passlens::cli
