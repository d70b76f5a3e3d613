#include "core/layout/layered/ranking.h"

#include <algorithm>

namespace passlens::layered {
namespace {

struct Neighbor {
  LayoutNodeId node;
  int weight = 0;
};

using Neighbors = IndexedLists<LayoutNodeId, Neighbor>;

/// Returns the nodes with each after its producers. A cycle is broken at the remaining node with the lowest id.
std::vector<LayoutNodeId> sortTopologically(const LayoutGraph& graph) {
  const IndexedLists<LayoutNodeId, LayoutNodeId> users(graph.nodeSizes.size(), [&](const auto& add) {
    for (const LayoutEdge& edge : graph.edges) add(edge.from, edge.to);
  });
  IndexedVector<LayoutNodeId, int> inDegrees(graph.nodeSizes.size());
  for (const LayoutEdge& edge : graph.edges) ++inDegrees[edge.to];

  std::vector<LayoutNodeId> order;
  std::ranges::copy_if(graph.nodeSizes.getIds(), std::back_inserter(order),
                       [&](LayoutNodeId node) { return inDegrees[node] == 0; });
  LayoutNodeId cycleNode(0);
  for (size_t next = 0; next < graph.nodeSizes.size(); ++next) {
    if (next == order.size()) {
      while (inDegrees[cycleNode] <= 0) ++cycleNode.value;
      inDegrees[cycleNode] = 0;
      order.push_back(cycleNode);
    }
    for (const LayoutNodeId user : users[order[next]]) {
      if (--inDegrees[user] == 0) order.push_back(user);
    }
  }
  return order;
}

int sumWeights(std::span<const Neighbor> neighbors) {
  int total = 0;
  for (const Neighbor& neighbor : neighbors) total += neighbor.weight;
  return total;
}

}  // namespace

IndexedVector<LayoutNodeId, Rank> assignRanks(const LayoutGraph& graph) {
  const std::vector<LayoutNodeId> order = sortTopologically(graph);
  IndexedVector<LayoutNodeId, size_t> position(order.size());
  for (size_t i = 0; i < order.size(); ++i) position[order[i]] = i;
  const auto collectNeighbors = [&](auto compare) {
    return Neighbors(order.size(), [&](const auto& add) {
      for (const LayoutEdge& edge : graph.edges) {
        const auto [node, other] = compare(position[edge.to], position[edge.from]) ? std::pair(edge.from, edge.to)
                                                                                   : std::pair(edge.to, edge.from);
        add(node, Neighbor{other, edge.weight});
      }
    });
  };
  const Neighbors above = collectNeighbors(std::less());
  const Neighbors below = collectNeighbors(std::greater());

  IndexedVector<LayoutNodeId, Rank> ranks(order.size(), Rank(0));
  const auto assignMinRank = [&](LayoutNodeId node) {
    ranks[node] = Rank(0);
    for (const Neighbor& producer : above[node])
      ranks[node] = std::max(ranks[node], Rank(ranks[producer.node].value + 1));
  };
  std::ranges::for_each(order, assignMinRank);
  // Moves a node down to just above its first user if that does not increase the weighted edge length, so that the cast
  // of a weight is next to the layer that uses it and not at the top of the graph.
  for (const LayoutNodeId node : order | std::views::reverse) {
    if (below[node].empty() || sumWeights(below[node]) < sumWeights(above[node])) continue;
    ranks[node] = Rank();
    for (const Neighbor& user : below[node]) ranks[node] = std::min(ranks[node], Rank(ranks[user.node].value - 1));
  }
  return ranks;
}

}  // namespace passlens::layered
