// Reads a MindSpore Lite model (`.ms`).
#pragma once

#include <string_view>

#include "core/ir/graph.h"

namespace passlens::lite {

/// Returns true if the first eight bytes of `header` contain the Lite file identifier.
bool matchesHeader(std::string_view header);

/// Parses the Lite model in `bytes`. Small Int32 tensors become constants, and other stored tensors become weights with
/// their data. A node with several outputs produces a tuple, as in text IR. Throws an `Error` without a file name if
/// the model is corrupt.
Graph readGraph(std::string_view bytes);

}  // namespace passlens::lite
