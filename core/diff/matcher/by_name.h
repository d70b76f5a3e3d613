// Matches nodes by name, where names are reliable.
#pragma once

#include "core/diff/matcher/node_fingerprints.h"
#include "core/diff/node_mapping.h"

namespace passlens {

/// Maps the two entry graphs to each other, and those of their parameters that have a unique name.
void matchEntryGraphsByName(NodeMapping& mapping);

/// Maps calls by full name, unless the structure shows that names were reassigned to other nodes. Returns true if names
/// are stable between the two files, so that a new name implies a newly created node.
bool matchCallsByName(NodeMapping& mapping, const Sides<FingerprintTable>& fingerprints);

}  // namespace passlens
