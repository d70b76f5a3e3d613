// Matches nodes by position. This is the most common case: a pass changed no structure, so both files list the same
// calls in the same order.
#pragma once

#include <optional>

#include "core/diff/node_mapping.h"

namespace passlens {

/// Returns `initialMapping` extended by position, or `std::nullopt` unless every call is then mapped to one with the
/// same operator and operands.
std::optional<NodeMapping> matchByPosition(const NodeMapping& initialMapping);

}  // namespace passlens
