// The current step of a window: its view state, focus target and selection. Panels request changes here and update on
// its signals, so they do not depend on each other.
#pragma once

#include "app/gui/sessions/job.h"
#include "app/gui/sessions/view_state.h"
#include "app/project/project.h"

namespace passlens {

/// A step, and the node or focus target to show in it.
struct NavigationTarget {
  StepRef stepRef;
  std::optional<StepRef> baseline;  ///< If unset, the step is compared with its default baseline.
  Sides<NodeId> node;               ///< The node to select, on either side. If invalid, the user's selection is kept.
  std::optional<FocusTarget> focusTarget;
  std::string nodeIdInFile;  ///< A node id from the step's file; overrides `node`.
};

class StepSession : public QObject {
  Q_OBJECT

 public:
  explicit StepSession(JobRegistry& jobs);

  /// Returns null while no step is shown.
  [[nodiscard]] const ViewState* getViewState() const { return viewState_ ? &*viewState_ : nullptr; }
  /// Returns the most recently requested step, which may not have been rendered yet.
  [[nodiscard]] StepId getStep() const { return requestedTarget_ ? requestedTarget_->stepRef.step : StepId(); }
  /// Returns the graph after the step, or null while no step is shown.
  [[nodiscard]] GraphPtr getGraph() const {
    return viewState_ ? viewState_->step.getDiff().getGraphPtr(Side::After) : nullptr;
  }
  /// Returns the target that restores the current view, or `std::nullopt` for a single match or while a step is
  /// loading.
  [[nodiscard]] std::optional<NavigationTarget> getCurrentTarget() const;
  /// Returns the most recently requested step and its selected node, in the form that a project stores.
  [[nodiscard]] ProjectPosition getPosition() const;
  [[nodiscard]] EntryId getSelection() const { return selection_; }
  [[nodiscard]] const ViewSettings& getSettings() const { return settings_; }
  Job& getRenderJob() { return renderJob_; }

  void clear();
  /// Replaces the open run with `run`, a later snapshot of it, and stays on the same file. Redraws if that has changed.
  void rebindToRun(const Run& run);
  /// Shows `target`, which may belong to an earlier snapshot of the open run.
  void navigateTo(NavigationTarget target);
  void showStep(const StepRef& stepRef, const std::optional<StepRef>& baseline = {}) {
    navigateTo({stepRef, baseline});
  }
  /// Renders `steps` in the background, because they are likely to be shown next.
  void prefetchSteps(const Run& run, std::vector<StepId> steps);
  void setSettings(const ViewSettings& settings);

  // The following functions do nothing while no step is shown or a step is loading.
  void showFocusTarget(FocusTarget focusTarget);
  /// Focuses on `nodes`, which belong to the graph after the step.
  void showNodes(std::span<const NodeId> nodes);
  /// Shows the graph immediately before and after the match `matchIndex` of the step's pass, or the entire step if it
  /// is unset.
  void showMatch(std::optional<size_t> matchIndex);
  void moveByMatch(int direction);
  /// Moves to the adjacent rewrite in `direction`, or to the adjacent match while a single match is shown.
  void moveByRewrite(int direction);
  void moveByPattern(int direction);
  void expandContext(int hopCount);
  /// Expands the collapsed group that contains `entry`; if there is none, shows all neighbors of `entry`.
  void expandEntry(EntryId entry);
  void collapseEnclosingGroup(EntryId entry);
  void resetGroupStates();
  /// Selects `entry` and tracks its node across steps. An invalid `entry` clears the selection.
  void selectEntry(EntryId entry);
  /// Selects `entry`, and renders its neighborhood if the scene has no item for it.
  void navigateToEntry(EntryId entry);

 Q_SIGNALS:
  void stepRequested(passlens::StepId step);
  /// `isNewStep` is true if the entry ids of the previous view state are no longer valid.
  void viewStateChanged(bool isNewStep);
  void selectionChanged();
  void revealRequested(passlens::EntryId entry);

 private:
  /// The initial view state of a step, and the entry of the tracked node in it.
  using LoadedStep = std::pair<ViewState, EntryId>;

  /// The inputs of `loadStep` other than the navigation target.
  struct ViewCacheKey {
    std::optional<TrackedNode> trackedNode;
    ViewSettings settings;
    GroupExpansionMap groupStates;

    bool operator==(const ViewCacheKey&) const = default;
  };

  static LoadedStep loadStep(const NavigationTarget& target, const ViewCacheKey& cacheKey,
                             const std::stop_token& stopToken);
  [[nodiscard]] ViewCacheKey makeCacheKey() const { return {trackedNode_, settings_, groupStates_}; }
  [[nodiscard]] bool isStepLoaded() const { return viewState_ && !isStepPending_; }
  void clearViewState();
  void trackEntry(EntryId entry);
  [[nodiscard]] ViewState copyViewState() const;
  void startRenderJob(ViewState requested);
  void renderAnchoredAt(EntryId entry, ViewState requested);
  void applyViewState(ViewState viewState, bool isNewStep);

  std::optional<Run> latestRun_;  ///< The last argument of `rebindToRun`.
  std::optional<NavigationTarget> requestedTarget_;
  std::optional<ViewState> viewState_;
  std::optional<ComparedStep> entireStep_;
  std::optional<size_t> requestedMatchIndex_;
  FocusTarget requestedFocusTarget_;  ///< Ahead of `viewState_` while key presses outpace rendering.
  bool isStepPending_ = false;
  ViewSettings settings_;
  GroupExpansionMap groupStates_;
  EntryId selection_;
  std::optional<TrackedNode> trackedNode_;
  std::map<StepId, std::pair<ViewCacheKey, LoadedStep>> prefetchedSteps_;
  Job renderJob_;
  Job prefetchJob_;
};

}  // namespace passlens
