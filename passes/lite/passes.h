// The factories of the passes of MindSpore Lite's converter.
#pragma once

#include "passes/framework/pass.h"

namespace passlens {

Pass makeEliminateConcatSplitPass();
Pass makeMultiConvSplitPass();

}  // namespace passlens
