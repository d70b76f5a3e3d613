// Recovers the node names that a dump omits from adjacent steps of the same run.
#pragma once

#include "app/analysis/compared_step.h"

namespace passlens {

/// If `stepRef` is a dump file opened on its own, returns it as a step of the run in its directory. Otherwise returns
/// `stepRef`.
StepRef openEnclosingRun(const StepRef& stepRef);

/// Returns the graph of `stepRef` with unchanged node ids. If it has no node names, like most dumps at stage
/// boundaries, copies them from the nearest step that does.
GraphPtr recoverNodeNames(const StepRef& stepRef);

}  // namespace passlens
