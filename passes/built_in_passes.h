// The passes that are compiled into PassLens.
#pragma once

#include "passes/framework/pass_registry.h"

namespace passlens {

/// Returns the registry of built-in passes, which lives until the program exits.
const PassRegistry& getBuiltInPassRegistry();

}  // namespace passlens
