// A diff together with the fusions, patterns and fusion groups derived from it.
#pragma once

#include <memory>

#include "core/diff/patterns.h"

namespace passlens {

struct Comparison {
  explicit Comparison(Diff graphDiff)
      : diff(std::move(graphDiff)),
        fusions(recoverFusions(diff)),
        patterns(findPatterns(diff, fusions)),
        fusionGroups{collectFusionGroups(diff.getGraph(Side::Before)),
                     collectFusionGroups(diff.getGraph(Side::After))} {}

  Diff diff;
  std::vector<Fusion> fusions;
  std::vector<DiffPattern> patterns;
  Sides<std::vector<FusionGroup>> fusionGroups;
};

using ComparisonPtr = std::shared_ptr<const Comparison>;

}  // namespace passlens
