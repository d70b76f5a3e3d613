#include "core/layout/layout.h"

#include <random>

#include <gmock/gmock.h>

#include "core/layout/dot_layout.h"
#include "core/layout/layered/lane_row.h"
#include "tests/support/files.h"

namespace passlens::test {
namespace {

LayoutGraph makeEdgelessGraph(size_t nodeCount) {
  return {.nodeSizes = IndexedVector<LayoutNodeId, Size>(nodeCount, {100, 30})};
}
void addEdge(LayoutGraph& graph, size_t from, size_t to) {
  graph.edges.push_back({LayoutNodeId(from), LayoutNodeId(to)});
}

/// Returns a random graph with cycles, parallel edges and disconnected components.
LayoutGraph makeRandomGraph(unsigned seed) {
  std::mt19937 random(seed);
  const auto generateBelow = [&](unsigned limit) { return static_cast<double>(random() % limit); };
  LayoutGraph graph;
  for (int i = 0; i < 40; ++i) graph.nodeSizes.add({60 + generateBelow(200), 20 + generateBelow(90)});
  for (int i = 0; i < 55; ++i) {
    const LayoutNodeId from(random() % 40);
    const LayoutNodeId to(random() % 40);
    if (from != to) graph.edges.push_back({from, to, 20 * (generateBelow(3) - 1)});
  }
  return graph;
}

bool isInside(Point point, Point corner, Size size, double margin) {
  return point.x > corner.x - margin && point.x < corner.x + size.width + margin && point.y > corner.y - margin &&
         point.y < corner.y + size.height + margin;
}

void expectValidLayout(const LayoutGraph& graph, const Layout& layout) {
  for (const LayoutNodeId a : graph.nodeSizes.getIds()) {
    const Point corner = layout.positions[a];
    EXPECT_TRUE(isInside(corner + Point{graph.nodeSizes[a].width, graph.nodeSizes[a].height}, {}, layout.size, 1));
    for (LayoutNodeId b(0); b < a; ++b.value) {
      const Size combinedSize{graph.nodeSizes[a].width + graph.nodeSizes[b].width,
                              graph.nodeSizes[a].height + graph.nodeSizes[b].height};
      EXPECT_FALSE(isInside(corner, layout.positions[b] + Point{-graph.nodeSizes[a].width, -graph.nodeSizes[a].height},
                            combinedSize, -1))
          << "overlap";
    }
  }
  for (size_t i = 0; const LayoutEdge& edge : graph.edges) {
    const Route& route = layout.routes[i++];
    EXPECT_TRUE(isInside(route.front(), layout.positions[edge.from], graph.nodeSizes[edge.from], 2));
    EXPECT_TRUE(isInside(route.back(), layout.positions[edge.to], graph.nodeSizes[edge.to], 2));
  }
}

bool crossesAnyNode(const LayoutGraph& graph, const Layout& layout, Point from, Point to) {
  for (int step = 0; step <= 50; ++step) {
    const Point point{std::lerp(from.x, to.x, step / 50.0), std::lerp(from.y, to.y, step / 50.0)};
    if (std::ranges::any_of(graph.nodeSizes.getIds(), [&](LayoutNodeId node) {
          return isInside(point, layout.positions[node], graph.nodeSizes[node], -1);
        }))
      return true;
  }
  return false;
}

TEST(Layouts, NodesDoNotOverlapAndEdgesReachTheirEndpoints) {
  for (const LayoutEngine engine : {LayoutEngine::Layered, LayoutEngine::Dot}) {
    for (unsigned seed = 0; seed < 30; ++seed)
      expectValidLayout(makeRandomGraph(seed), computeLayout(makeRandomGraph(seed), engine));
  }
}

TEST(LayeredLayout, NoEdgeCrossesNode) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    const LayoutGraph graph = makeRandomGraph(seed);
    const Layout layout = computeLayout(graph, LayoutEngine::Layered);
    for (const Route& route : layout.routes) {
      for (size_t i = 1; i < route.size(); ++i)
        EXPECT_FALSE(crossesAnyNode(graph, layout, route[i - 1], route[i])) << seed;
    }
  }
}

TEST(LayeredLayout, LongEdgesNestBesideStraightChain) {
  constexpr size_t kLength = 100'000;
  LayoutGraph graph = makeEdgelessGraph(kLength);
  for (size_t i = 0; i + 1 < kLength; ++i) addEdge(graph, i, i + 1);
  for (size_t i = 0; i + 40 < kLength / 2; ++i) addEdge(graph, i, kLength - 1 - i);
  const Layout layout = computeLayout(graph, LayoutEngine::Layered);
  EXPECT_TRUE(std::ranges::all_of(layout.positions,
                                  [&](Point corner) { return corner.x == layout.positions[LayoutNodeId(0)].x; }));
  const auto longRoutes = std::span(layout.routes).subspan(kLength - 1);
  EXPECT_TRUE(std::ranges::is_sorted(longRoutes, std::greater(), [](const Route& route) { return route[1].x; }));
  EXPECT_TRUE(std::ranges::all_of(longRoutes, [](const Route& route) { return route.size() == 4; }));
}

TEST(LayeredLayout, PlacesSourceOneRankAboveItsUser) {
  LayoutGraph graph = makeEdgelessGraph(5);
  for (const auto& [from, to] : {std::pair(0U, 1U), {1, 2}, {2, 3}, {4, 3}}) addEdge(graph, from, to);
  const Layout layout = computeLayout(graph, LayoutEngine::Layered);
  EXPECT_EQ(layout.positions[LayoutNodeId(4)].y, layout.positions[LayoutNodeId(2)].y);
}

TEST(DotLayout, RejectsGraphAboveNodeLimit) {
  EXPECT_THAT(captureErrorMessage([] { computeDotLayout(makeEdgelessGraph(kMaxDotNodeCount + 1)); }),
              testing::HasSubstr("use the layered layout"));
}

TEST(LaneRow, MatchesReferenceVector) {
  using layered::LaneId;
  std::mt19937 random(1);
  layered::LaneRow row(2000);
  std::vector<LaneId> reference;
  for (size_t lane = 0; lane < 2000; ++lane) {
    const size_t index = random() % (reference.size() + 1);
    row.insert(index, *reference.emplace(reference.begin() + static_cast<ptrdiff_t>(index), lane));
    const size_t probeIndex = random() % reference.size();
    ASSERT_EQ(row.getLane(probeIndex), reference[probeIndex]);
    ASSERT_EQ(row.getIndex(reference[probeIndex]), probeIndex);
    if (lane % 3 != 0) continue;
    row.erase(reference[probeIndex]);
    reference.erase(reference.begin() + static_cast<ptrdiff_t>(probeIndex));
  }
  EXPECT_EQ(row.size(), reference.size());
}

}  // namespace
}  // namespace passlens::test
