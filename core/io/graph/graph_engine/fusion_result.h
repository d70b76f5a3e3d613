// Parses `fusion_result.json`, which records how often each Graph Engine fusion pass matched and how often it took
// effect.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace passlens::graph_engine {

struct FusionPassStatistics {
  std::string graph;  ///< The session and graph ids, such as `0_1`. Empty if the file omits them.
  bool isBufferFusion = false;
  std::string pass;
  int64_t matchCount = 0;
  int64_t effectCount = 0;
};

bool isFusionResultFileName(std::string_view fileName);

/// Parses `text`, which is one record, an array or object of records, or a concatenation of those. Throws an `Error`
/// without a file name if it is empty or malformed.
std::vector<FusionPassStatistics> parseFusionResult(std::string_view text);

}  // namespace passlens::graph_engine
