// Reads Graph Engine's dumps (`ge_proto_*.txt`, `ge_onnx_*.pbtxt`) and models (`.air`).
//
// Data operators become parameters. Constants and variables become weights. On failure, each reader throws an `Error`
// without a file name.
#pragma once

#include "core/ir/graph.h"

namespace passlens::graph_engine {

// Each predicate detects its format from `header`, the first bytes of a file.
bool matchesModelHeader(std::string_view header);
bool matchesTextHeader(std::string_view header);
bool matchesOnnxTextHeader(std::string_view header);

Graph readModel(std::string_view bytes);
Graph readText(std::string_view text);
Graph readOnnxText(std::string_view text);

}  // namespace passlens::graph_engine
