#include "core/layout/dot_layout.h"

#include <format>
#include <span>

#include <gvc.h>

#include "core/support/diagnostic.h"
#include "core/support/graphviz.h"

namespace passlens {
namespace {

constexpr double kPointsPerInch = 72;
constexpr int kSegmentsPerCurve = 10;

std::string formatInches(double points) { return std::format("{:.4f}", points / kPointsPerInch); }

/// Owns the layout data that `gvLayout` attaches to a graph. The graph must outlive this object.
class DotLayoutState {
 public:
  explicit DotLayoutState(const GraphvizGraph& graph) : graph_(graph.getRoot()) {
    if (gvLayout(getContext(), graph_, "dot") != 0) throw Error(makeMessage("Graphviz could not lay out the graph"));
  }
  ~DotLayoutState() { gvFreeLayout(getContext(), graph_); }
  DotLayoutState(const DotLayoutState&) = delete;
  DotLayoutState(DotLayoutState&&) = delete;
  DotLayoutState& operator=(const DotLayoutState&) = delete;
  DotLayoutState& operator=(DotLayoutState&&) = delete;

  [[nodiscard]] Size getSize() const {
    return {getBounds().UR.x - getBounds().LL.x, getBounds().UR.y - getBounds().LL.y};
  }

  [[nodiscard]] Point getTopLeft(Agnode_t* node, Size size) const {
    return toLayoutPoint(ND_coord(node)) + Point{-size.width / 2, -size.height / 2};
  }

  /// Returns the polyline of `edge`, or an empty route if `dot` could not route it.
  [[nodiscard]] Route getRoute(Agedge_t* edge) const {
    if (ED_spl(edge) == nullptr || ED_spl(edge)->size == 0) return {};
    const std::span<const pointf> controlPoints(ED_spl(edge)->list->list,
                                                static_cast<size_t>(ED_spl(edge)->list->size));
    Route getRoute{toLayoutPoint(controlPoints.front())};
    for (size_t first = 0; first + 3 < controlPoints.size(); first += 3) {
      for (int segment = 1; segment <= kSegmentsPerCurve; ++segment) {
        getRoute.push_back(toLayoutPoint(
            evaluateBezier(controlPoints.subspan(first, 4), static_cast<double>(segment) / kSegmentsPerCurve)));
      }
    }
    return getRoute;
  }

 private:
  static GVC_t* getContext() {
    static const std::unique_ptr<GVC_t, decltype(&gvFreeContext)> kContext(gvContext(), gvFreeContext);
    return kContext.get();
  }

  static pointf evaluateBezier(std::span<const pointf> controlPoints, double t) {
    const double s = 1 - t;
    const auto interpolate = [&](double pointf::* axis) {
      return (s * s * s * controlPoints[0].*axis) + (3 * s * s * t * controlPoints[1].*axis) +
             (3 * s * t * t * controlPoints[2].*axis) + (t * t * t * controlPoints[3].*axis);
    };
    return {interpolate(&pointf::x), interpolate(&pointf::y)};
  }

  [[nodiscard]] boxf getBounds() const { return GD_bb(graph_); }
  [[nodiscard]] Point toLayoutPoint(pointf point) const {
    return {point.x - getBounds().LL.x, getBounds().UR.y - point.y};
  }

  Agraph_t* graph_;
};

}  // namespace

Layout computeDotLayout(const LayoutGraph& graph) {
  if (graph.nodeSizes.size() > kMaxDotNodeCount) {
    throw Error(
        makeMessage("too many connected nodes for the dot layout: expected at most %1, got %2; use the layered layout",
                    kMaxDotNodeCount, graph.nodeSizes.size()));
  }
  GraphvizGraph dot("layout");
  for (const auto& [key, value] :
       {std::pair("nodesep", formatInches(28)), {"ranksep", formatInches(44)}, {"nslimit", "4"}}) {
    GraphvizGraph::setAttribute(dot.getRoot(), key, value);
  }
  IndexedVector<LayoutNodeId, Agnode_t*> nodes;
  for (const Size size : graph.nodeSizes) {
    Agnode_t* node = nodes[nodes.add(dot.addNode(std::to_string(nodes.size())))];
    for (const auto& [key, value] : {std::pair("width", formatInches(size.width)),
                                     {"height", formatInches(size.height)},
                                     {"shape", "box"},
                                     {"fixedsize", "true"},
                                     {"label", " "}}) {
      GraphvizGraph::setAttribute(node, key, value);
    }
  }
  std::vector<Agedge_t*> edges;
  for (const LayoutEdge& edge : graph.edges) {
    edges.push_back(dot.addEdge(nodes[edge.from], nodes[edge.to]));
    for (const auto& [key, value] :
         {std::pair("weight", std::to_string(edge.weight)), {"dir", "none"}, {"tailport", "s"}}) {
      GraphvizGraph::setAttribute(edges.back(), key, value);
    }
  }

  const DotLayoutState state(dot);
  Layout layout{.size = state.getSize()};
  for (const LayoutNodeId nodeId : graph.nodeSizes.getIds())
    layout.positions.add(state.getTopLeft(nodes[nodeId], graph.nodeSizes[nodeId]));
  for (size_t i = 0; const LayoutEdge& edge : graph.edges) {
    const Size sourceSize = graph.nodeSizes[edge.from];
    Route& getRoute = layout.routes.emplace_back(state.getRoute(edges[i++]));
    if (getRoute.empty()) getRoute = {{}, layout.positions[edge.to] + Point{graph.nodeSizes[edge.to].width / 2, 0}};
    // `dot` does not support port offsets, so the start of the curve is interpolated toward the requested port.
    for (size_t k = 1; k + 1 < getRoute.size() && k < kSegmentsPerCurve; ++k) {
      getRoute[k].x += edge.portOffset * (1 - (static_cast<double>(k) / kSegmentsPerCurve));
    }
    getRoute.front() = layout.positions[edge.from] + Point{(sourceSize.width / 2) + edge.portOffset, sourceSize.height};
  }
  return layout;
}

}  // namespace passlens
