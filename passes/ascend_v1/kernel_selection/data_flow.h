// The two data-flow analyses that kernel selection depends on: feature maps and execution order.
#pragma once

#include "core/rewrite/rewriter.h"

namespace passlens {

/// Returns whether each node is a feature map: a value computed from the graph's inputs, not only from weights and
/// constants.
IndexedVector<NodeId, bool> computeFeatureMapFlags(const Rewriter& graph);

/// Returns the calls in the order in which the device would run them. The order matters because the first or last use
/// of a weight determines its format.
std::vector<NodeId> computeExecutionOrder(const Rewriter& graph);

}  // namespace passlens
