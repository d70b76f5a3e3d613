#include "app/analysis/provenance/fusion_group_lifetime.h"

#include <algorithm>
#include <set>

#include "core/ops/operators.h"

namespace passlens {
namespace {

std::set<int64_t> collectFusionGroupIds(const Graph& graph) {
  std::set<int64_t> ids;
  for (const FusionGroup& group : collectFusionGroups(graph)) ids.insert(group.id);
  return ids;
}

void findCreationSteps(std::map<int64_t, FusionGroupLifetime>& lifetimes, const StepRef& stepRef,
                       const std::stop_token& stop) {
  StepId step = stepRef.step;
  for (StepId baseline; (baseline = stepRef.run.findBaseline(step)); step = baseline) {
    throwIfCanceled(stop);
    bool hasOlderGroup = false;
    for (const int64_t id : collectFusionGroupIds(*stepRef.run.loadGraph(baseline))) {
      const auto lifetime = lifetimes.find(id);
      if (lifetime == lifetimes.end() || lifetime->second.creationStep != step) continue;
      lifetime->second.creationStep = baseline;
      hasOlderGroup = true;
    }
    if (!hasOlderGroup) return;
  }
}

void findRemovalSteps(std::map<int64_t, FusionGroupLifetime>& lifetimes, const StepRef& stepRef,
                      const std::stop_token& stop) {
  const std::vector<StepId>& steps = stepRef.run.getTimeline().sections[stepRef.getStepInfo().section].steps;
  const auto isLive = [](const auto& lifetime) { return !lifetime.second.removalStep; };
  for (auto next = std::ranges::upper_bound(steps, stepRef.step);
       next != steps.end() && std::ranges::any_of(lifetimes, isLive); ++next) {
    throwIfCanceled(stop);
    const GraphPtr graph = stepRef.run.loadGraph(*next);
    if (graph->isTruncated()) continue;
    const std::set<int64_t> ids = collectFusionGroupIds(*graph);
    bool hasRemovedGroup = false;
    for (auto& [id, lifetime] : lifetimes) {
      if (lifetime.removalStep || ids.contains(id)) continue;
      lifetime.removalStep = *next;
      hasRemovedGroup = true;
    }
    if (!hasRemovedGroup) continue;
    const ComparisonPtr comparison = compareWithBaseline({stepRef.run, *next}).comparison;
    for (const Fusion& fusion : comparison->fusions) {
      const auto lifetime = lifetimes.find(findFusionId(comparison->diff.getNode(fusion.members.front())).value_or(-1));
      if (lifetime != lifetimes.end())
        lifetime->second.fusedNodeName = comparison->diff.getNode(fusion.fused).getShortName();
    }
  }
}

}  // namespace

std::map<int64_t, FusionGroupLifetime> computeFusionGroupLifetimes(const StepRef& stepRef, const Graph& graph,
                                                                   const std::stop_token& stop) {
  std::map<int64_t, FusionGroupLifetime> lifetimes;
  for (const int64_t id : collectFusionGroupIds(graph)) lifetimes[id].creationStep = stepRef.step;
  findCreationSteps(lifetimes, stepRef, stop);
  findRemovalSteps(lifetimes, stepRef, stop);
  return lifetimes;
}

}  // namespace passlens
