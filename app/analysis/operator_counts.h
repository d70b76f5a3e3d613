// Counts the calls of each operator in a graph.
#pragma once

#include <string_view>
#include <vector>

#include "core/ir/graph.h"

namespace passlens {

struct OperatorCount {
  std::string_view op;  ///< Refers to a string of the graph.
  size_t callCount = 0;
};

/// Returns the call count of each operator in `graph`, largest first, and by name among equal counts.
std::vector<OperatorCount> countCallsByOperator(const Graph& graph);

}  // namespace passlens
