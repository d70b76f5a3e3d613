// Implements `passlens compare`.
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/text/analysis_formatting.h"
#include "app/text/formatting.h"

namespace passlens::cli {
namespace {

struct CompareCommand {
  std::vector<std::string> runs;
  std::vector<std::string> passFilter;
  bool json = false;

  void declareOptions(CLI::App& app) {
    app.add_option("RUN", runs, translateHelp("Two runs"))->required()->expected(2);
    declareRepeatableOption(app, "--only", passFilter, "NAME",
                            translateHelp("Compare only this pass, or the passes of this manager"));
  }

  [[nodiscard]] ExitCode execute() const;
};

Json makeAlignedPassJson(const RunComparison& comparison, const AlignedPass& pass) {
  Json json{{"name", pass.name}, {"differs", pass.differs}, {"files", Json::array()}, {"patterns", Json::array()}};
  for (const Side side : kSides)
    json["files"].push_back(pass.steps[side] ? Json(comparison.runs[side][pass.steps[side]].file) : Json());
  for (const auto& [pattern, occurrenceCounts] : pass.counts)
    json["patterns"].push_back(
        {{"summary", pattern.renderEnglish()}, {"counts", {occurrenceCounts.before, occurrenceCounts.after}}});
  return json;
}

void printRunComparisonText(const RunComparison& comparison) {
  std::vector<QStringList> rows;
  for (const AlignedPass& pass : comparison.passes) {
    if (pass.differs) rows.push_back({sanitizeText(pass.name)});
    for (const auto& [pattern, occurrenceCounts] : pass.counts) {
      const auto formatCell = [&](Side side) {
        return (pass.steps[side] ? QString::number(occurrenceCounts[side]) : "–").rightJustified(5);
      };
      if (occurrenceCounts.before != occurrenceCounts.after)
        rows.push_back({formatCell(Side::Before), formatCell(Side::After), formatMessage(pattern)});
    }
  }
  printTable(rows);
  printLine(formatSummary(comparison));
}

ExitCode CompareCommand::execute() const {
  const RunComparison comparison = compareRuns({openRun(runs.front()), openRun(runs.back())}, passFilter);
  const AlignedPass* firstDivergence = comparison.findFirstDivergence();
  if (json) {
    JsonPrinter printer;
    printer.addField("first_divergence",
                     firstDivergence != nullptr ? makeAlignedPassJson(comparison, *firstDivergence) : Json());
    printer.addList("passes", comparison.passes,
                    [&](const AlignedPass& pass) { return makeAlignedPassJson(comparison, pass); });
    printer.finish();
  } else {
    printRunComparisonText(comparison);
  }
  return firstDivergence != nullptr ? ExitCode::Different : ExitCode::Success;
}

}  // namespace

CommandFunction declareCompareCommand(CLI::App& app) { return declareCommand<CompareCommand>(app); }

}  // namespace passlens::cli
