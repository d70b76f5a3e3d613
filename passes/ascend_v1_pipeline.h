// The order in which the Ascend backend of releases 1.3 to 1.5 runs the built-in passes.
#pragma once

#include "passes/framework/pipeline.h"

namespace passlens {

/// Returns the pipeline `ascend` of the release named in `optionValues`, or of release 1.3 if none is named. Throws an
/// `Error` for a release outside 1.3 to 1.5.
Pipeline makeAscendPipeline(const OptionMap& optionValues = {});

}  // namespace passlens
