// Finds the pass that changes a graph's numerical results.
//
// Each step's graph is simulated with all outputs in float32, so that moving a Cast has no effect. Reordering a sum
// still changes float32 rounding, which a deep network can amplify a thousandfold. To estimate that noise, the first
// graph is simulated again with slightly perturbed inputs. A result counts as changed only if its error is well above
// the estimate.
#pragma once

#include "app/analysis/numerics/prepared_simulation.h"
#include "sim/metrics/statistics.h"

namespace passlens {

struct NumericChange {
  StepRef stepRef;
  StepRef reference;       ///< The last earlier step whose results match.
  NodeId node;             ///< The first node whose output differs; invalid if it cannot be determined.
  std::string resultName;  ///< The output or weight with the largest deviation.
  Sides<Shape> shapes;
  /// The metrics of `resultName`. `std::nullopt` if its shape changed, or if its NaNs or infinities are at different
  /// positions.
  std::optional<sim::AccuracyMetrics> metrics;
  Message declaredChange;  ///< The pass's description of the change, if it is intentional.
};

struct RoundingChange {
  StepRef stepRef;
  double distance = 0;              ///< The maximum relative Euclidean distance, in device arithmetic.
  bool introducesOverflow = false;  ///< True if this step overflows and the preceding step does not.
};

struct SkippedStep {
  StepRef stepRef;
  Message reason;
};

struct Bisection {
  std::optional<NumericChange> firstChange;
  std::vector<NumericChange> declaredChanges;
  std::vector<RoundingChange> roundingChanges;
  std::vector<SkippedStep> skippedSteps;
  size_t comparedStepCount = 0;  ///< The number of steps that were compared with another step.
  size_t simulationCount = 0;
};

struct BisectOptions {
  SimulationOptions simulationOptions;
  std::filesystem::path scratchDirectory;
  bool findsRounding = true;
  std::function<void(double)> progress;
  std::stop_token stop;
};

/// Returns the last step of the kernel graph or what-if branch of `stepRef`. For a front-end step that leads to the
/// largest kernel graph, returns the last step of that graph.
StepRef findBisectEndStep(const StepRef& stepRef);
/// Returns `last` and its ancestors, oldest first, starting at `validate` if that is one of them.
std::vector<StepRef> getStepsToBisect(const StepRef& last);

/// Finds the first of `steps` that changes the results beyond rounding without declaring it. Steps that cannot be
/// simulated are listed in `skippedSteps`.
Bisection runBisection(const std::vector<StepRef>& steps, const BisectOptions& options);

}  // namespace passlens
