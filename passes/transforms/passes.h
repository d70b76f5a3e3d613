// The factories of the passes of every backend.
#pragma once

#include "passes/framework/pass.h"

namespace passlens {

Pass makeCsePass();

}  // namespace passlens
