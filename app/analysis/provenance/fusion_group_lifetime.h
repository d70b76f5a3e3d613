// Finds the steps that create and remove each fusion group.
#pragma once

#include <map>
#include <stop_token>

#include "app/analysis/compared_step.h"

namespace passlens {

struct FusionGroupLifetime {
  StepId creationStep;  ///< The earliest ancestor step that contains the fusion id.
  StepId removalStep;   ///< The first later step without the fusion id; invalid if the group is never removed.
  /// The FusionOp that replaced the group in `removalStep`. Empty if the group was removed without fusing.
  std::string fusedNodeName;
};

/// Returns the lifetime of each fusion group in `graph`, by fusion id. `graph` is the graph of `stepRef` or an
/// intermediate state of that step.
std::map<int64_t, FusionGroupLifetime> computeFusionGroupLifetimes(const StepRef& stepRef, const Graph& graph,
                                                                   const std::stop_token& stop = {});

}  // namespace passlens
