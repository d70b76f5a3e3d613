// Groups rewrites with the same operators into patterns, such as "53 × BatchNorm → BNTrainingReduce +
// BNTrainingUpdate". Patterns show what any recorded pass matched, whether or not it is built in.
#pragma once

#include <span>
#include <vector>

#include "core/diff/rewrites.h"

namespace passlens {

struct DiffPattern {
  /// Declared in listing order.
  enum class Kind : uint8_t {
    FullRewrite,  ///< The entire step as one rewrite.
    Replacement,  ///< Nodes were added or removed.
    Grouping,     ///< Nodes were assigned a fusion id.
    Rewiring,     ///< A node has different operands, all of which existed before the step.
    Detail,       ///< One attribute or type changed. These changes are grouped by key, not by adjacency.
  };

  Kind kind = Kind::Replacement;
  Message summary;
  bool hasOnlyStructuralOps =
      false;  ///< True if no kernel is involved, so views must show the structural operators that they otherwise hide.
  std::vector<Rewrite> rewrites;
};

/// Returns the patterns of `diff` in order of significance: structure before attributes, kernels before structural
/// operators, frequent before rare.
std::vector<DiffPattern> findPatterns(const Diff& diff, std::span<const Fusion> fusions);

}  // namespace passlens
