#include "core/layout/layout.h"

#include <algorithm>
#include <cmath>

#include "core/layout/dot_layout.h"
#include "core/layout/layered/layered.h"
#include "core/support/diagnostic.h"

namespace passlens {
namespace {

constexpr double kGapBetweenComponents = 56;
constexpr double kScreenAspectRatio = 1.6;
constexpr size_t kSkylineColumnCount = 512;

/// A connected component, with the indices of its nodes and edges in the original graph.
struct Component {
  LayoutGraph graph;
  IndexedVector<LayoutNodeId, LayoutNodeId> nodes;
  std::vector<size_t> edges;
};

std::vector<Component> splitIntoComponents(const LayoutGraph& graph) {
  DisjointSets<LayoutNodeId> sets(graph.nodeSizes.size());
  for (const LayoutEdge& edge : graph.edges) sets.mergeSets(edge.from, edge.to);

  std::vector<Component> components;
  IndexedVector<LayoutNodeId, size_t> componentIndices(graph.nodeSizes.size());
  IndexedVector<LayoutNodeId, LayoutNodeId> localIds(graph.nodeSizes.size());
  for (const LayoutNodeId node : graph.nodeSizes.getIds()) {
    const LayoutNodeId first = sets.findRepresentative(node);
    componentIndices[node] = first == node ? components.size() : componentIndices[first];
    Component& component = first == node ? components.emplace_back() : components[componentIndices[node]];
    localIds[node] = component.graph.nodeSizes.add(graph.nodeSizes[node]);
    component.nodes.add(node);
  }
  for (size_t index = 0; LayoutEdge edge : graph.edges) {
    Component& component = components[componentIndices[edge.from]];
    edge.from = localIds[edge.from];
    edge.to = localIds[edge.to];
    component.graph.edges.push_back(edge);
    component.edges.push_back(index++);
  }
  return components;
}

}  // namespace

Layout computeLayout(const LayoutGraph& graph, LayoutEngine engine, const std::stop_token& stop) {
  const std::vector<Component> components = splitIntoComponents(graph);
  std::vector<Layout> layouts;
  std::vector<Size> sizes;
  for (const Component& component : components) {
    throwIfCanceled(stop);
    layouts.push_back(engine == LayoutEngine::Dot ? computeDotLayout(component.graph)
                                                  : computeLayeredLayout(component.graph, stop));
    sizes.push_back(layouts.back().size);
  }

  const Layout packing = packRectangles(sizes, kGapBetweenComponents);
  Layout result{IndexedVector<LayoutNodeId, Point>(graph.nodeSizes.size()), std::vector<Route>(graph.edges.size()),
                packing.size};
  for (size_t i = 0; i < components.size(); ++i) {
    const Point origin = packing.positions[LayoutNodeId(i)];
    for (const LayoutNodeId node : components[i].nodes.getIds())
      result.positions[components[i].nodes[node]] = layouts[i].positions[node] + origin;
    for (size_t edge = 0; edge < components[i].edges.size(); ++edge) {
      Route& route = result.routes[components[i].edges[edge]] = std::move(layouts[i].routes[edge]);
      for (Point& point : route) point = point + origin;
    }
  }
  return result;
}

Layout packRectangles(std::span<const Size> sizes, double gap) {
  double area = 0;
  Size maxSize;
  for (const Size size : sizes) {
    area += (size.width + gap) * (size.height + gap);
    maxSize = {std::max(maxSize.width, size.width + gap), std::max(maxSize.height, size.height)};
  }
  const double width =
      std::max({std::sqrt(area * kScreenAspectRatio), maxSize.height * kScreenAspectRatio, maxSize.width});
  const double columnWidth = std::ceil(width / kSkylineColumnCount);

  Layout layout;
  std::array<double, kSkylineColumnCount> skyline{};
  for (const Size size : sizes) {
    const auto span = std::min(kSkylineColumnCount, static_cast<size_t>(std::ceil((size.width + gap) / columnWidth)));
    const auto getSkylineTop = [&](size_t column) {
      return std::ranges::max(std::span(skyline).subspan(column, span));
    };
    size_t bestColumn = 0;
    for (size_t column = 1; column + span <= kSkylineColumnCount; ++column) {
      // A position further right must be higher by more than `gap`, or rows of components of similar size would lose
      // their order.
      if (skyline[column] != skyline[column - 1] && getSkylineTop(column) + gap < getSkylineTop(bestColumn))
        bestColumn = column;
    }
    const Point corner{static_cast<double>(bestColumn) * columnWidth, getSkylineTop(bestColumn)};
    std::ranges::fill(std::span(skyline).subspan(bestColumn, span), corner.y + size.height + gap);
    layout.positions.add(corner);
    layout.size = {std::max(layout.size.width, corner.x + size.width),
                   std::max(layout.size.height, corner.y + size.height)};
  }
  return layout;
}

}  // namespace passlens
