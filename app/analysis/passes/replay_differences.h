// Compares the output of a built-in pass with the graph that the real compiler dumped.
#pragma once

#include "passes/framework/pass.h"

namespace passlens {

/// Returns one message for each call that differs between the output of `run` and `dumpedGraph`. Ignores node names and
/// compiler annotations.
std::vector<Message> findDifferencesFromDump(const PassRun& run, const GraphPtr& dumpedGraph);

}  // namespace passlens
