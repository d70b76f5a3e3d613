// Benchmarks of commands, each timed as a complete process with an empty cache.
#include <fstream>

#include <nlohmann/json.hpp>

#include <QProcess>
#include <QTemporaryDir>

#include "app/analysis/passes/lowering.h"
#include "app/analysis/step_specifier.h"
#include "tests/bench/goals.h"

namespace passlens::bench {
namespace {

struct Measurement {
  double elapsedMs = HUGE_VAL;  ///< The minimum over all iterations.
  double peakMegabytes = 0;
  QByteArray output;
};

/// Runs the shell command `command`, in which `$0` is the program and `$1` is `argument`, and returns its time, peak
/// memory and output.
Measurement timeCommand(benchmark::State& state, const std::string& command, const std::string& argument) {
  Measurement measurement;
  while (state.KeepRunning()) {
    const QTemporaryDir temporaryDirectory;
    QProcess process;
    process.setWorkingDirectory(temporaryDirectory.path());
    // Run under GNU time, because a direct child's peak memory would start at the size of this process.
    measurement.elapsedMs =
        std::min(measurement.elapsedMs, measureMilliseconds([&] {
                   process.start("/usr/bin/time",
                                 {"-f", "%M", "-o", "peak", "env", "XDG_CACHE_HOME=" + temporaryDirectory.path(), "sh",
                                  "-c", command.c_str(), PASSLENS_PROGRAM, argument.c_str()});
                   if (!process.waitForFinished(-1) || process.exitCode() != 0)
                     state.SkipWithError(process.readAllStandardError().constData());
                 }));
    measurement.output = process.readAllStandardOutput();
    std::ifstream(temporaryDirectory.filePath("peak").toStdString()) >> measurement.peakMegabytes;
  }
  state.counters["peak MB"] = measurement.peakMegabytes /= 1024;
  return measurement;
}

void timeLowering(benchmark::State& state, const std::string& path) {
  const QTemporaryDir temporaryDirectory;
  const Run run = Run::open({path}, {.cacheDirectory = temporaryDirectory.path().toStdString()});
  const StepRef origin{run, findStepToLower(run, findLastStep(run))};
  std::ignore = run.loadGraph(origin.step);
  while (state.KeepRunning()) benchmark::DoNotOptimize(lowerGraph(origin, {}));
}

}  // namespace

void registerCommandBenchmarks(const std::string& name, const std::string& runPath) {
  const auto peerMs = std::make_shared<double>();
  registerBenchmark(name + "/md5sum", 2, [=](benchmark::State& state) {
    *peerMs = timeCommand(state, R"(find "$1" -type f -exec md5sum {} +)", runPath).elapsedMs;
  });
  registerBenchmark(name + "/steps", 5, [=](benchmark::State& state) {
    recordMeasurement("Summarize all steps, speedup over `md5sum`", name,
                      *peerMs / timeCommand(state, R"(exec "$0" steps "$1" --json)", runPath).elapsedMs, Bound::AtLeast,
                      2, "×");
  });
  for (const auto& [benchmarkName, arguments] : {std::pair("layout", R"(export "$1@last" --unfold -o drawing.json)"),
                                                 {"history", R"(history "$1" --node %4)"},
                                                 {"search all steps", R"sh(show "$1" --find "Cast(*) dtype:f16")sh"},
                                                 {"report", R"(report "$1" -o report.html)"}}) {
    registerBenchmark(name + "/" + benchmarkName, 3,
                      [=, command = std::string(R"(exec "$0" )") + arguments](benchmark::State& state) {
                        timeCommand(state, command, runPath);
                      });
  }
  registerBenchmark(name + "/lower", 3, [=](benchmark::State& state) { timeLowering(state, runPath); });
}

void registerScaleBenchmark() {
  registerBenchmark("200,000 nodes/diff and layout", 1, [](benchmark::State& state) {
    const QTemporaryDir directory;
    writeLatticeGraph(directory.filePath("a.ir").toStdString(), 200'000, 1);
    writeLatticeGraph(directory.filePath("b.ir").toStdString(), 200'000, 1, "Mul");
    const Measurement measurement =
        timeCommand(state, R"(exec "$0" export "$1/a.ir" "$1/b.ir" --view whole --unfold -o drawing.json)",
                    directory.path().toStdString());
    recordMeasurement("Diff and layout", "200,000 nodes", measurement.elapsedMs, Bound::AtMost, 5000, "ms");
    recordMeasurement("Peak memory of diff and layout", "200,000 nodes", measurement.peakMegabytes, Bound::AtMost, 2000,
                      "MB");
  });
}

void registerLayoutBenchmark(const std::string& graphPath, double peerMs) {
  registerBenchmark("entire-graph layout", 5, [=](benchmark::State& state) {
    const Measurement measurement =
        timeCommand(state, R"(exec "$0" export "$1" --view whole --unfold -o drawing.json)", graphPath);
    recordMeasurement("Entire-graph layout, speedup over dagre", std::filesystem::path(graphPath).filename(),
                      peerMs / measurement.elapsedMs, Bound::AtLeast, 100, "×");
  });
}

void registerInferenceBenchmark(const std::string& directory, double peerMs) {
  registerBenchmark("inference", 1, [=](benchmark::State& state) {
    const Measurement measurement =
        timeCommand(state, R"(exec "$0" run "$1/graph.ir" --device host --repeat 20 --json)", directory);
    const auto seconds =
        nlohmann::json::parse(measurement.output.toStdString()).at("seconds").get<std::vector<double>>();
    recordMeasurement("Inference with overflow checks, time relative to ONNX Runtime", "ResNet-50, batch 1",
                      std::ranges::min(seconds) * 1000 / peerMs, Bound::AtMost, 1.25, "×");
    state.counters["step ms"] = std::ranges::min(seconds) * 1000;
  });
}

}  // namespace passlens::bench
