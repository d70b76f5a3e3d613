// Parses and resolves the syntax that specifies a graph: a file, or `RUN@STEP`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/timeline/run.h"

namespace passlens {

struct StepSpecifier {
  std::filesystem::path path;
  std::string step;  ///< Empty if no step was specified.
};

/// Splits `text` into a path and a step. Both may contain `@`, so the path is the longest prefix that exists on disk.
StepSpecifier parseStepSpecifier(const std::string& text);

/// Returns the steps of `run` that match `name`: an index, a file name, a pass name or `last`. Throws an `Error` if
/// none matches.
std::vector<StepId> getStepsByName(const Run& run, std::string_view name);

/// Returns the final step of the largest kernel graph, or the last step of `run` if it has no kernel graph.
StepId findLastStep(const Run& run);

}  // namespace passlens
