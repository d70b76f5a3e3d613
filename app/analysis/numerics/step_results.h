// Computes the named results of a step, and the tolerances for comparing them with another step's.
#pragma once

#include "app/analysis/numerics/prepared_simulation.h"
#include "sim/metrics/statistics.h"

namespace passlens {

enum class ArithmeticMode : uint8_t {
  Device,     ///< The device from the simulation options and the dtypes from the dump.
  Exact,      ///< All outputs and weights are float32.
  Perturbed,  ///< Like `Exact`, with each input perturbed by a relative error of at most 2^-16.
};

struct StepResults {
  /// The outputs, named `output 0` and so on, and for each weight the difference between its updated and initial
  /// values.
  std::map<std::string, sim::Tensor> tensorsByName;
  bool hasOverflow = false;
  bool has16BitFloats = false;  ///< True if the graph has a 16-bit float type, whose constants are already rounded.

  [[nodiscard]] size_t computeByteCount() const;
};

/// Runs `preparedSimulation` in mode `arithmetic`. Throws an `Error` with the reason if a result cannot be computed.
StepResults computeStepResults(PreparedSimulation preparedSimulation, ArithmeticMode arithmetic,
                               const std::stop_token& stop);

/// Returns the maximum relative Euclidean distance between results with the same name in `actual` and `reference`.
double computeMaxDistance(const StepResults& actual, const StepResults& reference);

struct Deviation {
  std::string name;
  Sides<Shape> shapes;
  std::optional<sim::AccuracyMetrics> metrics;
};

class Tolerances {
 public:
  /// Derives the tolerances from the distance between `reference` and `perturbed`. `reference` must outlive this
  /// object.
  Tolerances(const StepResults& reference, const StepResults& perturbed);

  /// Returns the result of `actual` that exceeds its tolerance by the largest factor, or `std::nullopt` if none does.
  [[nodiscard]] std::optional<Deviation> findWorstDeviation(const StepResults& actual) const;

 private:
  const StepResults* reference_;
  std::map<std::string, double> tolerances_;
};

/// Returns the first node of the after graph whose float32 output differs from that of its mapped node, or the changed
/// kernel that feeds it. Returns an invalid id if there is none.
NodeId findFirstDifferingNode(const Diff& diff, Sides<PreparedSimulation> preparedSimulations,
                              const std::stop_token& stop);

}  // namespace passlens
