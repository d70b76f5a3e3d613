// The call tree of a file's subgraphs, with the clones of a subgraph merged into one row.
#pragma once

#include <string>
#include <vector>

#include "core/ir/graph.h"

namespace passlens {

struct CallTreeRow {
  size_t depth = 0;
  std::string name;  ///< Without the numbers and prefix symbols of clones.
  std::vector<SubgraphId> clones;
  size_t callCount = 0;  ///< The total over all clones.
};

/// Returns the rows of the call tree in pre-order. Each name is listed once, below the caller that is nearest to the
/// entry graph.
std::vector<CallTreeRow> computeCallTree(const Graph& graph);

}  // namespace passlens
