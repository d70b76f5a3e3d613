// Implements `passlens apply`.
#include <absl/strings/str_join.h>

#include "app/analysis/pipeline_comparison.h"
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/export/run_directory_writer.h"
#include "app/text/conversion_formatting.h"
#include "app/text/formatting.h"
#include "passes/built_in_passes.h"

namespace passlens::cli {
namespace {

struct ApplyCommand {
  std::string graph;
  std::vector<std::string> passes;
  std::optional<std::string> pipeline;
  std::vector<std::string> skipped;
  std::vector<std::string> settings;
  std::string output;
  bool json = false;

  void declareOptions(CLI::App& app) {
    app.add_option("GRAPH", graph, getGraphHelp())->required();
    CLI::App& passGroup = *app.add_option_group(translateHelp("Pass selection"))->require_option(1);
    passGroup.add_option("--pass", passes,
                         translateHelp("The passes to run, in order, by class name or by the name in dump files"));
    CLI::Option* pipelineOption =
        declarePipelineOption(passGroup, pipeline, translateHelp("All passes of the backend"));
    app.add_option("--skip", skipped,
                   translateHelp("Disable a pass, a stage or a pass manager, and compare with the default pipeline"))
        ->allow_extra_args(false)
        ->needs(pipelineOption);
    app.add_option("-o,--output", output, translateHelp("The output directory, which can be opened as a run"))
        ->required();
    declareSetOption(app, settings);
  }

  [[nodiscard]] ExitCode execute() const;
};

Json makeStepJson(const PipelineStage& stage, const PassRun& run, const std::string& file) {
  Json json{{"name", run.pass->name}, {"stage", stage.label}, {"file", file}, {"matches", Json::array()}};
  for (const AppliedMatch& appliedMatch : run.rewriteResult.appliedMatches) {
    Json match{{"nodes", Json::array()},
               {"fusion_id", appliedMatch.fusionId ? Json(*appliedMatch.fusionId) : Json()},
               {"notes", makeRemarksJson(appliedMatch)}};
    for (const Node* member : run.collectMembers(appliedMatch)) match["nodes"].push_back(makeNodeJson(*member));
    json["matches"].push_back(std::move(match));
  }
  return json;
}

void printMatches(const PassRun& run, const std::string& file) {
  const std::vector<AppliedMatch>& appliedMatches = run.rewriteResult.appliedMatches;
  printLine(formatMessage(makeMessage("%1, matches: %2. Wrote %3", run.pass->name, appliedMatches.size(), file)));
  std::vector<QStringList> rows;
  for (size_t number = 0; const AppliedMatch& appliedMatch : appliedMatches) {
    rows.push_back(
        {QString::number(++number).rightJustified(4),
         formatMatchMembers(run, appliedMatch) +
             (appliedMatch.fusionId ? "  " + formatMessage(makeMessage("fusion %1", *appliedMatch.fusionId)) : "")});
    for (const Remark& remark : appliedMatch.remarks) rows.push_back({"", formatRemark(remark)});
  }
  printTable(rows);
  if (appliedMatches.empty())
    printLine(formatMessage(makeMessage("  Run \"passlens explain\" to see why nothing matched.")));
}

void printLowering(const WhatIfBranch& branch, const Comparison* defaultComparison) {
  std::vector<QStringList> rows;
  for (size_t i = 0; i < branch.runs.size(); ++i) {
    const size_t matchCount = branch.runs[i]->rewriteResult.appliedMatches.size();
    if (matchCount > 0)
      rows.push_back({sanitizeText(branch.stages[i].label), formatMessage(makeMessage("matches: %1", matchCount))});
  }
  printTable(rows);
  printLine(formatConversionAudit(auditConversions(*branch.runs.back()->getOutputGraph())));
  if (const auto unlistedOperators = countOperatorsWithoutKernelRow(branch); !unlistedOperators.empty())
    printLine(formatMessage(makeMessage("Left in DefaultFormat (no kernel table row): %1",
                                        absl::StrJoin(unlistedOperators, ", ", absl::PairFormatter(" × ")))));
  if (defaultComparison == nullptr) return;
  printLine(
      formatMessage(makeMessage("Compared with the default pipeline: %1",
                                formatVerboseChangeCounts(defaultComparison->diff.getChangeCounts()).toStdString())));
  printPatterns(*defaultComparison);
}

Pipeline makeListedPipeline(const std::vector<std::string>& passNames, const OptionMap& passOptions) {
  Pipeline pipeline;
  for (const std::string& name : passNames)
    pipeline.stages.push_back({.pass = &getBuiltInPassRegistry().getPass(name), .label = name});
  pipeline.validateOptions(passOptions);
  return pipeline;
}

ExitCode ApplyCommand::execute() const {
  const PipelineOptions pipelineOptions{parseKeyValuePairs(settings), skipped};
  const Pipeline selectedPipeline =
      pipeline ? pipelineOptions.makePipeline() : makeListedPipeline(passes, pipelineOptions.passOptions);
  const StepRef input = openSingleGraph(graph).stepRefs.after;
  const WhatIfBranch branch = pipeline ? lowerGraph(input, pipelineOptions)
                                       : runPipelineOnStep(input, selectedPipeline, pipelineOptions.passOptions);
  const std::optional<Comparison> defaultComparison =
      pipeline ? compareWithDefaultPipeline(input, pipelineOptions, branch) : std::nullopt;

  OutputFiles outputFiles({.runs = {input.run}});
  const RunDirectoryWriter runDirectory(output, outputFiles);
  const std::string inputFile = runDirectory.writeInput(*branch.runs.front()->getInputGraph());
  const std::vector<std::string> files = runDirectory.writeSteps(branch);
  outputFiles.commit();
  if (json) {
    JsonPrinter printer;
    printer.addField("input", inputFile);
    printer.addList("steps", std::views::iota(size_t{0}, files.size()),
                    [&](size_t i) { return makeStepJson(branch.stages[i], *branch.runs[i], files[i]); });
    printer.addField("without_kernel_row", countOperatorsWithoutKernelRow(branch));
    if (defaultComparison) printer.addList("against_original", defaultComparison->patterns, makePatternJson);
    printer.finish();
  } else if (pipeline) {
    printLowering(branch, defaultComparison ? &*defaultComparison : nullptr);
    printLine(formatMessage(makeMessage("Wrote %1 steps to %2", files.size(), output)));
  } else {
    for (size_t i = 0; i < files.size(); ++i) printMatches(*branch.runs[i], files[i]);
  }
  return ExitCode::Success;
}

}  // namespace

CommandFunction declareApplyCommand(CLI::App& app) { return declareCommand<ApplyCommand>(app); }

}  // namespace passlens::cli
