// The performance goals, and the table that compares each measurement with its goal.
#pragma once

#include <functional>
#include <string>

#include <benchmark/benchmark.h>

namespace passlens::bench {

enum class Bound : bool { AtMost, AtLeast };

/// Adds a table row that compares `measured` with `goal`. `inputName` names the input that was measured.
void recordMeasurement(const std::string& metricName, const std::string& inputName, double measured, Bound bound,
                       double goal, const std::string& unit);
void printGoalTable();

double measureMilliseconds(const std::function<void()>& function);

/// Registers `function` as a benchmark that is measured in wall-clock time.
void registerBenchmark(const std::string& name, int iterationCount,
                       const std::function<void(benchmark::State&)>& function);

/// Writes a graph of `nodeCount` binary nodes in `chainCount` parallel chains to `file`. The middle node has the
/// operator `middleOperator`.
void writeLatticeGraph(const std::string& file, int nodeCount, int chainCount,
                       const std::string& middleOperator = "Add");

/// Registers the command benchmarks for `runPath`. `name` labels the run in the table.
void registerCommandBenchmarks(const std::string& name, const std::string& runPath);
void registerScaleBenchmark();
/// `peerMs` is dagre's layout time for the same nodes and edges.
void registerLayoutBenchmark(const std::string& graphPath, double peerMs);
/// `directory` contains `graph.ir`; `peerMs` is ONNX Runtime's time for the same network.
void registerInferenceBenchmark(const std::string& directory, double peerMs);

void registerWindowBenchmarks(const std::string& name, const std::string& runPath);
void registerPanningBenchmarks();
/// Opens `runPath`, paints the first view and exits. Replaces the program's `main` in the child process of the startup
/// benchmark.
void showFirstViewAndExit(const std::string& runPath);
/// The maximum time that the UI thread has spent on one event, in milliseconds.
inline double maxEventDurationMs = 0;

}  // namespace passlens::bench
