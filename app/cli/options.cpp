#include "app/cli/options.h"

#include <QString>

#include "app/cli/arguments.h"
#include "app/text/language.h"

namespace passlens::cli {
namespace {

std::map<std::string, float> parseFillValues(const std::vector<std::string>& arguments) {
  std::map<std::string, float> fillValues;
  for (const auto& [name, text] : parseKeyValuePairs(arguments)) {
    bool isNumber = false;
    fillValues[name] = QString::fromStdString(text).toFloat(&isNumber);
    if (!isNumber) throw Error(makeMessage("invalid value for --fill %1: expected a number, got \"%2\"", name, text));
  }
  return fillValues;
}

std::vector<std::string> getDeviceNames() {
  std::vector<std::string> names;
  for (const sim::DeviceSpec& spec : sim::getDeviceSpecs()) names.emplace_back(spec.name);
  return names;
}

}  // namespace

std::string translateHelp(const char* text) { return translateText(text); }

std::string getRunHelp() { return translateHelp("A dump directory, a parent of one, or an archive of either"); }
std::string getGraphHelp() {
  return translateHelp("A graph file, or RUN@STEP, where STEP is an index, a name, a file or \"last\"");
}
std::string getNodeHelp() { return translateHelp("an id, a full name, or a unique name suffix"); }

void declareRepeatableOption(CLI::App& app, const char* name, std::vector<std::string>& values, const char* typeName,
                             const std::string& description) {
  app.add_option(name, values, description)->type_name(typeName)->allow_extra_args(false);
}

void declareSetOption(CLI::App& app, std::vector<std::string>& settings) {
  declareRepeatableOption(app, "--set", settings, "KEY=VALUE",
                          translateHelp("An option, such as release=1.5.2; may be repeated"));
}

CLI::Option* declarePipelineOption(CLI::App& app, std::optional<std::string>& pipeline,
                                   const std::string& description) {
  return app.add_option("--pipeline", pipeline, description)->check(CLI::IsMember({"ascend"}));
}

void declareSimulationOptions(CLI::App& app, SimulationOptions& options) {
  using Arguments = std::vector<std::string>;
  app.add_option_function<Arguments>(
         "--inputs", [&options](const Arguments& paths) { options.inputs.assign(paths.begin(), paths.end()); },
         translateHelp("A directory of <parameter>.npy files, a tensor dump, or a .npy, .npz or .ckpt file"))
      ->type_name("PATH")
      ->allow_extra_args(false);
  app.add_option_function<std::string>(
         "--device",
         [&options](const std::string& name) { options.device = sim::findDeviceByName(name).value_or(options.device); },
         translateHelp("910 saturates; 910b and host follow IEEE 754"))
      ->check(CLI::IsMember(getDeviceNames()))
      ->default_str(std::string(sim::getDeviceSpec(options.device).name));
  app.add_option("--seed", options.seed, translateHelp("Random seed for generated inputs and for dropout"));
  app.add_option_function<Arguments>(
         "--fill", [&options](const Arguments& pairs) { options.fillValues = parseFillValues(pairs); },
         translateHelp("Set every element of PARAMETER to VALUE"))
      ->type_name("PARAMETER=VALUE")
      ->allow_extra_args(false);
}

void declareMemoryOption(CLI::App& app, SimulationOptions& options) {
  app.add_option_function<size_t>(
         "--memory", [&options](size_t mebibytes) { options.memoryBudget = mebibytes << 20U; },
         translateHelp("Memory limit in MiB; a graph that needs more is rejected"))
      ->check(CLI::Range(1, 1 << 30));
}

}  // namespace passlens::cli
