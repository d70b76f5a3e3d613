#include "app/analysis/passes/replay.h"

#include <algorithm>

#include "app/analysis/name_recovery.h"
#include "app/analysis/passes/replay_differences.h"
#include "passes/built_in_passes.h"

namespace passlens {
namespace {

/// Returns the step that was the input of the real `pass`, or else the first step with device formats. Returns an
/// invalid id if `run` has neither.
StepId findStepWithDeviceFormats(const Run& run, const Pass& pass) {
  const Timeline& timeline = run.getTimeline();
  const auto recordedStep = std::ranges::find(timeline.steps, pass.dumpName, &Step::name);
  if (recordedStep != timeline.steps.end() && recordedStep->predecessor) return recordedStep->predecessor;
  for (const Section& section : timeline.sections) {
    if (section.kind != Section::Kind::Backend) continue;
    const auto first = std::ranges::partition_point(section.steps, [&](StepId step) {
      const GraphPtr graph = run.tryLoadGraph(step);
      return !graph || !hasDeviceFormats(*graph);
    });
    if (first != section.steps.end()) return *first;
  }
  return {};
}

std::vector<BoundEntries> mapBindingsToEntries(const AppliedMatch& appliedMatch, const GraphSnapshot& before,
                                               const Diff& diff) {
  std::vector<BoundEntries> boundEntries;
  for (const Binding& binding : appliedMatch.bindings) {
    BoundEntries& bound = boundEntries.emplace_back(BoundEntries{.name = binding.name});
    for (const NodeId node : binding.nodes) {
      if (const EntryId entry = diff.findEntry(Side::Before, before.findSnapshotId(node)))
        bound.entries.push_back(entry);
    }
  }
  return boundEntries;
}

/// Returns the options to try: each release of `pass` with default options, then each with the options inferred from
/// `result`.
std::vector<OptionMap> makeCandidateOptions(const Pass& pass, const Graph& result) {
  std::vector<OptionMap> candidates;
  candidates.reserve(pass.releases.size());
  for (const std::string& release : pass.releases) candidates.push_back({{kReleaseKey, release}});
  if (!pass.inferOptions) return candidates;
  for (const std::string& release : pass.releases)
    candidates.emplace_back(pass.inferOptions(result))[kReleaseKey] = release;
  return candidates;
}

}  // namespace

GraphPtr loadPassInput(const StepRef& stepRef, const Pass& pass) {
  GraphPtr graph = recoverNodeNames(stepRef);
  if (graph->isTruncated()) throw Error(stepRef.getDisplayPath(), makeMessage("cannot run a pass on a truncated file"));
  if (!pass.needsDeviceFormats || hasDeviceFormats(*graph)) return graph;
  const StepId suggestedStep = findStepWithDeviceFormats(stepRef.run, pass);
  throw Error(stepRef.getDisplayPath(),
              suggestedStep && suggestedStep != stepRef.step
                  ? makeMessage("%1 needs device formats, and this graph has none yet; use step %2, %3", pass.name,
                                suggestedStep.value, stepRef.run[suggestedStep].name)
                  : makeMessage("%1 needs device formats, and this graph has none; use select_kernel_after or a later "
                                "step of an Ascend run",
                                pass.name));
}

PassRunPtr runPassOnStep(const StepRef& stepRef, const Pass& pass, const OptionMap& passOptions, NodeId requestedNode) {
  return runPass(pass, loadPassInput(stepRef, pass), passOptions, requestedNode);
}

const Pass* findPassForStep(const Run& run, StepId step) {
  const bool isFrontEnd = run.getTimeline().sections[run[step].section].kind == Section::Kind::FrontEnd;
  return isFrontEnd && run[step].name == "cse" ? nullptr : getBuiltInPassRegistry().findPass(run[step].name);
}

const Pass* findNextBuiltInPass(const Run& run, StepId step) {
  for (const StepId laterStep : run.getTimeline().sections[run[step].section].steps) {
    if (const Pass* pass = laterStep > step ? findPassForStep(run, laterStep) : nullptr) return pass;
  }
  return nullptr;
}

Message Replay::getSummary() const {
  const auto release = run->optionValues.find(kReleaseKey);
  const std::string releaseName = release == run->optionValues.end() ? "" : release->second;
  if (status == ReplayStatus::Differs)
    return makeMessage("The replay as release %1 differs from the dump: %2. Calls that differ: %3", releaseName,
                       differences.front(), differences.size());
  if (status == ReplayStatus::WhatIf)
    return releaseName.empty() ? makeMessage("Run by PassLens, not recorded")
                               : makeMessage("Run by PassLens as release %1, not recorded", releaseName);
  return releaseName == run->pass->releases.front()
             ? makeMessage("The replay agrees with the dump")
             : makeMessage("The replay as release %1 agrees with the dump", releaseName);
}

ReplayPtr replayStep(const ComparedStep& step) {
  const StepRef& stepRef = step.stepRefs.after;
  if (auto passRun = std::dynamic_pointer_cast<const PassRun>(stepRef.run.findInMemoryStep(stepRef.step))) {
    return std::make_shared<const Replay>(Replay{.run = std::move(passRun)});
  }
  const Pass* pass = findPassForStep(stepRef.run, stepRef.step);
  if (pass == nullptr || step.isSingleGraph() || step.stepRefs.before.step != stepRef.getStepInfo().predecessor ||
      !step.diagnostics.empty())
    return nullptr;
  std::optional<Replay> best;
  const GraphPtr dumpedGraph = step.getDiff().getGraphPtr(Side::After);
  for (const OptionMap& passOptions : makeCandidateOptions(*pass, *dumpedGraph)) {
    PassRunPtr run;
    try {
      run = runPass(*pass, recoverNodeNames(step.stepRefs.before), passOptions);
    } catch (const Error&) {
      continue;  // The step can still be shown without a replay.
    }
    std::vector<Message> differences = findDifferencesFromDump(*run, dumpedGraph);
    const auto status = differences.empty() ? Replay::ReplayStatus::Matches : Replay::ReplayStatus::Differs;
    if (!best || differences.size() < best->differences.size()) best = {run, status, std::move(differences)};
    if (status == Replay::ReplayStatus::Matches) break;
  }
  return best ? std::make_shared<const Replay>(std::move(*best)) : nullptr;
}

MatchStep makeMatchStep(const ComparedStep& fullStep, const PassRun& run, size_t matchIndex) {
  const AppliedMatch& appliedMatch = run.rewriteResult.appliedMatches[matchIndex];
  const GraphSnapshot before = makeSnapshot(run.rewriteResult.journal, appliedMatch.firstEditIndex);
  const auto comparison = std::make_shared<const Comparison>(
      diffSnapshots(before, makeSnapshot(run.rewriteResult.journal, appliedMatch.endEditIndex)));
  return {{.stepRefs = fullStep.stepRefs, .comparison = comparison},
          mapBindingsToEntries(appliedMatch, before, comparison->diff)};
}

std::optional<size_t> findMatchForRewrite(const Rewrite& rewrite, const Diff& fullDiff, const PassRun& run) {
  const auto& appliedMatches = run.rewriteResult.appliedMatches;
  const auto found = std::ranges::find_if(appliedMatches, [&](const AppliedMatch& appliedMatch) {
    if (appliedMatch.root.value >= run.getInputGraph()->getNodes().size()) return false;
    const EntryId root = fullDiff.findEntry(Side::Before, appliedMatch.root);
    return fullDiff[root].status != DiffStatus::Rewired && std::ranges::contains(rewrite.entries, root);
  });
  return found == appliedMatches.end() ? std::nullopt
                                       : std::optional(static_cast<size_t>(found - appliedMatches.begin()));
}

std::vector<BoundEntries> getBoundEntries(const Diff& fullDiff, const PassRun& run, size_t matchIndex) {
  return mapBindingsToEntries(run.rewriteResult.appliedMatches[matchIndex], makeSnapshot(run.rewriteResult.journal, 0),
                              fullDiff);
}

}  // namespace passlens
