// Runs a query on one step or on all steps of a run.
#pragma once

#include <stop_token>

#include "core/diff/diff.h"
#include "core/query/query.h"
#include "core/timeline/run.h"

namespace passlens {

/// Returns the calls of the after graph of `diff` that match `query`.
std::vector<NodeId> findMatchingCalls(const Diff& diff, const Query& query);

/// Returns the number of nodes that match `query` in each step. An unreadable file counts as 0.
IndexedVector<StepId, size_t> countQueryMatches(const Run& run, const Query& query, const std::stop_token& stop = {});

/// Returns the elements of `counts` for the predecessor of `step` (0 if it has none) and for `step`.
Sides<size_t> getMatchCountChange(const Run& run, const IndexedVector<StepId, size_t>& counts, StepId step);

}  // namespace passlens
