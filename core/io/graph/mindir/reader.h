// Reads a MindIR export of release 1.1 or later, with its weights.
#pragma once

#include "core/ir/graph.h"

namespace passlens::mindir {

/// Returns true if `header`, the first bytes of a file, starts a MindIR model. Also true for an encrypted model, so
/// that `readGraph` can report the encryption.
bool matchesHeader(std::string_view header);

/// Parses the MindIR model in `bytes`. Throws an `Error` without a file name if it is encrypted, corrupt, big-endian or
/// contains no graph.
Graph readGraph(std::string_view bytes);

}  // namespace passlens::mindir
