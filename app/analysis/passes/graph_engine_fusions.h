// Reads Graph Engine's fusion counts from the `fusion_result.json` files of a run.
#pragma once

#include "core/io/graph/graph_engine/fusion_result.h"
#include "core/timeline/run.h"

namespace passlens {

struct GraphEngineFusions {
  /// Sorted by graph. Within a graph, passes that took effect precede those that only matched.
  std::vector<graph_engine::FusionPassStatistics> fusionCounts;
  std::vector<Diagnostic> diagnostics;
};

GraphEngineFusions readGraphEngineFusions(std::span<const std::filesystem::path> files);

std::vector<std::filesystem::path> findFusionResultFiles(const Run& run);

}  // namespace passlens
