// The definition of a pass, and the function that runs it on a graph.
#pragma once

#include "core/rewrite/driver.h"
#include "core/timeline/run.h"
#include "passes/framework/pass_options.h"

namespace passlens {

struct Pass {
  std::string name;      ///< The name of MindSpore's class.
  std::string dumpName;  ///< The name used in dump file names.
  Message summary;
  std::vector<PassOptionSpec> optionSpecs;  ///< `PassRegistry::addPass` adds `release`.
  /// One release for each distinct behavior of the pass. A recorded step is replayed as each release in turn until one
  /// reproduces it. `PassRegistry::addPass` replaces an empty list with 1.3.
  std::vector<std::string> releases;
  bool needsDeviceFormats = false;
  Message intendedChange;  ///< How the pass intentionally changes results, beyond rounding. Empty for most passes.

  std::function<Rule(const PassOptions&)> ruleFactory;
  /// Set for a pass that needs more than one traversal with its rule. `ruleFactory` is then used only to display the
  /// pass and validate its options.
  std::function<void(RewriteDriver&, const PassOptions&)> runDriver;
  /// Infers option values from a recorded `result`, for a replay that the default values do not reproduce.
  std::function<OptionMap(const Graph& result)> inferOptions;
};

struct PassRun : InMemoryStep {
  const Pass* pass = nullptr;
  OptionMap optionValues;
  RewriteResult rewriteResult;

  [[nodiscard]] const GraphPtr& getInputGraph() const { return rewriteResult.journal.original; }
  [[nodiscard]] const GraphPtr& getOutputGraph() const override { return rewriteResult.result.graph; }
  [[nodiscard]] Diff computeDiff() const override {
    return diffSnapshots(makeSnapshot(rewriteResult.journal, 0), rewriteResult.result);
  }
  /// Returns the members of `appliedMatch` as nodes of the input graph. Nodes that an earlier match created are
  /// omitted.
  [[nodiscard]] std::vector<const Node*> collectMembers(const AppliedMatch& appliedMatch) const;
  /// Returns true if a bug of the replayed release made the result incorrect.
  [[nodiscard]] bool hasMiscompile() const;
  /// Returns the pass's rule for `optionValues`.
  [[nodiscard]] Rule buildRule() const { return pass->ruleFactory(PassOptions(pass->optionSpecs, optionValues)); }
};

using PassRunPtr = std::shared_ptr<const PassRun>;

/// Returns the explanation for a `run` that has no candidate results.
Message explainNoCandidates(const PassRun& run);

/// Returns true if any call in `graph` has a selected kernel.
bool hasDeviceFormats(const Graph& graph);

/// Throws an `Error` if `optionValues` contains an invalid value, or a key that none of `passes` declares. For an
/// unknown key, the error lists the valid keys.
void validatePassOptions(std::span<const Pass* const> passes, const OptionMap& optionValues);

/// Runs `pass` on `graph`, and returns the result. Ignores `optionValues` that the pass does not declare. Throws an
/// `Error` for an invalid value.
PassRunPtr runPass(const Pass& pass, const GraphPtr& graph, const OptionMap& optionValues = {},
                   NodeId queriedNode = {});

}  // namespace passlens
