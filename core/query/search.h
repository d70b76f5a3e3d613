// Finds nodes by query or by name.
#pragma once

#include <string_view>
#include <vector>

#include "core/diff/diff.h"
#include "core/query/query.h"

namespace passlens {

/// Returns the entries that match `query` among the nodes of the after graph and the removed nodes. Matches by operator
/// or name come first.
std::vector<EntryId> searchDiff(const Diff& diff, const Query& query);

/// Returns the node of `graph` whose id, full name or unique name suffix is `name`. Throws an `Error` unless exactly
/// one node matches.
NodeId getNodeByName(const Graph& graph, std::string_view name);

}  // namespace passlens
