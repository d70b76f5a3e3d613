// Replaces edges that span many layers with a stub row in each endpoint that names the other endpoint.
#pragma once

#include "core/diagram/diagram.h"

namespace passlens {

/// Removes the long edges of `diagram` and adds their stubs. Keeps each node's edges to its nearest user and from its
/// deepest producer, so that the diagram stays connected.
void replaceLongEdgesWithStubs(Diagram& diagram);

}  // namespace passlens
