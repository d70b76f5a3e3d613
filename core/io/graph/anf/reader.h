// Reads `ms_output_*.pb` files and the debugger's graphs. They contain only the top-level graph and no device formats.
#pragma once

#include "core/ir/graph.h"

namespace passlens::anf {

/// Returns true if `header`, the first bytes of a file, starts an ANF protobuf model or graph.
bool matchesHeader(std::string_view header);

/// Parses the ANF protobuf in `bytes`. Throws an `Error` without a file name if it is corrupt or contains no graph.
Graph readGraph(std::string_view bytes);

}  // namespace passlens::anf
