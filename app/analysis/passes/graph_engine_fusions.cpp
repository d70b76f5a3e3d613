#include "app/analysis/passes/graph_engine_fusions.h"

#include "core/io/compression.h"
#include "core/io/file.h"
#include "core/io/text_encoding.h"

namespace passlens {

GraphEngineFusions readGraphEngineFusions(std::span<const std::filesystem::path> files) {
  GraphEngineFusions fusions;
  for (const std::filesystem::path& file : files) {
    try {
      std::ranges::move(graph_engine::parseFusionResult(readTextFile(file)), std::back_inserter(fusions.fusionCounts));
    } catch (const Error& error) {
      fusions.diagnostics.push_back({file.string(), error.getDiagnostic().line, error.getDiagnostic().cause});
    }
  }
  std::ranges::stable_sort(fusions.fusionCounts, {}, [](const graph_engine::FusionPassStatistics& fusionCount) {
    return std::tuple(makeNaturalSortKey(fusionCount.graph), fusionCount.effectCount == 0, fusionCount.isBufferFusion);
  });
  return fusions;
}

std::vector<std::filesystem::path> findFusionResultFiles(const Run& run) {
  std::vector<std::filesystem::path> files;
  for (const SkippedFile& skipped : run.getTimeline().skipped) {
    if (graph_engine::isFusionResultFileName(std::filesystem::path(skipped.file).filename().string()) &&
        !hasUncompressedCopy(run.getDirectory() / skipped.file))
      files.push_back(run.getDirectory() / skipped.file);
  }
  return files;
}

}  // namespace passlens
