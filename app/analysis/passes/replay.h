// Runs a built-in pass on a step of a run, and checks its output against the real compiler's dump.
#pragma once

#include "app/analysis/compared_step.h"
#include "passes/framework/pass.h"

namespace passlens {

/// Returns the graph of `stepRef` as the input of `pass`. Throws an `Error` if the file is truncated, or one that names
/// the step to use if the graph lacks the device formats that `pass` needs.
GraphPtr loadPassInput(const StepRef& stepRef, const Pass& pass);

/// Runs `pass` on the graph of `stepRef`. Throws an `Error` as `loadPassInput` and `runPass` do.
PassRunPtr runPassOnStep(const StepRef& stepRef, const Pass& pass, const OptionMap& passOptions,
                         NodeId requestedNode = {});

/// Returns the built-in pass for `step`, or null if there is none. The front end's `cse` is a different pass from the
/// backend's.
const Pass* findPassForStep(const Run& run, StepId step);

/// Returns the first built-in pass recorded after `step` in the same section, or null if there is none.
const Pass* findNextBuiltInPass(const Run& run, StepId step);

struct Replay {
  enum class ReplayStatus : uint8_t { WhatIf, Matches, Differs };

  PassRunPtr run;
  ReplayStatus status = ReplayStatus::WhatIf;
  std::vector<Message> differences;  ///< One message for each call that differs between the replay and the dump.

  [[nodiscard]] Message getSummary() const;
};

using ReplayPtr = std::shared_ptr<const Replay>;

/// Returns the pass run of a what-if step. For a recorded step with a built-in pass, runs that pass on the predecessor
/// and returns the run of the release that best matches the dump. Returns null for any other step.
ReplayPtr replayStep(const ComparedStep& step);

/// The diff entries bound to one name of a rewrite pattern.
struct BoundEntries {
  std::string name;
  std::vector<EntryId> entries;
};

/// A single match of a pass run, presented as its own step.
struct MatchStep {
  ComparedStep step;
  std::vector<BoundEntries> boundEntries;
};

MatchStep makeMatchStep(const ComparedStep& fullStep, const PassRun& run, size_t matchIndex);

/// Returns the index of the match in `run` that produced `rewrite` of `fullDiff`, or `std::nullopt` if there is none.
std::optional<size_t> findMatchForRewrite(const Rewrite& rewrite, const Diff& fullDiff, const PassRun& run);
/// Returns the entries of `fullDiff` that match `matchIndex` of `run` bound to each pattern name.
std::vector<BoundEntries> getBoundEntries(const Diff& fullDiff, const PassRun& run, size_t matchIndex);

}  // namespace passlens
