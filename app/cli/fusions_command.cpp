// Implements `passlens fusions`.
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/text/device_formatting.h"
#include "app/text/formatting.h"
#include "core/io/archive.h"

namespace passlens::cli {
namespace {

struct FusionsCommand {
  std::string path;
  bool json = false;

  void declareOptions(CLI::App& app) {
    app.add_option("PATH", path, translateHelp("A fusion_result.json, or a RUN that contains such files"))->required();
  }

  [[nodiscard]] ExitCode execute() const;
};

ExitCode FusionsCommand::execute() const {
  const bool isFile = std::filesystem::is_regular_file(path) && !isArchive(path);
  const std::optional<Run> run = isFile ? std::nullopt : std::optional(openRun(path));
  const std::vector files = run ? findFusionResultFiles(*run) : std::vector<std::filesystem::path>{path};
  if (files.empty()) throw Error(path, makeMessage("no fusion_result.json found"));
  const GraphEngineFusions fusions = readGraphEngineFusions(files);
  if (fusions.diagnostics.size() == files.size()) throw Error(fusions.diagnostics.front());
  printWarning(fusions.diagnostics);
  if (json) {
    JsonPrinter printer;
    printer.addList("fusions", fusions.fusionCounts, [](const graph_engine::FusionPassStatistics& fusionCount) {
      return Json{{"graph", fusionCount.graph},
                  {"kind", fusionCount.isBufferFusion ? "ub_fusion" : "graph_fusion"},
                  {"pass", fusionCount.pass},
                  {"matches", fusionCount.matchCount},
                  {"effects", fusionCount.effectCount}};
    });
    printer.finish();
    return ExitCode::Success;
  }
  std::vector<QStringList> rows;
  for (const graph_engine::FusionPassStatistics& fusionCount : fusions.fusionCounts)
    rows.push_back({formatFusionHeading(fusionCount), sanitizeText(fusionCount.pass), formatFusionCount(fusionCount)});
  printTable(rows);
  return ExitCode::Success;
}

}  // namespace

CommandFunction declareFusionsCommand(CLI::App& app) { return declareCommand<FusionsCommand>(app); }

}  // namespace passlens::cli
