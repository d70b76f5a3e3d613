// Implements `passlens tensor convert`, `passlens tensor show` and `passlens tensor compare`.
#include "app/analysis/numerics/format_conversion.h"
#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/export/tensor_export.h"
#include "app/text/analysis_formatting.h"
#include "app/text/formatting.h"
#include "app/text/simulation_formatting.h"
#include "core/io/tensor/tensor_files.h"
#include "core/io/text_scanning.h"
#include "sim/device/device_layout.h"

namespace passlens::cli {
namespace {

struct ConvertTensorCommand {
  std::string input;
  std::string output;
  std::string from;
  std::string to;
  std::vector<int64_t> shape;
  std::vector<std::string> settings;
  bool json = false;

  void declareOptions(CLI::App& app) {
    app.add_option("FILE", input, translateHelp("A .npy file"))->required();
    app.add_option("-o,--output", output, translateHelp("The .npy file to write"))->required();
    app.add_option("--from", from, translateHelp("The source format, such as DefaultFormat"))->required();
    app.add_option("--to", to, translateHelp("The target format, such as NC1HWC0"))->required();
    app.add_option("--shape", shape, translateHelp("The host shape, needed to unpack"))
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::NonNegativeNumber);
    declareRepeatableOption(app, "--set", settings, "KEY=VALUE",
                            translateHelp("c0, groups, reshape_type, input_size or hidden_size"));
  }

  [[nodiscard]] ExitCode execute() const;
};

struct ShowTensorCommand {
  std::string file;
  bool json = false;

  void declareOptions(CLI::App& app) { app.add_option("FILE", file, translateHelp("A .npy file"))->required(); }

  [[nodiscard]] ExitCode execute() const;
};

struct CompareTensorsCommand {
  std::string actual;
  std::string reference;
  bool json = false;

  void declareOptions(CLI::App& app) {
    app.add_option("FILE", actual, translateHelp("The .npy file under test"))->required();
    app.add_option("REFERENCE", reference, translateHelp("The reference .npy file"))->required();
  }

  [[nodiscard]] ExitCode execute() const;
};

FormatParameters parseFormatArguments(const OptionMap& arguments, const DType& dtype) {
  constexpr int64_t kMaxParameterValue = 1 << 20;
  FormatParameters formatParameters{.blockSize = sim::getBlockSize(dtype)};
  const std::map<std::string, int64_t*> integerParameters{{"c0", &formatParameters.blockSize},
                                                          {"groups", &formatParameters.groupCount},
                                                          {"input_size", &formatParameters.inputSize},
                                                          {"hidden_size", &formatParameters.hiddenSize}};
  for (const auto& [key, text] : arguments) {
    if (key == "reshape_type") {
      formatParameters.reshapeType = text;
      continue;
    }
    if (!integerParameters.contains(key))
      throw Error(makeMessage(
          "unknown --set key: expected c0, groups, hidden_size, input_size or reshape_type, got \"%1\"", key));
    const int64_t number = *integerParameters.at(key) = text_ir::parseNumber<int64_t>(text).value_or(0);
    if (number < 1 || number > kMaxParameterValue)
      throw Error(makeMessage("invalid value for %1: expected an integer from 1 to %3, got \"%2\"", key, text,
                              kMaxParameterValue));
  }
  return formatParameters;
}

ExitCode ConvertTensorCommand::execute() const {
  const StoredTensor inputTensor = readTensorFile(input);
  const FormatParameters formatParameters = parseFormatArguments(parseKeyValuePairs(settings), inputTensor.dtype);
  const FormatConversion conversion{.source = Format::fromName(from),
                                    .target = Format::fromName(to),
                                    .hostShape = shape.empty() ? inputTensor.shape : shape,
                                    .parameters = formatParameters};
  if (shape.empty() && !conversion.source.isHostOrder() && !inputTensor.shape.empty())
    throw Error(makeMessage("unpacking %1 requires the host shape; specify it with --shape", from));
  const auto [result, elapsed] = convertTensorFormat(inputTensor, conversion, input);
  OutputFiles files({.paths = {input}});
  saveNpy(output, result, files);
  files.commit();

  if (!json) {
    printLine(formatMessage(
        makeMessage("Wrote %1: %2", output, formatType(DeviceType{result.dtype, conversion.target, result.shape}))));
    return ExitCode::Success;
  }
  JsonPrinter printer;
  printer.addField("shape", result.shape);
  printer.addField("seconds", elapsed.count());
  printer.finish();
  return ExitCode::Success;
}

ExitCode ShowTensorCommand::execute() const {
  const StoredTensor stored = readTensorFile(file);
  const sim::Statistics statistics = sim::computeStatistics(sim::decodeStoredTensor(stored));
  if (json) {
    printString(serializeJson({{"dtype", stored.dtype.getName()},
                               {"shape", stored.shape},
                               {"min", statistics.min},
                               {"max", statistics.max},
                               {"mean", statistics.mean},
                               {"norm", statistics.norm},
                               {"zeros", statistics.zeroCount},
                               {"nan", statistics.nanCount},
                               {"inf", statistics.infinityCount},
                               {"float16_underflows", statistics.underflowCount},
                               {"float16_overflows", statistics.overflowCount}}) +
                "\n");
  } else {
    printLine(sanitizeText(formatType(*makeTensorType(stored.dtype, stored.shape))));
    printTable(formatStatisticsRows(statistics));
  }
  return ExitCode::Success;
}

ExitCode CompareTensorsCommand::execute() const {
  const auto metrics = sim::computeAccuracyMetrics(sim::decodeStoredTensor(readTensorFile(actual)),
                                                   sim::decodeStoredTensor(readTensorFile(reference)));
  std::vector<QStringList> rows;
  for (const auto& [name, value] : getNamedMetrics(metrics)) rows.push_back({name, formatStatisticValue(value)});
  const bool isWithinThresholds = metrics && metrics->isWithinTolerance();
  if (json) {
    printString(serializeJson({{"passes", isWithinThresholds}, {"metrics", makeMetricsJson(metrics)}}) + "\n");
  } else {
    printLine(formatMessage(isWithinThresholds ? makeMessage("The tensors match within msprobe's thresholds.")
                                               : makeMessage("The tensors differ.")));
    if (!metrics) printLine(formatMessage(makeMessage("The tensors have NaNs or infinities at different positions.")));
    printTable(rows);
  }
  return isWithinThresholds ? ExitCode::Success : ExitCode::Different;
}

}  // namespace

CommandFunction declareConvertTensorCommand(CLI::App& app) { return declareCommand<ConvertTensorCommand>(app); }
CommandFunction declareShowTensorCommand(CLI::App& app) { return declareCommand<ShowTensorCommand>(app); }
CommandFunction declareCompareTensorsCommand(CLI::App& app) { return declareCommand<CompareTensorsCommand>(app); }

}  // namespace passlens::cli
