#include "core/diagram/long_edges.h"

#include <algorithm>

namespace passlens {
namespace {

/// Measured in layers.
constexpr int kMaxEdgeSpan = 14;
constexpr size_t kMaxStubCount = 3;

void addStub(Diagram::DiagramNode& node, const char* prefix, const Diagram::DiagramNode& other, DiffStatus status) {
  if (std::ranges::contains(node.rows, other.entry, &DiagramRow::target)) return;
  const auto stubCount = static_cast<size_t>(
      std::ranges::count_if(node.rows, [](const DiagramRow& row) { return static_cast<bool>(row.target); }));
  if (stubCount < kMaxStubCount) {
    node.rows.push_back({prefix + other.title, other.subtitle, status, other.entry});
  } else {
    ++(prefix == std::string_view("↑ ") ? node.hiddenProducerCount : node.hiddenUserCount);
  }
}

}  // namespace

void replaceLongEdgesWithStubs(Diagram& diagram) {
  // Nodes follow their producers, except where collapsed groups form a cycle.
  std::ranges::stable_sort(diagram.edges, {}, &Diagram::DiagramEdge::from);
  IndexedVector<LayoutNodeId, int> depth(diagram.nodes.size());
  for (const Diagram::DiagramEdge& edge : diagram.edges) {
    if (edge.from < edge.to) depth[edge.to] = std::max(depth[edge.to], depth[edge.from] + 1);
  }
  IndexedVector<LayoutNodeId, int> nearestUserDepth(diagram.nodes.size(), INT32_MAX);
  for (const Diagram::DiagramEdge& edge : diagram.edges)
    nearestUserDepth[edge.from] = std::min(nearestUserDepth[edge.from], depth[edge.to]);
  std::erase_if(diagram.edges, [&](const Diagram::DiagramEdge& edge) {
    const bool isSource = depth[edge.from] == 0;
    if (depth[edge.to] - (isSource || nearestUserDepth[edge.from] == depth[edge.to] ? nearestUserDepth[edge.from]
                                                                                    : depth[edge.from]) <=
        kMaxEdgeSpan)
      return false;
    addStub(diagram.nodes[edge.from], "↓ ", diagram.nodes[edge.to], edge.status);
    addStub(diagram.nodes[edge.to], "↑ ", diagram.nodes[edge.from], edge.status);
    return true;
  });
}

}  // namespace passlens
