#include "app/analysis/numerics/bisection.h"

#include <algorithm>
#include <set>

#include "app/analysis/numerics/step_results.h"
#include "app/analysis/passes/replay.h"
#include "app/analysis/provenance/node_history.h"
#include "app/analysis/step_specifier.h"
#include "core/ops/ports.h"

namespace passlens {
namespace {

/// Returns the keys from which missing values are generated: dtype and element count for an elided constant, and name
/// for a weight.
std::set<std::pair<std::string, int64_t>> collectElidedConstants(const Graph& graph) {
  std::set<std::pair<std::string, int64_t>> constantKeys;
  for (const Node& node : graph.getNodes()) {
    if (node.isWeight && !node.data) constantKeys.emplace(node.name, 0);
    const auto* literal = node.value ? node.value->getIf<TensorLiteral>() : nullptr;
    if (literal != nullptr && literal->isElided())
      constantKeys.emplace(literal->dtype.getName(), computeElementCount(literal->shape).value_or(0));
  }
  return constantKeys;
}

/// Returns true if `stepRef` starts a kernel graph that may compute only part of `before`, because the backend splits a
/// program at its control flow.
bool isPartialKernelGraph(const StepRef& before, const StepRef& stepRef) {
  const Timeline& timeline = stepRef.run.getTimeline();
  const Section& section = timeline.sections[stepRef.getStepInfo().section];
  if (section.kind != Section::Kind::Backend || before.getStepInfo().section == stepRef.getStepInfo().section)
    return false;
  const auto kernelGraphCount = std::ranges::count_if(timeline.sections, [&](const Section& other) {
    return other.kind == Section::Kind::Backend && other.directory == section.directory &&
           other.compilationIndex == section.compilationIndex;
  });
  return kernelGraphCount > 1 || before.run.loadGraph(before.step)->countSubgraphsWithBody() > 1;
}

/// Returns the reason why `graph` cannot be simulated, or an empty message if simulation can be attempted.
Message getSimulationError(const GraphPtr& graph) {
  if (!graph || graph->isTruncated()) return makeMessage("the file is corrupt or truncated");
  const bool hasLabels =
      std::ranges::any_of(graph->getNodes(), [](const Node& node) { return node.op.starts_with("Label"); });
  return hasLabels ? makeMessage("the graph uses labels and jumps, which the simulator does not support") : Message();
}

class Bisector {
 public:
  explicit Bisector(const BisectOptions& options) : options_(&options) {}

  /// Splits `stepRefs` into segments at each partial kernel graph and each new elided constant, and bisects the
  /// segments in order.
  Bisection bisectSteps(const std::vector<StepRef>& stepRefs) && {
    std::set<std::pair<std::string, int64_t>> seenConstants;
    for (const StepRef& stepRef : stepRefs) {
      throwIfCanceled(options_->stop);
      const GraphPtr graph = stepRef.run.tryLoadGraph(stepRef.step);
      if (Message errorMessage = getSimulationError(graph); !errorMessage.empty()) {
        result_.skippedSteps.push_back({stepRef, std::move(errorMessage)});
        continue;
      }
      const auto elided = collectElidedConstants(*graph);
      const bool isPartial = !segment_.empty() && isPartialKernelGraph(segment_.back().back(), stepRef);
      if (isPartial || (!segment_.empty() && !std::ranges::includes(seenConstants, elided))) {
        bisectSegment();
        if (result_.firstChange) return std::move(result_);
        result_.skippedSteps.push_back(
            {stepRef,
             isPartial
                 ? makeMessage("the kernel graph is only part of the program; later steps are compared with this step")
                 : makeMessage("the step introduces a constant whose elements the dump omits")});
      }
      seenConstants.insert(elided.begin(), elided.end());
      if (!segment_.empty() && isSameGraph(segment_.back().back(), stepRef)) {
        segment_.back().push_back(stepRef);
      } else {
        segment_.push_back({stepRef});
      }
    }
    bisectSegment();
    std::ranges::stable_sort(result_.skippedSteps, {}, [](const SkippedStep& step) { return step.stepRef.step; });
    return std::move(result_);
  }

 private:
  static bool isSameGraph(const StepRef& a, const StepRef& b) {
    return diffSteps(a, b).getChangeCounts().getLevel() == ChangeLevel::None;
  }

  /// Simulates graph `index` of `segment_`. If it cannot run, removes it from `segment_` and returns `std::nullopt`.
  /// `retainedBytes` is the size of the earlier results that are still allocated.
  std::optional<StepResults> simulateStep(size_t index, ArithmeticMode arithmetic, size_t retainedBytes) {
    ++result_.simulationCount;
    if (options_->progress)
      options_->progress(static_cast<double>(result_.simulationCount) /
                         static_cast<double>(result_.simulationCount + 8));
    try {
      return computeStepResults(PreparedSimulation(segment_[index].front(), options_->simulationOptions,
                                                   options_->scratchDirectory, retainedBytes),
                                arithmetic, options_->stop);
    } catch (const sim::MemoryBudgetError& error) {
      // Skipping the step would make the result depend on the memory of the host.
      throw Error(segment_[index].front().getDisplayPath(), error.getDiagnostic().cause);
    } catch (const Error& error) {
      for (const StepRef& stepRef : segment_[index])
        result_.skippedSteps.push_back({stepRef, error.getDiagnostic().cause});
      segment_.erase(segment_.begin() + static_cast<ptrdiff_t>(index));
      return {};
    }
  }

  void bisectSegment() {
    while (segment_.size() > 1 && !result_.firstChange) {
      auto reference = simulateStep(0, ArithmeticMode::Exact, 0);
      const size_t referenceBytes = reference ? reference->computeByteCount() : 0;
      auto perturbed = reference ? simulateStep(0, ArithmeticMode::Perturbed, referenceBytes) : std::nullopt;
      if (!perturbed) continue;
      const Tolerances tolerances(*reference, *perturbed);
      perturbed.reset();
      std::optional<Deviation> deviation;
      const size_t mismatchIndex = findFirstMismatch(referenceBytes, [&](const StepResults& computed) {
        auto worstDeviation = tolerances.findWorstDeviation(computed);
        const bool isMismatch = worstDeviation.has_value();
        if (isMismatch) deviation = std::move(worstDeviation);
        return isMismatch;
      });
      reference.reset();
      for (size_t i = 0; i < std::min(mismatchIndex + 1, segment_.size()); ++i)
        result_.comparedStepCount += segment_[i].size() - (i == 0 ? 1 : 0);
      if (deviation) recordNumericChange(mismatchIndex, *deviation);
      std::vector remainingSteps(segment_.begin() + static_cast<ptrdiff_t>(mismatchIndex), segment_.end());
      segment_.resize(mismatchIndex);
      if (options_->findsRounding) findRoundingChanges();
      segment_ = std::move(remainingSteps);
    }
    if (segment_.size() == 1 && !result_.firstChange) result_.comparedStepCount += segment_.front().size() - 1;
    segment_.clear();
  }

  /// Returns the index of the first graph whose results satisfy `isMismatch`, or the size of `segment_` if there is
  /// none. Tries the last graph first, since most runs are correct.
  template <class IsMismatch>
  size_t findFirstMismatch(size_t retainedBytes, const IsMismatch& isMismatch) {
    size_t goodIndex = 0;
    size_t badIndex = segment_.size();
    while (goodIndex + 1 < badIndex) {
      const size_t middle = badIndex == segment_.size() ? badIndex - 1 : (goodIndex + badIndex) / 2;
      if (const auto computed = simulateStep(middle, ArithmeticMode::Exact, retainedBytes)) {
        (isMismatch(*computed) ? badIndex : goodIndex) = middle;
      } else {
        --badIndex;
      }
    }
    return badIndex;
  }

  void recordNumericChange(size_t index, const Deviation& deviation) {
    NumericChange change{.stepRef = segment_[index].front(),
                         .reference = segment_[index - 1].back(),
                         .resultName = deviation.name,
                         .shapes = deviation.shapes,
                         .metrics = deviation.metrics};
    const auto prepareSimulation = [this](const StepRef& stepRef) {
      return PreparedSimulation(stepRef, options_->simulationOptions, options_->scratchDirectory);
    };
    change.node = findFirstDifferingNode(diffSteps(change.reference, change.stepRef),
                                         {prepareSimulation(change.reference), prepareSimulation(change.stepRef)},
                                         options_->stop);
    if (const Pass* pass = findPassForStep(change.stepRef.run, change.stepRef.step))
      change.declaredChange = pass->intendedChange;
    if (change.declaredChange.empty()) {
      result_.firstChange = std::move(change);
    } else {
      result_.declaredChanges.push_back(std::move(change));
    }
  }

  void findRoundingChanges() {
    if (segment_.size() < 2) return;
    const auto simulateOnDevice = [this](size_t index, size_t retainedBytes) {
      ++result_.simulationCount;
      return computeStepResults(PreparedSimulation(segment_[index].front(), options_->simulationOptions,
                                                   options_->scratchDirectory, retainedBytes),
                                ArithmeticMode::Device, options_->stop);
    };
    // A range whose endpoints have bit-identical results is assumed to contain no rounding change.
    const auto searchRange = [&](const auto& self, size_t low, const StepResults& first, size_t high,
                                 const StepResults& last, size_t retainedBytes) -> void {
      const double distance = computeMaxDistance(last, first);
      if (distance == 0) return;
      if (low + 1 == high) {
        result_.roundingChanges.push_back({segment_[high].front(), distance, last.hasOverflow && !first.hasOverflow});
        return;
      }
      const size_t middle = (low + high) / 2;
      const StepResults middleResults = simulateOnDevice(middle, retainedBytes);
      retainedBytes += middleResults.computeByteCount();
      self(self, low, first, middle, middleResults, retainedBytes);
      self(self, middle, middleResults, high, last, retainedBytes);
    };
    try {
      const StepResults first = simulateOnDevice(0, 0);
      const StepResults last = simulateOnDevice(segment_.size() - 1, first.computeByteCount());
      searchRange(searchRange, 0, first, segment_.size() - 1, last, first.computeByteCount() + last.computeByteCount());
    } catch (const sim::MemoryBudgetError&) {
      throw;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a step that cannot run ends only this search
    }
  }

  const BisectOptions* options_;
  /// Each element is a sequence of consecutive steps with identical graphs.
  std::vector<std::vector<StepRef>> segment_;
  Bisection result_;
};

}  // namespace

StepRef findBisectEndStep(const StepRef& stepRef) {
  const Section& section = stepRef.run.getTimeline().sections[stepRef.getStepInfo().section];
  const StepId last = findLastStep(stepRef.run);
  const bool isAncestorOfLast =
      section.kind != Section::Kind::WhatIf && std::ranges::contains(getStepAncestry(stepRef.run, last), stepRef.step);
  return {stepRef.run, isAncestorOfLast ? last : section.steps.back()};
}

std::vector<StepRef> getStepsToBisect(const StepRef& last) {
  const std::vector<StepId> ancestors = getStepAncestry(last.run, last.step);
  const auto validateStep = std::ranges::find(ancestors, "validate", [&](StepId step) { return last.run[step].name; });
  std::vector<StepRef> stepRefs;
  for (const StepId step :
       std::span(validateStep == ancestors.end() ? ancestors.begin() : validateStep, ancestors.end()))
    stepRefs.push_back({last.run, step});
  return stepRefs;
}

Bisection runBisection(const std::vector<StepRef>& steps, const BisectOptions& options) {
  return Bisector(options).bisectSteps(steps);
}

}  // namespace passlens
