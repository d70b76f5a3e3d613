// The commands. Each is implemented in its own file, and only presents results computed by `core` and `app/analysis`.
#pragma once

#include <functional>
#include <memory>

#include "app/cli/exit_code.h"
#include "app/cli/options.h"

namespace passlens::cli {

/// Executes a command with its parsed options.
using CommandFunction = std::function<ExitCode()>;

/// Declares the options of `Command` and `--json` on the subcommand `app`. Returns the function to call after parsing.
template <class Command>
CommandFunction declareCommand(CLI::App& app) {
  const auto command = std::make_shared<Command>();
  command->declareOptions(app);
  app.add_flag("--json", command->json, translateHelp("Print JSON for scripts"));
  return [command] { return command->execute(); };
}

CommandFunction declareApplyCommand(CLI::App& app);
CommandFunction declareBisectCommand(CLI::App& app);
CommandFunction declareCompareCommand(CLI::App& app);
CommandFunction declareCompareTensorsCommand(CLI::App& app);
CommandFunction declareConversionsCommand(CLI::App& app);
CommandFunction declareConvertTensorCommand(CLI::App& app);
CommandFunction declareDeviceCommand(CLI::App& app);
CommandFunction declareDiffCommand(CLI::App& app);
CommandFunction declareExplainCommand(CLI::App& app);
CommandFunction declareExportCommand(CLI::App& app);
CommandFunction declareFusionsCommand(CLI::App& app);
CommandFunction declareHistoryCommand(CLI::App& app);
CommandFunction declareOperatorsCommand(CLI::App& app);
CommandFunction declarePassesCommand(CLI::App& app);
CommandFunction declareReportCommand(CLI::App& app);
CommandFunction declareRunCommand(CLI::App& app);
CommandFunction declareShowCommand(CLI::App& app);
CommandFunction declareShowTensorCommand(CLI::App& app);
CommandFunction declareStepsCommand(CLI::App& app);

}  // namespace passlens::cli
