#include "tests/bench/goals.h"

#include <chrono>
#include <format>
#include <fstream>
#include <print>
#include <vector>

namespace passlens::bench {
namespace {

std::vector<std::string>& getTableRows() {
  static std::vector<std::string> tableRows;
  return tableRows;
}

}  // namespace

void recordMeasurement(const std::string& metricName, const std::string& inputName, double measured, Bound bound,
                       double goal, const std::string& unit) {
  const bool isMet = bound == Bound::AtMost ? measured <= goal : measured >= goal;
  getTableRows().push_back(std::format("| {} | {} | {} {} {} | {:.{}f} {} | {} |", metricName, inputName,
                                       bound == Bound::AtMost ? "≤" : "≥", goal, unit, measured, measured < 20 ? 1 : 0,
                                       unit, isMet ? "" : "missed"));
}

void printGoalTable() {
  std::print("\n| Metric | Input | Goal | Measured | |\n|---|---|---|---|---|\n");
  for (const std::string& row : getTableRows()) std::print("{}\n", row);
}

double measureMilliseconds(const std::function<void()>& function) {
  const auto start = std::chrono::steady_clock::now();
  function();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void registerBenchmark(const std::string& name, int iterationCount,
                       const std::function<void(benchmark::State&)>& function) {
  benchmark::RegisterBenchmark(name.c_str(), function)
      ->Unit(benchmark::kMillisecond)
      ->UseRealTime()
      ->Iterations(iterationCount);
}

void writeLatticeGraph(const std::string& file, int nodeCount, int chainCount, const std::string& middleOperator) {
  const std::string tensorType = "<Tensor[Float32], (2, 3)>";
  std::ofstream stream(file);
  stream << "# IR entry: @g\n%para1_x: " << tensorType << "\n\nsubgraph @g() {\n";
  const auto formatOperand = [](int index) { return index < 0 ? "%para1_x" : "%" + std::to_string(index); };
  for (int i = 0; i < nodeCount; ++i) {
    stream << std::format("  %{0}(y) = {1}({2}, {3})\n      : ({4}, {4}) -> ({4})\n", i,
                          i == nodeCount / 2 ? middleOperator : "Add", formatOperand(i - chainCount),
                          formatOperand(i % chainCount == 0 ? i - (7 * chainCount) : i - chainCount - 1), tensorType);
  }
  stream << "  Return(" << formatOperand(nodeCount - 1) << ")\n}\n";
}

}  // namespace passlens::bench
