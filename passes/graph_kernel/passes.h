// The factories of the passes of the graph kernel optimizer.
#pragma once

#include "passes/framework/pass.h"

namespace passlens {

Pass makeFloatStatusAddNFusionPass();

}  // namespace passlens
