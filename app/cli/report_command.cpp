// Implements `passlens report`.
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/export/html_report.h"
#include "app/platform/headless.h"
#include "app/text/formatting.h"

namespace passlens::cli {
namespace {

struct ReportCommand {
  std::string run;
  std::string output;
  bool json = false;

  void declareOptions(CLI::App& app) {
    app.add_option("RUN", run, getRunHelp())->required();
    app.add_option("-o,--output", output, translateHelp("The HTML file to write"))->required();
  }

  [[nodiscard]] ExitCode execute() const;
};

ExitCode ReportCommand::execute() const {
  const Run openedRun = openRun(run);
  const auto application = createHeadlessApplication();
  OutputFiles files({.runs = {openedRun}});
  saveReport(openedRun, output, files);
  files.commit();
  if (json) {
    printString(serializeJson({{"file", output}}) + "\n");
  } else {
    printLine(formatMessage(makeMessage("Wrote %1", output)));
  }
  return ExitCode::Success;
}

}  // namespace

CommandFunction declareReportCommand(CLI::App& app) { return declareCommand<ReportCommand>(app); }

}  // namespace passlens::cli
