// Implements `passlens diff`.
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/text/formatting.h"
#include "core/diff/kernel_count_summary.h"

namespace passlens::cli {
namespace {

struct DiffCommand {
  std::vector<std::string> graphs;
  bool json = false;

  void declareOptions(CLI::App& app) {
    app.add_option("GRAPH", graphs, translateHelp("Two graphs, or one RUN@STEP to compare with its predecessor"))
        ->required()
        ->expected(1, 2);
  }

  [[nodiscard]] ExitCode execute() const;
};

void printDiffJson(const ComparedStep& step) {
  const Diff& diff = step.getDiff();
  const auto filterCalls = [&diff](auto predicate) {
    return diff.getEntries().getIds() | std::views::filter([&diff, predicate](EntryId id) {
             return diff.getNode(id).isCall() && predicate(diff[id]);
           });
  };
  const auto makeEntryJson = [&](EntryId id) { return makeNodeJson(diff.getNode(id)); };
  JsonPrinter printer;
  printer.addField("change", getJsonName(diff.getChangeCounts().getLevel()));
  printer.addList("patterns", step.comparison->patterns, makePatternJson);
  printer.addList("fusion_groups", step.comparison->fusionGroups.after, [&](const FusionGroup& group) {
    Json json{{"id", group.id}};
    for (const NodeId member : group.members) json["nodes"].push_back(makeNodeJson(diff.getGraph(Side::After)[member]));
    return json;
  });
  printer.addList("fusions", step.comparison->fusions, [&](const Fusion& fusion) {
    Json json{{"node", makeEntryJson(fusion.fused)}};
    for (const EntryId member : fusion.members) json["members"].push_back(makeEntryJson(member));
    return json;
  });
  printer.addList("added", filterCalls([](const DiffEntry& entry) { return entry.status == DiffStatus::Added; }),
                  makeEntryJson);
  printer.addList("removed", filterCalls([](const DiffEntry& entry) { return entry.status == DiffStatus::Removed; }),
                  makeEntryJson);
  printer.addList("pairs", filterCalls([](const DiffEntry& entry) { return !entry.isAddedOrRemoved(); }),
                  [&](EntryId id) {
                    return Json{{"before", makeNodeJson(diff.getNode(id, Side::Before))},
                                {"after", makeEntryJson(id)},
                                {"state", getJsonName(diff[id].status)},
                                {"evidence", getJsonName(diff.getMapping().getMatcherKind(diff[id].node.after))}};
                  });
  printer.addField("problems", makeDiagnosticsJson(step.diagnostics));
  printer.finish();
}

void printKernelCounts(const KernelCountSummary& kernelCounts) {
  constexpr size_t kMaxLineCount = 12;
  for (const auto& [title, lines] : {std::pair(makeMessage("Kernels by operator"), &kernelCounts.operators),
                                     {makeMessage("Kernels by cell"), &kernelCounts.cells}}) {
    std::vector<QStringList> rows{{formatMessage(title)}};
    for (const KernelCountSummary::CountRow& line : *lines | std::views::take(kMaxLineCount))
      rows.push_back({sanitizeText(line.name.empty() ? "–" : line.name), formatCountChange(line.kernelCounts)});
    printTable(rows);
  }
}

void printDiffText(const ComparedStep& step) {
  printLine(sanitizeText(step.stepRefs.before.getStepInfo().file + " → " + step.stepRefs.after.getStepInfo().file));
  printLine(formatVerboseChangeCounts(step.getDiff().getChangeCounts()));
  printPatterns(*step.comparison);
  if (step.getDiff().getChangeCounts().isFullRewrite) printKernelCounts(summarizeKernelCounts(step.getDiff()));
  std::vector<QStringList> rows;
  for (const FusionGroup& group : step.comparison->fusionGroups.after) {
    QStringList members;
    for (const NodeId member : group.members)
      members << sanitizeText(step.getDiff().getGraph(Side::After)[member].getShortName());
    rows.push_back({formatMessage(makeMessage("fusion %1", group.id)), members.join(", ")});
  }
  printTable(rows);
}

ExitCode DiffCommand::execute() const {
  const ComparedStep step = openDiff(graphs);
  (json ? printDiffJson : printDiffText)(step);
  return step.getDiff().getChangeCounts().getLevel() == ChangeLevel::None ? ExitCode::Success : ExitCode::Different;
}

}  // namespace

CommandFunction declareDiffCommand(CLI::App& app) { return declareCommand<DiffCommand>(app); }

}  // namespace passlens::cli
