// Recovers buffer fusion from dumps, which show it in two stages: groups of nodes with the same `fusion_id`, then a
// FusionOp without a body.
#pragma once

#include <vector>

#include "core/diff/diff.h"

namespace passlens {

struct FusionGroup {
  int64_t id = 0;
  std::vector<NodeId> members;  ///< In file order.
};

/// Returns the fusion groups of `graph`, sorted by id. Ids restart in each kernel graph, so groups in different
/// subgraphs may have the same id.
std::vector<FusionGroup> collectFusionGroups(const Graph& graph);

struct Fusion {
  EntryId fused;                 ///< An added FusionOp.
  std::vector<EntryId> members;  ///< The removed kernels that it replaced, producers first.
};

/// Returns the members of each FusionOp that `diff` adds. Members are found from the operators in the FusionOp's name
/// and from its operands, so the before graph needs no fusion ids. Omits a FusionOp if any of its members is not found.
std::vector<Fusion> recoverFusions(const Diff& diff);

}  // namespace passlens
