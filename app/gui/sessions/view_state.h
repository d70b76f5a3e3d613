// The state of the view of a step, and the function that builds its scene.
#pragma once

#include <optional>

#include "app/analysis/focus_target.h"
#include "app/analysis/passes/replay.h"
#include "app/render/overview.h"
#include "app/render/scene.h"

namespace passlens {

struct ViewSettings {
  bool showsEntireGraph = false;
  bool isSideBySide = false;
  bool showsAllNodes = false;
  LayoutEngine engine = LayoutEngine::Layered;

  // These apply to the view of the entire graph.
  std::optional<TrainingPhase> phase;
  bool collapsesGroups = true;
  bool stubsLongEdges = true;

  bool operator==(const ViewSettings&) const = default;
};

/// Context that the user requested in addition to the default context of a focus target.
struct ContextExpansion {
  int hopCount = 0;
  std::vector<EntryId> expandedEntries;
};

struct ViewState {
  ComparedStep step;  ///< The entire step, or a single match of its pass.
  ReplayPtr replay;   ///< Null unless the step's pass is built in.
  bool isSingleMatch = false;
  std::optional<size_t> matchIndex;    ///< The single match, or the match that produced the focused rewrite.
  std::vector<BoundEntries> bindings;  ///< The pattern bindings of that match.
  FocusTarget focusTarget;
  ViewSettings settings;
  ContextExpansion contextExpansion;
  GroupExpansionMap groupStates;
  std::vector<EntryId> alwaysVisibleEntries;  ///< Never collapsed or filtered by phase.

  GroupTreePtr groupTree;  ///< Null until the entire graph has been rendered.
  ScenePtr scene;
  OverviewPtr overview;
  bool showsOnlyResult = false;
  std::vector<EntryId> framedEntries;   ///< The entries to scroll to; if empty, the start of the scene.
  EntryId selection;                    ///< The selection at the time of rendering.
  bool keepsSelectionPosition = false;  ///< Keep the selected node at its position on the screen.

  /// Focuses on `target` and selects `selected`, or the primary entry of `target` if `selected` is invalid.
  void setFocusTarget(FocusTarget target, EntryId selected = {});
};

/// Returns `viewState` with its scene and framed entries set. Reuses a scene of the entire graph if it contains every
/// entry that the focus target needs.
ViewState renderViewState(ViewState viewState, const std::stop_token& stopToken);

}  // namespace passlens
