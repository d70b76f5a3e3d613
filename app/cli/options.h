// Declares the options and help texts that several commands share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "app/analysis/numerics/simulation_options.h"

namespace passlens::cli {

/// Returns the translation of `text`. Like `makeMessage`, a call marks `text` for extraction by `lupdate`.
std::string translateHelp(const char* text);

std::string getRunHelp();
std::string getGraphHelp();
std::string getNodeHelp();

/// Declares the option `name`, which takes one value per occurrence and collects them in `values`.
void declareRepeatableOption(CLI::App& app, const char* name, std::vector<std::string>& values, const char* typeName,
                             const std::string& description);

/// Declares `--set`, which collects pass options of the form `KEY=VALUE` in `settings`.
void declareSetOption(CLI::App& app, std::vector<std::string>& settings);
CLI::Option* declarePipelineOption(CLI::App& app, std::optional<std::string>& pipeline, const std::string& description);

/// Declares `--inputs`, `--device`, `--seed` and `--fill`. Parsing throws an `Error` for an invalid `--fill`.
void declareSimulationOptions(CLI::App& app, SimulationOptions& options);
/// Declares `--memory`, which sets `options.memoryBudget`.
void declareMemoryOption(CLI::App& app, SimulationOptions& options);

}  // namespace passlens::cli
