// Implements `passlens operators`.
#include <format>
#include <ranges>
#include <set>

#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "sim/kernels/kernel_registry.h"

namespace passlens::cli {
namespace {

struct OperatorsCommand {
  bool json = false;

  static void declareOptions(CLI::App& /*app*/) {}

  [[nodiscard]] ExitCode execute() const;
};

ExitCode OperatorsCommand::execute() const {
  JsonPrinter printer;
  for (const sim::KernelFamily& family : sim::getKernelFamilies()) {
    std::set<std::string_view> names;
    for (const sim::Kernel& kernel : family.kernels) names.insert_range(sim::getOperatorNames(kernel));
    if (json) {
      printer.addField(family.title, names);
    } else {
      const auto nameList = names | std::views::join_with(std::string_view(", ")) | std::ranges::to<std::string>();
      printString(std::format("- **{}:** {}\n", family.title, nameList));
    }
  }
  if (json) printer.finish();
  return ExitCode::Success;
}

}  // namespace

CommandFunction declareOperatorsCommand(CLI::App& app) { return declareCommand<OperatorsCommand>(app); }

}  // namespace passlens::cli
