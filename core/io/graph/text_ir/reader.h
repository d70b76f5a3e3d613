// Reads MindSpore text IR of any release. Each syntax feature is detected independently, because real files mix them.
#pragma once

#include <optional>
#include <string_view>

#include "core/ir/graph.h"

namespace passlens::text_ir {

/// Parses as much of `text` as possible, and lists recoverable errors in the graph's `getDiagnostics()`. Throws an
/// `Error` without a file name if `text` contains no graph.
Graph readGraph(std::string_view text);

/// Returns the name of the entry graph, or `std::nullopt` if `header`, the first bytes of a file, has no `IR entry`
/// line.
std::optional<std::string_view> findEntryName(std::string_view header);

/// Returns true if `text`, the complete file, contains a subgraph. Needed because an `analyze_fail` file can have no
/// header.
bool containsSubgraph(std::string_view text);

}  // namespace passlens::text_ir
