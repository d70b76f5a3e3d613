// Builds small typed networks and lowers them, for tests.
#pragma once

#include "app/analysis/passes/lowering.h"
#include "tests/support/files.h"

namespace passlens::test {

/// Returns a text IR file. Each of `inputs` has the form `x f32 2,3`, or `w ref f32 2,3` for a weight. Each of `lines`
/// has the form `%0 = Add(%x, %w) : f32 2,3`, with `;` between the types of a tuple, and may end in ` # full/name`.
std::string makeNetworkText(const std::vector<std::string>& inputs, const std::vector<std::string>& lines);

/// Writes a network to a temporary file and lowers it.
struct LoweredNetwork {
  LoweredNetwork(const std::vector<std::string>& inputs, const std::vector<std::string>& lines,
                 const PipelineOptions& options = {});

  [[nodiscard]] const Graph& getFinalGraph() const { return *branch.runs.back()->getOutputGraph(); }
  /// Returns the first run of the pass `name`, which must have run.
  [[nodiscard]] const PassRun& getPassRun(std::string_view name) const;
  /// Returns the operators of the final graph's kernels, in order.
  [[nodiscard]] std::vector<std::string> getKernelOperators() const;
  /// Returns the maximum difference of any output or weight from that of the unlowered network, as a fraction of the
  /// reference tensor's maximum absolute value. Returns infinity if either network computes a NaN or an infinity.
  [[nodiscard]] double computeMaxRelativeError() const;

  TestDirectory directory;
  StepRef origin;
  WhatIfBranch branch;
};

}  // namespace passlens::test
