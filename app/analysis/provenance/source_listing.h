// Lists a Python file with the number of nodes created by each line.
#pragma once

#include <map>

#include "app/analysis/provenance/source_search.h"

namespace passlens {

struct SourceListing {
  struct Line {
    std::string text;
    size_t nodeCount = 0;  ///< The number of nodes that have this line anywhere in their call stacks.
  };

  std::optional<std::filesystem::path> path;  ///< If `std::nullopt`, only the lines quoted in the graph are listed.
  std::map<int, Line> lines;
  bool isStale = false;  ///< True if the file differs from the lines quoted in the graph.
};

/// Lists `file`, a source path in `graph`, from the local file that `mappings` locates.
SourceListing loadSourceListing(const Graph& graph, const std::string& file, std::span<const PathMapping> mappings);

}  // namespace passlens
