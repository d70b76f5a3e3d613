// Implements `passlens passes`.
#include <absl/strings/str_join.h>

#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/text/formatting.h"
#include "passes/ascend_v1_pipeline.h"
#include "passes/built_in_passes.h"

namespace passlens::cli {
namespace {

struct PassesCommand {
  std::optional<std::string> pipeline;
  std::optional<std::string> name;
  bool json = false;

  void declareOptions(CLI::App& app) {
    declarePipelineOption(app, pipeline, translateHelp("The stages of this pipeline, in order"))
        ->excludes(app.add_option("NAME", name, translateHelp("Show the details of one pass")));
  }

  [[nodiscard]] ExitCode execute() const;
};

std::vector<Guard> getDefaultGuards(const Pass& pass) {
  return pass.ruleFactory(PassOptions(pass.optionSpecs, {})).guards;
}

Json makePassJson(const Pass& pass) {
  Json json{{"name", pass.name}, {"dump_name", pass.dumpName}, {"summary", pass.summary.renderEnglish()}};
  for (const Guard& guard : getDefaultGuards(pass))
    json["guards"].push_back({{"label", guard.label}, {"requirement", guard.constraint.requirement.renderEnglish()}});
  for (const PassOptionSpec& option : pass.optionSpecs) {
    json["options"].push_back({{"name", option.key},
                               {"description", option.description.renderEnglish()},
                               {"default", option.defaultValue},
                               {"choices", option.choices}});
  }
  return json;
}

void printPassDetails(const Pass& pass) {
  printLine(sanitizeText(pass.name) + ": " + formatMessage(pass.summary));
  std::vector<QStringList> rows{{formatMessage(makeMessage("Guards"))}};
  for (const Guard& guard : getDefaultGuards(pass))
    rows.push_back({sanitizeText(guard.label), formatMessage(guard.constraint.requirement)});
  printTable(rows);
  rows = {{formatMessage(makeMessage("Options"))}};
  for (const PassOptionSpec& option : pass.optionSpecs) {
    const std::string choices = option.choices.empty() ? "" : " (" + absl::StrJoin(option.choices, ", ") + ")";
    rows.push_back({sanitizeText(option.key + "=" + option.defaultValue),
                    formatMessage(option.description) + sanitizeText(choices)});
  }
  printTable(rows);
}

ExitCode printPipelineStages(bool json) {
  const std::vector<PipelineStage> stages = makeAscendPipeline().stages;
  if (json) {
    JsonPrinter printer;
    printer.addList("stages", stages, [](const PipelineStage& stage) {
      return Json{{"stage", stage.label}, {"pass", stage.pass->name}};
    });
    printer.finish();
  } else {
    std::vector<QStringList> rows;
    rows.reserve(stages.size());
    for (const PipelineStage& stage : stages)
      rows.push_back({sanitizeText(stage.label), sanitizeText(stage.pass->name)});
    printTable(rows);
  }
  return ExitCode::Success;
}

ExitCode PassesCommand::execute() const {
  if (pipeline) return printPipelineStages(json);
  const PassRegistry& registry = getBuiltInPassRegistry();
  const Pass* selectedPass = name ? &registry.getPass(*name) : nullptr;
  if (json) {
    JsonPrinter printer;
    const auto isSelected = [&](const Pass& pass) { return selectedPass == nullptr || &pass == selectedPass; };
    printer.addList("passes", registry.getPasses() | std::views::filter(isSelected), makePassJson);
    printer.finish();
  } else if (selectedPass != nullptr) {
    printPassDetails(*selectedPass);
  } else {
    std::vector<QStringList> rows;
    for (const Pass& pass : registry.getPasses())
      rows.push_back({sanitizeText(pass.name), formatMessage(pass.summary)});
    printTable(rows);
    printLine(formatMessage(makeMessage("Run \"passlens passes NAME\" to list the guards and options of a pass.")));
  }
  return ExitCode::Success;
}

}  // namespace

CommandFunction declarePassesCommand(CLI::App& app) { return declareCommand<PassesCommand>(app); }

}  // namespace passlens::cli
