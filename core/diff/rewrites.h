// Splits the structure changes of a diff into rewrites. A rewrite is the effect of one application of a pass's rule.
#pragma once

#include <span>
#include <vector>

#include "core/diff/diff.h"
#include "core/diff/fusion.h"

namespace passlens {

struct Rewrite {
  /// In the diff's entry order. A rewired node may belong to several rewrites, as a user of each.
  std::vector<EntryId> entries;
};

/// Returns the rewrites of `diff`. Connected added and removed calls form one rewrite, together with the users that
/// were rewired to them. A FusionOp and its members form one rewrite regardless of their neighbors. A node that is only
/// rewired is a rewrite by itself.
std::vector<Rewrite> findRewrites(const Diff& diff, std::span<const Fusion> fusions);

}  // namespace passlens
