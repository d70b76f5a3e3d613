// Infers node identity. Dumps have no stable ids: numbers shift with every edit, labels repeat, and full names are
// missing from some files and handed to other nodes in others.
#pragma once

#include "core/diff/node_mapping.h"

namespace passlens {

/// Full names are no evidence where different programs made them up.
enum class NamePolicy : uint8_t { Use, Ignore };

/// Pairs nodes in stages, from certain to likely. The cost is near linear, and the result is deterministic.
NodeMapping matchNodes(const Graph& before, const Graph& after, NamePolicy namePolicy = NamePolicy::Use);

}  // namespace passlens
