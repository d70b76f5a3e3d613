#include "app/analysis/name_recovery.h"

#include <algorithm>

#include "core/diff/matcher/matcher.h"
#include "core/ops/operators.h"
#include "core/timeline/dump_name.h"

namespace passlens {
namespace {

constexpr int kMaxNeighborDistance = 3;

bool hasScopedNames(const Graph& graph) {
  return std::ranges::any_of(graph.getCalls(), [&](NodeId id) { return !graph[id].getScope().empty(); });
}

StepId findSuccessorStep(const Run& run, StepId step) {
  const auto& steps = run.getTimeline().steps;
  const auto next = std::ranges::find(steps, step, &Step::predecessor);
  return next == steps.end() ? StepId() : StepId(static_cast<size_t>(next - steps.begin()));
}

GraphPtr findNeighborWithNames(const StepRef& stepRef) {
  Sides<StepId> frontier{stepRef.step, stepRef.step};
  for (int distance = 0; distance < kMaxNeighborDistance; ++distance) {
    frontier = {frontier.before ? stepRef.run[frontier.before].predecessor : StepId(),
                frontier.after ? findSuccessorStep(stepRef.run, frontier.after) : StepId()};
    for (const StepId step : {frontier.after, frontier.before}) {
      if (const GraphPtr graph = step ? stepRef.run.tryLoadGraph(step) : nullptr; graph && hasScopedNames(*graph))
        return graph;
    }
  }
  return nullptr;
}

}  // namespace

StepRef openEnclosingRun(const StepRef& stepRef) {
  if (!stepRef.run.getOriginPath().empty() || stepRef.run.findInMemoryStep(stepRef.step)) return stepRef;
  const std::filesystem::path file = std::filesystem::absolute(stepRef.run.getFilePath(stepRef.step));
  if (!parseDumpName(file.filename().string()).counter) return stepRef;
  const Run run = Run::open({file.parent_path()});
  const StepId step = run.findStepByFile(file.filename().string());
  return step && run[step].stamp == stepRef.getStepInfo().stamp ? StepRef{run, step} : stepRef;
}

GraphPtr recoverNodeNames(const StepRef& stepRef) {
  GraphPtr graph = stepRef.run.loadGraph(stepRef.step);
  const GraphPtr namedGraph = hasScopedNames(*graph) ? nullptr : findNeighborWithNames(openEnclosingRun(stepRef));
  if (!namedGraph) return graph;
  Graph::GraphData graphData = graph->getData();
  const NodeMapping nodeMapping = matchNodes(*graph, *namedGraph);
  for (const auto [node, namedNode] : nodeMapping.getPairs()) {
    if (!graphData.nodes[node].isCall()) continue;
    graphData.nodes[node].name = (*namedGraph)[namedNode].name;
    graphData.nodes[node].printedScope = (*namedGraph)[namedNode].printedScope;
  }
  return std::make_shared<const Graph>(std::move(graphData));
}

}  // namespace passlens
