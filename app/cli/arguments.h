// Resolves the arguments shared by commands, such as RUN and GRAPH, and prints their diagnostics as warnings.
#pragma once

#include "app/analysis/compared_step.h"
#include "app/analysis/step_specifier.h"
#include "passes/framework/pass_options.h"

namespace passlens::cli {

/// Parses `arguments` of the form `KEY=VALUE`. Throws an `Error` if one has no `=`.
OptionMap parseKeyValuePairs(const std::vector<std::string>& arguments);

Run openRun(const std::filesystem::path& path);

/// Returns the step of `run` selected by `specifier`, or the first one, with a warning, if several match. Throws an
/// `Error` if none matches, or if `specifier` has no step and `run` has several.
StepRef resolveStep(const Run& run, const StepSpecifier& specifier);
StepRef openStep(const StepSpecifier& specifier);
StepRef openGraph(const std::string& argument);

/// Compares the two graphs in `arguments`, or a single `RUN@STEP` with its baseline. Throws an `Error` if a single
/// graph has no predecessor.
ComparedStep openDiff(const std::vector<std::string>& arguments);
/// Loads the graph specified by `argument` as a comparison with itself.
ComparedStep openSingleGraph(const std::string& argument);

}  // namespace passlens::cli
