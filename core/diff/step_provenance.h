// Maps each node after a step to its mapped node before the step, or to the nodes that it was derived from.
#pragma once

#include <absl/container/flat_hash_map.h>

#include "core/diff/diff.h"

namespace passlens {

/// Stores only node ids, so that one instance per step of a run needs little memory.
struct StepProvenance {
  explicit StepProvenance(const Diff& diff);

  Sides<IndexedVector<NodeId, NodeId>> mappedNodes;
  IndexedVector<NodeId, bool>
      isChanged;  ///< Indexed by after-side id. True if the attributes, types, constants or operand count changed.
  /// The before-side origins of each added kernel. A kernel that was inserted without replacing another has no entry.
  absl::flat_hash_map<NodeId, std::vector<NodeId>> origins;
};

}  // namespace passlens
