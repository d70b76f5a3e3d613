// Graphviz's `dot` as a layout engine, for small views and figures.
#pragma once

#include "core/layout/geometry.h"

namespace passlens {

/// `dot` cannot be canceled, and takes minutes on a training graph of 500 nodes.
inline constexpr size_t kMaxDotNodeCount = 400;

/// Lays out `graph` with `dot`. Throws an `Error` if it has more than `kMaxDotNodeCount` nodes.
Layout computeDotLayout(const LayoutGraph& graph);

}  // namespace passlens
