// Extracts the visible part of a step as a standalone, runnable graph.
#pragma once

#include "app/analysis/compared_step.h"

namespace passlens {

/// Extracts the kernels among `entries` that exist in the after graph of `step` and are in the same subgraph as the
/// first such kernel. Throws an `Error` if there are none.
Graph extractExcerpt(const ComparedStep& step, std::span<const EntryId> entries);

}  // namespace passlens
