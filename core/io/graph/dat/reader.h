// Reads the `funcgraph` format that releases up to 1.10 write as `.dat`, for steps and for `analyze_fail`.
#pragma once

#include "core/ir/graph.h"

namespace passlens::dat {

/// Returns true if `header`, the first bytes of a file, is in the `funcgraph` format.
bool matchesHeader(std::string_view header);

/// Parses the `.dat` file in `text`. Throws an `Error` without a file name if it contains no graph.
Graph readGraph(std::string_view text);

}  // namespace passlens::dat
