// Writes a graph as text IR that parses back to an equal graph.
#pragma once

#include <string>

#include "core/ir/graph.h"

namespace passlens::text_ir {

struct LineRange {
  int first = 0;  ///< 1-based. 0 for a node that has no lines of its own.
  int last = 0;
};

struct WrittenGraph {
  std::string text;
  IndexedVector<NodeId, LineRange> lines;
};

/// Returns `name` with the characters that are invalid in an operand list replaced by underscores. Model formats allow
/// any character.
std::string sanitizeName(std::string name);

/// Returns the text IR of `graph` and the line range of each node. Omits the values of weights, which text IR cannot
/// represent.
WrittenGraph writeGraph(const Graph& graph);

}  // namespace passlens::text_ir
