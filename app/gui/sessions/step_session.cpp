#include "app/gui/sessions/step_session.h"

#include <algorithm>

namespace passlens {

namespace {

EntryId findEntryByNodeId(const Diff& diff, const std::string& id) {
  const auto& nodes = diff.getGraph(Side::After).getNodes();
  const auto found = std::ranges::find(nodes, id, &Node::id);
  return found == nodes.end() ? EntryId()
                              : diff.findEntry(Side::After, NodeId(static_cast<size_t>(found - nodes.begin())));
}

/// Returns true if `a` and `b`, which are steps of two snapshots of one run, have the same graph and the same baseline.
bool haveSameFiles(StepRef a, StepRef b) {
  for (; a.step && b.step; a.step = a.getStepInfo().predecessor, b.step = b.getStepInfo().predecessor) {
    if (a.getStepInfo().file != b.getStepInfo().file || a.getStepInfo().stamp != b.getStepInfo().stamp) return false;
  }
  return !a.step && !b.step;
}

/// Moves `target` to the step of the same file in `run`, or to the first step if that file is gone. Returns false
/// and drops the node ids of `target` if its graphs may differ there.
bool rebaseTarget(NavigationTarget& target, const Run& run) {
  const auto rebaseStepRef = [&](StepRef& stepRef) {
    const StepRef rebased{run, run.findStepByFile(stepRef.getStepInfo().file)};
    const bool isSame = haveSameFiles(stepRef, rebased);
    stepRef = {run, rebased.step ? rebased.step : StepId(0)};
    return isSame;
  };
  const bool isAgainstOwnRun = target.baseline && target.baseline->run.isSameSnapshot(target.stepRef.run);
  bool isSame = rebaseStepRef(target.stepRef);
  if (isAgainstOwnRun) isSame &= rebaseStepRef(*target.baseline);
  if (!isSame) target = {target.stepRef, target.baseline};
  return isSame;
}

}  // namespace

StepSession::StepSession(JobRegistry& jobs) : renderJob_(jobs, JobPriority::Rendering), prefetchJob_(jobs) {
  // Do not show the previous step's view state for a step that was never rendered.
  connect(&renderJob_, &Job::aborted, this, [this] {
    if (std::exchange(isStepPending_, false)) clearViewState();
  });
  // The render job loads a step that failed to prefetch, and reports the error, once the user navigates to it.
  prefetchJob_.setErrorHandler([](const Diagnostic& /*diagnostic*/) {});
}

void StepSession::clear() {
  prefetchJob_.cancel();
  prefetchedSteps_.clear();
  renderJob_.cancel();
  requestedTarget_.reset();
  latestRun_.reset();
  groupStates_.clear();
  clearViewState();
}

void StepSession::clearViewState() {
  viewState_.reset();
  entireStep_.reset();
  selection_ = {};
  Q_EMIT viewStateChanged(true);
  Q_EMIT selectionChanged();
}

std::optional<NavigationTarget> StepSession::getCurrentTarget() const {
  if (!isStepLoaded() || viewState_->isSingleMatch) return {};
  return NavigationTarget{requestedTarget_->stepRef, requestedTarget_->baseline,
                          selection_ ? viewState_->step.getDiff()[selection_].node : Sides<NodeId>(),
                          viewState_->focusTarget};
}

ProjectPosition StepSession::getPosition() const {
  if (!requestedTarget_) return {};
  const std::optional<NavigationTarget> currentTarget = getCurrentTarget();
  const bool hasNode = trackedNode_ && currentTarget && currentTarget->node.after;
  return {requestedTarget_->stepRef.getStepInfo().file, hasNode ? (*getGraph())[currentTarget->node.after].id : ""};
}

void StepSession::rebindToRun(const Run& run) {
  prefetchJob_.cancel();
  prefetchedSteps_.clear();
  latestRun_ = run;
  if (!requestedTarget_) return;
  const bool isIdle = isStepLoaded() && !renderJob_.isRunning();
  NavigationTarget target = isIdle ? getCurrentTarget().value_or(*requestedTarget_) : *requestedTarget_;
  if (!rebaseTarget(target, run) || !isIdle || target.baseline || run.findInMemoryStep(target.stepRef.step)) {
    navigateTo(std::move(target));
    return;
  }
  // The scene is still valid, so the view stays where the user has panned it.
  for (ComparedStep* step : {&viewState_->step, &*entireStep_}) {
    for (const Side side : kSides)
      step->stepRefs[side] = {run, run.findStepByFile(step->stepRefs[side].getStepInfo().file)};
  }
  requestedTarget_ = std::move(target);
  Q_EMIT stepRequested(requestedTarget_->stepRef.step);
  Q_EMIT selectionChanged();
}

StepSession::LoadedStep StepSession::loadStep(const NavigationTarget& target, const ViewCacheKey& cacheKey,
                                              const std::stop_token& stopToken) {
  const auto& [trackedNode, settings, groupStates] = cacheKey;
  ViewState viewState{
      .step = target.baseline ? compareSteps(*target.baseline, target.stepRef) : compareWithBaseline(target.stepRef),
      .settings = settings,
      .groupStates = groupStates};
  viewState.replay = target.baseline ? nullptr : replayStep(viewState.step);
  const Comparison& comparison = *viewState.step.comparison;
  const Side side = target.node.after ? Side::After : Side::Before;
  EntryId trackedEntry = comparison.diff.findEntry(side, target.node[side]);
  if (!target.nodeIdInFile.empty()) trackedEntry = findEntryByNodeId(comparison.diff, target.nodeIdInFile);
  if (target.focusTarget || trackedEntry) {
    viewState.setFocusTarget(target.focusTarget ? *target.focusTarget : selectFocusForEntry(comparison, trackedEntry),
                             trackedEntry);
  } else {
    trackedEntry = trackedNode ? findTrackedNode(*trackedNode, comparison.diff) : EntryId();
    viewState.setFocusTarget(selectInitialFocus(comparison, trackedEntry), trackedEntry);
    viewState.keepsSelectionPosition = trackedEntry && (settings.showsEntireGraph || comparison.patterns.empty());
  }
  return {renderViewState(std::move(viewState), stopToken), trackedEntry};
}

void StepSession::navigateTo(NavigationTarget target) {
  if (latestRun_ && !target.stepRef.run.isSameSnapshot(*latestRun_)) rebaseTarget(target, *latestRun_);
  requestedTarget_ = target;
  isStepPending_ = true;
  prefetchJob_.cancel();
  const bool isDefaultTarget =
      !target.baseline && !target.focusTarget && target.node == Sides<NodeId>() && target.nodeIdInFile.empty();
  std::optional<LoadedStep> prefetched;
  if (const auto found = prefetchedSteps_.find(target.stepRef.step);
      isDefaultTarget && found != prefetchedSteps_.end() && found->second.first == makeCacheKey())
    prefetched = found->second.second;
  // Capture the stale prefetched steps, so that they are freed on the job's thread.
  const auto loadTarget = [target, cacheKey = makeCacheKey(), prefetched,
                           stalePrefetchedSteps = std::exchange(prefetchedSteps_, {})](const Job::Context& context) {
    return prefetched ? *prefetched : loadStep(target, cacheKey, context.getStopToken());
  };
  renderJob_.start(makeMessage("Rendering"), loadTarget, [this](LoadedStep result) {
    viewState_ = result.first;
    entireStep_ = result.first.step;
    trackEntry(result.second);
    applyViewState(std::move(result.first), true);
  });
  Q_EMIT stepRequested(target.stepRef.step);
}

void StepSession::prefetchSteps(const Run& run, std::vector<StepId> steps) {
  const auto loadSteps = [this, run, steps = std::move(steps), cacheKey = makeCacheKey()](const Job::Context& context) {
    for (const StepId step : steps) {
      context.postToUiThread(
          [this, step, cacheKey, loadedStep = loadStep({.stepRef = {run, step}}, cacheKey, context.getStopToken())] {
            prefetchedSteps_.insert_or_assign(step, std::pair(cacheKey, loadedStep));
          });
    }
    return std::monostate();
  };
  prefetchJob_.start({}, loadSteps, [](std::monostate /*result*/) {});
}

void StepSession::setSettings(const ViewSettings& settings) {
  if (std::exchange(settings_, settings) == settings || !requestedTarget_) return;
  if (!isStepLoaded()) {
    navigateTo(*requestedTarget_);
    return;
  }
  ViewState requested = copyViewState();
  requested.keepsSelectionPosition = trackedNode_ && settings.showsEntireGraph && !settings.phase;
  if (settings.phase) {
    requested.setFocusTarget(AllChanges());
  } else if (trackedNode_) {
    // A phase filter clears the selection but keeps the tracked node.
    requested.selection = findTrackedNode(*trackedNode_, requested.step.getDiff());
    if (requested.selection) requested.alwaysVisibleEntries.push_back(requested.selection);
  }
  startRenderJob(std::move(requested));
}

void StepSession::showFocusTarget(FocusTarget focusTarget) {
  if (!isStepLoaded()) return;
  ViewState requested = copyViewState();
  requested.setFocusTarget(std::move(focusTarget));
  trackEntry(std::holds_alternative<NodeSelection>(requested.focusTarget) ? requested.selection : EntryId());
  if (viewState_->settings == settings_) requested.scene = viewState_->scene;
  startRenderJob(std::move(requested));
}

void StepSession::showNodes(std::span<const NodeId> nodes) {
  if (!isStepLoaded()) return;
  NodeSelection focusTarget;
  for (const NodeId node : nodes) {
    if (const EntryId entry = viewState_->step.getDiff().findEntry(Side::After, node))
      focusTarget.entries.push_back(entry);
  }
  if (!focusTarget.entries.empty()) showFocusTarget(std::move(focusTarget));
}

void StepSession::showMatch(std::optional<size_t> matchIndex) {
  if (!isStepLoaded() || !viewState_->replay || !entireStep_) return;
  trackEntry({});
  requestedMatchIndex_ = matchIndex;
  const auto renderMatch = [entireStep = *entireStep_, replay = viewState_->replay, matchIndex,
                            settings = settings_](const Job::Context& context) {
    ViewState viewState{.step = entireStep,
                        .replay = replay,
                        .focusTarget = selectInitialFocus(*entireStep.comparison, {}),
                        .settings = settings};
    if (matchIndex) {
      auto [step, bindings] = makeMatchStep(entireStep, *replay->run, *matchIndex);
      BoundNodes bound;
      for (const BoundEntries& binding : bindings)
        std::ranges::copy(binding.entries, std::back_inserter(bound.entries));
      viewState = {std::move(step), replay, true, matchIndex, std::move(bindings), std::move(bound), settings};
    }
    viewState.setFocusTarget(viewState.focusTarget);
    return renderViewState(std::move(viewState), context.getStopToken());
  };
  renderJob_.start(makeMessage("Rendering"), renderMatch,
                   [this](ViewState viewState) { applyViewState(std::move(viewState), true); });
}

void StepSession::moveByMatch(int direction) {
  if (!isStepLoaded() || !viewState_->replay || viewState_->replay->run->rewriteResult.appliedMatches.empty()) return;
  const size_t lastIndex = viewState_->replay->run->rewriteResult.appliedMatches.size() - 1;
  if (!requestedMatchIndex_) {
    showMatch(direction > 0 ? 0 : lastIndex);
  } else if (*requestedMatchIndex_ != (direction > 0 ? lastIndex : 0)) {
    showMatch(direction > 0 ? *requestedMatchIndex_ + 1 : *requestedMatchIndex_ - 1);
  }
}

void StepSession::moveByRewrite(int direction) {
  if (!isStepLoaded() || viewState_->step.comparison->patterns.empty()) return;
  if (viewState_->isSingleMatch) {
    moveByMatch(direction);
  } else {
    showFocusTarget(getAdjacentRewrite(*viewState_->step.comparison, requestedFocusTarget_, direction));
  }
}

void StepSession::moveByPattern(int direction) {
  if (!isStepLoaded() || viewState_->step.comparison->patterns.empty()) return;
  showFocusTarget(getAdjacentPattern(*viewState_->step.comparison, requestedFocusTarget_, direction));
}

void StepSession::expandContext(int hopCount) {
  if (!isStepLoaded() || settings_.showsEntireGraph) return;
  ViewState requested = copyViewState();
  requested.contextExpansion.hopCount = std::max(-1, requested.contextExpansion.hopCount + hopCount);
  if (hopCount < 0) requested.contextExpansion.expandedEntries.clear();
  startRenderJob(std::move(requested));
}

void StepSession::expandEntry(EntryId entry) {
  if (!isStepLoaded() || !viewState_->scene->nodeByEntry[entry]) return;
  ViewState requested = copyViewState();
  if (const NodeGroupId group = viewState_->scene->nodes[viewState_->scene->nodeByEntry[entry]].group) {
    groupStates_[(*requested.groupTree)[group].key] = true;
  } else if (settings_.showsEntireGraph) {
    return;
  } else {
    trackEntry(entry);
    requested.contextExpansion.expandedEntries.push_back(entry);
  }
  renderAnchoredAt(entry, std::move(requested));
}

void StepSession::collapseEnclosingGroup(EntryId entry) {
  if (!isStepLoaded() || !viewState_->groupTree || !viewState_->scene->nodeByEntry[entry]) return;
  const GroupTree& groupTree = *viewState_->groupTree;
  const NodeGroupId collapsedGroup = viewState_->scene->nodes[viewState_->scene->nodeByEntry[entry]].group;
  const NodeGroupId group = collapsedGroup ? groupTree[collapsedGroup].parent : groupTree.getInnermostGroup(entry);
  if (!group || !groupTree[group].parent) return;
  for (NodeGroupId ancestor = group; ancestor; ancestor = groupTree[ancestor].parent)
    groupStates_[groupTree[ancestor].key] = ancestor != group;
  trackEntry({});
  ViewState requested = copyViewState();
  requested.alwaysVisibleEntries.clear();
  renderAnchoredAt(entry, std::move(requested));
}

void StepSession::resetGroupStates() {
  if (!isStepLoaded()) return;
  groupStates_.clear();
  trackEntry({});
  ViewState requested = copyViewState();
  requested.setFocusTarget(AllChanges());
  startRenderJob(std::move(requested));
}

void StepSession::selectEntry(EntryId entry) {
  if (!isStepLoaded()) return;
  trackEntry(entry);
  selection_ = entry;
  Q_EMIT selectionChanged();
}

void StepSession::navigateToEntry(EntryId entry) {
  if (!isStepLoaded()) return;
  if (viewState_->scene->hasOwnItem(entry)) {
    Q_EMIT revealRequested(entry);
    selectEntry(entry);
  } else {
    showFocusTarget(NodeSelection{{entry}});
  }
}

void StepSession::trackEntry(EntryId entry) {
  trackedNode_.reset();
  if (!entry) return;
  const Diff& diff = viewState_->step.getDiff();
  trackedNode_ =
      TrackedNode{diff.getGraphPtr(diff[entry].getLatestSide()), diff[entry].node[diff[entry].getLatestSide()]};
}

/// Returns a copy of the current view state without its scene, to be modified and rendered again.
ViewState StepSession::copyViewState() const {
  ViewState copy = *viewState_;
  copy.scene = nullptr;
  copy.framedEntries.clear();
  copy.selection = selection_;
  copy.keepsSelectionPosition = false;
  return copy;
}

/// Renders `requested` with `entry` selected and kept at its position on the screen.
void StepSession::renderAnchoredAt(EntryId entry, ViewState requested) {
  requested.selection = entry;
  requested.keepsSelectionPosition = true;
  startRenderJob(std::move(requested));
}

void StepSession::startRenderJob(ViewState requested) {
  requested.settings = settings_;
  requested.groupStates = groupStates_;
  requestedFocusTarget_ = requested.focusTarget;
  renderJob_.start(
      makeMessage("Rendering"),
      [requested = std::move(requested)](const Job::Context& context) {
        return renderViewState(requested, context.getStopToken());
      },
      [this](ViewState viewState) { applyViewState(std::move(viewState), false); });
}

void StepSession::applyViewState(ViewState viewState, bool isNewStep) {
  isStepPending_ = false;
  selection_ = viewState.selection;
  requestedFocusTarget_ = viewState.focusTarget;
  requestedMatchIndex_ = viewState.isSingleMatch ? viewState.matchIndex : std::nullopt;
  viewState_ = std::move(viewState);
  Q_EMIT viewStateChanged(isNewStep);
  Q_EMIT selectionChanged();
}

}  // namespace passlens
