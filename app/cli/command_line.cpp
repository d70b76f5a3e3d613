#include "app/cli/command_line.h"

#include <atomic>
#include <cstdlib>

#include <CLI/CLI.hpp>
#include <absl/cleanup/cleanup.h>

#include "app/cli/commands.h"
#include "app/cli/console.h"

namespace passlens {
namespace {

using namespace cli;

struct CommandEntry {
  const char* name;
  std::string description;
  CommandFunction (*declare)(CLI::App& app);
};

/// Returns the top-level commands, in the order of `--help`.
std::vector<CommandEntry> makeCommandTable() {
  return {
      {"steps", translateHelp("List the steps of a run and what each changed"), declareStepsCommand},
      {"show", translateHelp("Describe a graph, or some of its nodes"), declareShowCommand},
      {"diff", translateHelp("Compare two graphs; exit with 1 if they differ"), declareDiffCommand},
      {"export", translateHelp("Export a diagram of a graph or a diff"), declareExportCommand},
      {"history", translateHelp("Show the passes that created and changed a node, and its source line"),
       declareHistoryCommand},
      {"compare", translateHelp("Compare two runs pass by pass; exit with 1 if they differ"), declareCompareCommand},
      {"report", translateHelp("Write a run as one HTML page"), declareReportCommand},
      {"passes", translateHelp("List the built-in passes"), declarePassesCommand},
      {"apply", translateHelp("Run built-in passes on a graph"), declareApplyCommand},
      {"explain", translateHelp("Explain why each candidate of a pass matches or fails to match"),
       declareExplainCommand},
      {"conversions", translateHelp("Rank the TransData and Cast nodes by the bytes they move"),
       declareConversionsCommand},
      {"run", translateHelp("Run a graph on the simulator; exit with 1 if anything overflows"), declareRunCommand},
      {"bisect", translateHelp("Find the pass that changes the results; exit with 1 if there is one"),
       declareBisectCommand},
      {"device", translateHelp("Attach a device's tensor dump to a graph; exit with 1 if it overflows or differs"),
       declareDeviceCommand},
      {"fusions", translateHelp("List how often Graph Engine's fusion passes matched and took effect"),
       declareFusionsCommand},
      {"operators", translateHelp("List the operators of the simulator"), declareOperatorsCommand},
  };
}

std::vector<CommandEntry> makeTensorCommandTable() {
  return {
      {"convert", translateHelp("Convert between device formats"), declareConvertTensorCommand},
      {"show", translateHelp("Print a tensor's statistics"), declareShowTensorCommand},
      {"compare", translateHelp("Print accuracy metrics; exit with 1 if they fail"), declareCompareTensorsCommand},
  };
}

/// Adds each entry of `table` as a subcommand of `parent`. Parsing stores the selected one in `selectedCommand`.
void addCommands(CLI::App& parent, const std::vector<CommandEntry>& table, CommandFunction& selectedCommand) {
  for (const CommandEntry& entry : table) {
    CLI::App& subcommand = *parent.add_subcommand(entry.name, entry.description);
    subcommand.callback([&selectedCommand, command = entry.declare(subcommand)] { selectedCommand = command; });
  }
}

std::atomic<bool> isCommandRunning = false;

/// libgomp and Graphviz print a message and call `exit(1)` if they cannot allocate memory or create a thread. Scripts
/// would read that status as `ExitCode::Different`.
void overrideLibraryExitStatus() {
  if (isCommandRunning) std::_Exit(static_cast<int>(ExitCode::Failure));
}

}  // namespace

int runCommandLine(std::span<const char* const> arguments,
                   const std::function<int(const std::vector<std::string>&)>& openWindow) {
  CLI::App app(translateHelp("A debugger for MindSpore's graph compiler. With no command it opens the window."),
               "passlens");
  app.set_version_flag("--version", "passlens " PASSLENS_VERSION);
  app.require_subcommand(0, 1);
  CommandFunction selectedCommand;
  addCommands(app, makeCommandTable(), selectedCommand);
  CLI::App& tensor =
      *app.add_subcommand("tensor", translateHelp("Convert, describe and compare .npy files"))->require_subcommand(1);
  addCommands(tensor, makeTensorCommandTable(), selectedCommand);
  std::vector<std::string> paths;
  app.add_option("PATH", paths,
                 translateHelp("What to open in the window: a RUN, a GRAPH, several graph files, or a project file"));

  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
    if (!selectedCommand) return openWindow(paths);
    if (!paths.empty()) throw CLI::ExtrasError(paths);
    std::ignore = std::atexit(overrideLibraryExitStatus);
    isCommandRunning = true;
    const absl::Cleanup resetFlag = [] { isCommandRunning = false; };
    const ExitCode exitCode = selectedCommand();
    flushOutput();
    return static_cast<int>(exitCode);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : static_cast<int>(ExitCode::Failure);
  } catch (const std::exception& exception) {
    printError(makeDiagnostic(exception));
    return static_cast<int>(ExitCode::Failure);
  }
}

}  // namespace passlens
