// Verifies the invariants of a graph. Runs after each pass.
#pragma once

#include <vector>

#include "core/ir/graph.h"

namespace passlens {

/// Returns the verifier errors of `graph`: unconnected or cyclic operands, tuple indices out of range, calls that do
/// not match their callees, and kernel signatures that do not match their calls.
std::vector<Message> verifyGraph(const Graph& graph);

}  // namespace passlens
