// Limits the number of edges of a DOT file before it is parsed. Graphviz expands `{a b} -> {x y}` to one edge per pair
// while it parses, and cannot be interrupted.
#pragma once

#include <cstdint>
#include <string_view>

namespace passlens::dot {

inline constexpr uint64_t kMaxEdgeCount = 1'000'000;

/// Throws an `Error` without a file name if `text` declares more than `maxEdgeCount` edges. Takes linear time. A node
/// that occurs twice in one endpoint of an edge statement counts twice.
void checkEdgeCount(std::string_view text, uint64_t maxEdgeCount = kMaxEdgeCount);

}  // namespace passlens::dot
