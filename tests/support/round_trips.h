// Checks properties that must be true for every step of any real run.
#pragma once

#include "passes/framework/pass.h"
#include "tests/support/graphs.h"

namespace passlens::test {

/// Returns the files of `run` whose graph differs or has diagnostics after it is written as text IR and parsed again.
std::vector<std::string> findRoundTripFailures(const Run& run);

struct ReplayTotals {
  size_t appliedMatchCount = 0;
  std::vector<std::string> mismatches;
};

/// Replays every recorded step of `run` whose pass is modeled for releases other than the pipeline's 1.3 and 1.5.
ReplayTotals replayCorePasses(const Run& run);

}  // namespace passlens::test
