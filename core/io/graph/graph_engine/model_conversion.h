// Converts Graph Engine's operators and descriptors to PassLens nodes and types.
#pragma once

#include "core/ir/graph.h"
#include "engine.pb.h"

namespace passlens::graph_engine {

namespace wire = schema::engine;

struct LineSpan {
  int first = 0;
  int last = 0;
};

/// Converts `model` to a graph. For a text file, `lines` gives the line span of each operator in order. `parseError` is
/// the error that truncated `model`, if any; it is thrown if the first graph has fewer than two operators.
Graph convertModel(wire::Model model, std::span<const LineSpan> lines, const std::optional<Diagnostic>& parseError);

}  // namespace passlens::graph_engine
