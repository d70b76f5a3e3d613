// Benchmarks of the main window on the offscreen platform, from a key press until painting is complete.
#include <fstream>

#include <mimalloc.h>

#include <QApplication>
#include <QDir>
#include <QProcess>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>

#include "app/gui/views/canvas.h"
#include "app/gui/window/main_window.h"
#include "app/platform/directories.h"
#include "tests/bench/goals.h"

namespace passlens::bench {
namespace {

/// The simulated user's delay before each request.
constexpr int kThinkTimeMs = 250;

void waitUntil(const std::function<bool()>& isDone) {
  while (!isDone()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

class WindowDriver {
 public:
  WindowDriver() {
    QSettings().clear();
    QDir(getCacheDirectory()).removeRecursively();
    window.resize(1600, 1000);
    window.show();
  }

  void openRun(const std::string& runPath) {
    window.getRunSession().openRun({runPath});
    waitUntil([&] {
      return !window.getRunSession().getOpenJob().isRunning() && window.getStepSession().getViewState() != nullptr;
    });
    window.repaint();
  }

  void waitForSummaries() {
    waitUntil([&] {
      return !window.getRunSession().getOpenJob().isRunning() && !window.getRunSession().getSummarizeJob().isRunning();
    });
  }

  double measureRenderTime(const std::function<void()>& request) {
    QTest::qWait(kThinkTimeMs);
    return measureMilliseconds([&] {
      request();
      waitUntil([&] { return !window.getStepSession().getRenderJob().isRunning(); });
      QCoreApplication::processEvents();
    });
  }

  double measureKeyPress(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    return measureRenderTime([&] { QTest::keyClick(window.windowHandle(), key, modifiers); });
  }

  /// Returns the render time of each changed step, from the first to the last, sorted in ascending order.
  std::vector<double> measureStepNavigation() {
    measureKeyPress(Qt::Key_Home);
    std::vector<double> durationsMs;
    for (StepId previousStep;
         std::exchange(previousStep, window.getStepSession().getStep()) != window.getStepSession().getStep();)
      durationsMs.push_back(measureKeyPress(Qt::Key_Right));
    if (durationsMs.size() > 1) durationsMs.pop_back();  // The last key press was at the end of the list.
    std::ranges::sort(durationsMs);
    return durationsMs;
  }

  /// Expands three nested groups and returns the maximum render time.
  double measureGroupExpansion() {
    measureKeyPress(Qt::Key_5);
    measureKeyPress(Qt::Key_Z, Qt::ShiftModifier);
    double maxDurationMs = 0;
    for (int level = 0; level < 3; ++level) {
      const ScenePtr scene = window.getStepSession().getViewState()->scene;
      const auto group =
          std::ranges::find_if(scene->nodes, [](const NodeItem& item) { return static_cast<bool>(item.group); });
      if (group != scene->nodes.end())
        maxDurationMs =
            std::max(maxDurationMs, measureRenderTime([&] { window.getStepSession().expandEntry(group->entry); }));
    }
    return maxDurationMs;
  }

  MainWindow window;
};

double readPeakMegabytes() {
  std::ifstream status("/proc/self/status");
  double kilobytes = 0;
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  status >> kilobytes;
  return kilobytes / 1024;
}

void benchmarkNavigation(const std::string& name, const std::string& runPath) {
  mi_collect(true);
  std::ofstream("/proc/self/clear_refs") << 5;  // Resets the peak resident set size.
  WindowDriver driver;
  driver.openRun(runPath);
  maxEventDurationMs = 0;
  driver.waitForSummaries();
  const std::vector<double> durationsMs = driver.measureStepNavigation();
  recordMeasurement("Key press to step rendered, median", name, durationsMs[durationsMs.size() / 2], Bound::AtMost, 16,
                    "ms");
  recordMeasurement("Key press to step rendered, max", name, durationsMs.back(), Bound::AtMost, 100, "ms");
  recordMeasurement("Expand a group", name, driver.measureGroupExpansion(), Bound::AtMost, 50, "ms");
  recordMeasurement("Max UI thread event duration", name, maxEventDurationMs, Bound::AtMost, 50, "ms");
  recordMeasurement("Peak memory of step navigation", name, readPeakMegabytes(), Bound::AtMost, 600, "MB");
  const double reopenDurationMs = measureMilliseconds([&] {
    driver.window.getRunSession().openRun({runPath});
    driver.waitForSummaries();
  });
  recordMeasurement("Reopen with cached summaries", name, reopenDurationMs, Bound::AtMost, 200, "ms");
}

void benchmarkPanAndZoom(int chainCount) {
  const QTemporaryDir directory;
  writeLatticeGraph(directory.filePath("g.ir").toStdString(), 100'000, chainCount);
  WindowDriver driver;
  driver.openRun(directory.filePath("g.ir").toStdString());
  for (const Qt::Key key : {Qt::Key_5, Qt::Key_U, Qt::Key_F}) driver.measureKeyPress(key);
  Canvas& canvas = *driver.window.findChild<Canvas*>();
  const ScenePtr scene = driver.window.getStepSession().getViewState()->scene;
  driver.window.getStepSession().selectEntry(scene->nodes[LayoutNodeId(scene->nodes.size() / 2)].entry);
  double maxDurationMs = 0;
  for (; canvas.getCamera().getZoom() < 2; canvas.zoomBy(1.25)) {
    canvas.anchorSelectionAt(canvas.rect().center());
    std::vector<double> frameDurationsMs;
    for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Up, Qt::Key_Down}) {
      QTest::keyClick(&canvas, key);
      frameDurationsMs.push_back(measureMilliseconds([&] { canvas.repaint(); }));
    }
    std::ranges::sort(frameDurationsMs);
    maxDurationMs = std::max(maxDurationMs, frameDurationsMs[1]);
  }
  recordMeasurement("Frame time, max over zoom levels", "100,000 nodes, " + std::to_string(chainCount) + " chains",
                    maxDurationMs, Bound::AtMost, 16, "ms");
}

}  // namespace

void showFirstViewAndExit(const std::string& runPath) {
  WindowDriver driver;
  driver.openRun(runPath);
  std::_Exit(0);
}

void registerWindowBenchmarks(const std::string& name, const std::string& runPath) {
  registerBenchmark(name + "/first view", 3, [=](benchmark::State& state) {
    double minDurationMs = HUGE_VAL;
    const auto runChildProcess = [&] {
      if (QProcess::execute(QCoreApplication::applicationFilePath(), {"--first-view", runPath.c_str()}) != 0)
        throw std::runtime_error("the child process failed to open " + runPath);
    };
    while (state.KeepRunning()) minDurationMs = std::min(minDurationMs, measureMilliseconds(runChildProcess));

    recordMeasurement("Process start to first view", name, minDurationMs, Bound::AtMost, 500, "ms");
  });
  registerBenchmark(name + "/step navigation", 1, [=](benchmark::State& state) {
    while (state.KeepRunning()) benchmarkNavigation(name, runPath);
  });
}

void registerPanningBenchmarks() {
  for (const int chainCount : {1, 200}) {
    registerBenchmark("100,000 nodes/pan and zoom, " + std::to_string(chainCount) + " chains", 1,
                      [chainCount](benchmark::State& state) {
                        while (state.KeepRunning()) benchmarkPanAndZoom(chainCount);
                      });
  }
}

}  // namespace passlens::bench
