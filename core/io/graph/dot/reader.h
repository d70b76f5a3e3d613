// Reads MindSpore's `.dot` files, which contain no types. In any other DOT file, each vertex becomes a call.
#pragma once

#include "core/ir/graph.h"

namespace passlens::dot {

/// Returns true if `header`, the first bytes of a file, starts a DOT digraph.
bool matchesHeader(std::string_view header);

/// Parses the DOT file in `text`. Throws an `Error` without a file name on a syntax error.
Graph readGraph(std::string_view text);

}  // namespace passlens::dot
