#include "app/analysis/provenance/node_history.h"

#include <algorithm>
#include <set>

#include "app/analysis/provenance/source_search.h"
#include "core/analysis/node_scopes.h"
#include "core/diff/matcher/matcher.h"
#include "core/ops/operators.h"
#include "core/support/parallel.h"

namespace passlens {
namespace {

/// Provenance is many-to-many; without a limit, an optimizer node's history would cover half of the front-end graph.
constexpr size_t kMaxTrackedNodeCount = 24;

NodeSnapshot makeNodeSnapshot(const Run& run, StepId step, NodeId id) { return {step, id, (*run.loadGraph(step))[id]}; }

/// Returns the step of `stepRef` and its descendants. Where the timeline forks, selects the kernel graph that contains
/// `node`.
std::vector<StepId> findStepDescendants(const StepRef& stepRef, NodeId node) {
  const Timeline& timeline = stepRef.run.getTimeline();
  const auto getSectionKind = [&](StepId id) { return timeline.sections[timeline.steps[id].section].kind; };
  IndexedVector<StepId, std::vector<StepId>> successors(timeline.steps.size());
  for (const StepId id : timeline.steps.getIds()) {
    const StepId predecessor = timeline.steps[id].predecessor;
    const bool isBranch = getSectionKind(id) == Section::Kind::WhatIf || getSectionKind(id) == Section::Kind::SideDumps;
    if (predecessor && (!isBranch || timeline.steps[id].section == stepRef.getStepInfo().section))
      successors[predecessor].push_back(id);
  }
  const auto hasNode = [&](StepId id) {
    const GraphPtr graph = getSectionKind(id) == Section::Kind::Backend ? stepRef.run.tryLoadGraph(id) : nullptr;
    return graph && matchNodes(*stepRef.run.loadGraph(stepRef.step), *graph).getMappedNode(Side::Before, node);
  };
  std::vector stepChain{stepRef.step};
  while (!successors[stepChain.back()].empty()) {
    const std::vector<StepId>& next = successors[stepChain.back()];
    auto selected = next.size() > 2 ? std::ranges::find_if(next, hasNode) : next.end();
    if (selected == next.end()) selected = std::ranges::find(next, Section::Kind::Backend, getSectionKind);
    stepChain.push_back(selected != next.end() ? *selected : next.front());
  }
  return stepChain;
}

}  // namespace

const HistoryEvent* NodeHistory::findCreationEvent() const {
  const auto last =
      std::ranges::find(pastEvents | std::views::reverse, HistoryEvent::Kind::Created, &HistoryEvent::kind);
  return last.base() == pastEvents.begin() ? nullptr : &*last;
}

std::span<const NodeSnapshot> NodeHistory::getFusionMembers() const {
  const HistoryEvent* creationEvent = findCreationEvent();
  return creationEvent != nullptr && isFusion(creationEvent->snapshot.node) ? creationEvent->origins
                                                                            : std::span<const NodeSnapshot>();
}

std::vector<StepId> getStepAncestry(const Run& run, StepId step) {
  std::vector<StepId> stepChain;
  for (; step; step = run[step].predecessor) stepChain.push_back(step);
  std::ranges::reverse(stepChain);
  return stepChain;
}

std::shared_ptr<const StepProvenance> ProvenanceTracker::getStepProvenance(const Run& run, Sides<StepId> steps) {
  const std::pair key(run.getStepFingerprint(steps.before), run.getStepFingerprint(steps.after));
  if (const std::scoped_lock lock(mutex_); provenanceCache_.contains(key)) return provenanceCache_[key];
  const auto provenance = std::make_shared<const StepProvenance>(diffSteps({run, steps.before}, {run, steps.after}));
  const std::scoped_lock lock(mutex_);
  return provenanceCache_[key] = provenance;
}

std::vector<ProvenanceTracker::StepTransition> ProvenanceTracker::computeTransitions(
    const Run& run, const std::vector<StepId>& stepChain, const std::stop_token& stop) {
  std::vector<std::optional<Fingerprint>> fingerprints(stepChain.size());
  const auto readFingerprint = [&](size_t i) {
    try {
      fingerprints[i] = run.getStepFingerprint(stepChain[i]);
    } catch (const FileChangedError&) {
      throw;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): an unreadable file is skipped
    }
  };
  forEachInParallel(stepChain.size(), readFingerprint, stop);
  std::vector<StepId> distinctSteps;
  for (std::optional<Fingerprint> last; const size_t i : std::views::iota(size_t{0}, stepChain.size())) {
    if (fingerprints[i] && std::exchange(last, fingerprints[i]) != fingerprints[i])
      distinctSteps.push_back(stepChain[i]);
  }
  // Skips truncated files, whose missing nodes would appear to be removed.
  const auto checkCompleteness = [&](size_t i) {
    if (const std::scoped_lock lock(mutex_); completeFiles_.contains(run.getStepFingerprint(distinctSteps[i]))) return;
    const GraphPtr graph = run.tryLoadGraph(distinctSteps[i]);
    const std::scoped_lock lock(mutex_);
    if (graph && !graph->isTruncated()) completeFiles_.insert(run.getStepFingerprint(distinctSteps[i]));
    if (!graph || graph->isTruncated()) distinctSteps[i] = {};
  };
  forEachInParallel(distinctSteps.size(), checkCompleteness, stop);
  std::erase(distinctSteps, StepId());
  std::vector<StepTransition> transitions(distinctSteps.empty() ? 0 : distinctSteps.size() - 1);
  const auto computeTransition = [&](size_t i) {
    transitions[i] = {{distinctSteps[i], distinctSteps[i + 1]},
                      getStepProvenance(run, {distinctSteps[i], distinctSteps[i + 1]})};
  };
  forEachInParallel(transitions.size(), computeTransition, stop);
  return transitions;
}

void ProvenanceTracker::traceBackward(const StepRef& stepRef, NodeId node, NodeHistory& history,
                                      const std::stop_token& stop) {
  const std::vector<StepId> stepChain = getStepAncestry(stepRef.run, stepRef.step);
  const std::vector<StepTransition> transitions = computeTransitions(stepRef.run, stepChain, stop);
  SourceSearch sourceSearch(stepRef, node);
  std::set trackedNodes{node};
  for (const auto& [steps, provenance] : transitions | std::views::reverse) {
    std::set<NodeId> earlierNodes;
    for (const NodeId id : trackedNodes | std::views::take(kMaxTrackedNodeCount) | std::views::reverse) {
      const NodeId mappedNode = provenance->mappedNodes.after[id];
      if (mappedNode) earlierNodes.insert(mappedNode);
      if (mappedNode && !provenance->isChanged[id]) continue;
      HistoryEvent& event = history.pastEvents.emplace_back(
          HistoryEvent{mappedNode ? HistoryEvent::Kind::Changed : HistoryEvent::Kind::Created, steps.after,
                       makeNodeSnapshot(stepRef.run, steps.after, id)});
      const auto origins = provenance->origins.find(id);
      for (const NodeId origin : origins == provenance->origins.end() ? std::vector<NodeId>() : origins->second) {
        event.origins.push_back(makeNodeSnapshot(stepRef.run, steps.before, origin));
        earlierNodes.insert(origin);
      }
    }
    trackedNodes = std::move(earlierNodes);
    if (!trackedNodes.empty()) sourceSearch.addCandidate(steps.before, *trackedNodes.begin());
  }
  // Without a transition, the chain may still start with corrupt files, in which `node` is not a valid id.
  const GraphPtr graph = stepRef.run.loadGraph(stepRef.step);
  const auto hasSameGraph = [&](StepId step) {
    return step == stepRef.step || stepRef.run.tryLoadGraph(step) == graph;
  };
  const StepId firstStep =
      transitions.empty() ? *std::ranges::find_if(stepChain, hasSameGraph) : transitions.front().steps.before;
  for (const NodeId id : trackedNodes | std::views::take(kMaxTrackedNodeCount) | std::views::reverse)
    history.pastEvents.push_back(
        {HistoryEvent::Kind::Present, firstStep, makeNodeSnapshot(stepRef.run, firstStep, id)});
  std::ranges::reverse(history.pastEvents);
  std::tie(history.source, history.sourceStep) = std::move(sourceSearch).takeBestSource();
}

void ProvenanceTracker::traceForward(const StepRef& stepRef, NodeId node, NodeHistory& history,
                                     const std::stop_token& stop) {
  std::set trackedNodes{node};
  for (const auto& [steps, provenance] : computeTransitions(stepRef.run, findStepDescendants(stepRef, node), stop)) {
    std::map<NodeId, std::vector<NodeId>> derivedNodes;
    for (const auto& [createdNode, origins] : provenance->origins) {
      if (std::ranges::any_of(origins, [&](NodeId origin) { return trackedNodes.contains(origin); }))
        derivedNodes[createdNode] = origins;
    }
    std::set<NodeId> laterNodes;
    for (const NodeId id : trackedNodes) {
      const NodeId mappedNode = provenance->mappedNodes.before[id];
      if (mappedNode) laterNodes.insert(mappedNode);
      if (mappedNode && provenance->isChanged[mappedNode])
        history.laterEvents.push_back(
            {HistoryEvent::Kind::Changed, steps.after, makeNodeSnapshot(stepRef.run, steps.after, mappedNode)});
      if (!mappedNode && std::ranges::none_of(derivedNodes, [id](const auto& derivedNode) {
            return std::ranges::contains(derivedNode.second, id);
          }))
        history.laterEvents.push_back(
            {HistoryEvent::Kind::Removed, steps.after, makeNodeSnapshot(stepRef.run, steps.before, id)});
    }
    for (const auto& [createdNode, origins] : derivedNodes | std::views::take(kMaxTrackedNodeCount)) {
      HistoryEvent& event = history.laterEvents.emplace_back(HistoryEvent{
          HistoryEvent::Kind::Created, steps.after, makeNodeSnapshot(stepRef.run, steps.after, createdNode)});
      for (const NodeId origin : origins) event.origins.push_back(makeNodeSnapshot(stepRef.run, steps.before, origin));
      if (laterNodes.size() < kMaxTrackedNodeCount) laterNodes.insert(createdNode);
    }
    trackedNodes = std::move(laterNodes);
  }
}

NodeHistory ProvenanceTracker::computeHistory(const StepRef& stepRef, NodeId node, const std::stop_token& stop) {
  const GraphPtr graph = stepRef.run.loadGraph(stepRef.step);
  NodeHistory history{.source = (*graph)[node].source,
                      .sourceStep = stepRef.step,
                      .forwardNode = inferNodeScopes(*graph)[node].forwardNode};
  if (graph->isTruncated() || (*graph)[node].isConstant()) return history;
  traceBackward(stepRef, node, history, stop);
  traceForward(stepRef, node, history, stop);
  return history;
}

}  // namespace passlens
