// Runs end-to-end benchmarks of PassLens and prints the table of docs/performance.md.
//
//   passlens_bench [--benchmark_filter=REGEX] [--inference DIRECTORY PEER_MS] [--layout GRAPH PEER_MS] RUN...
#include <filesystem>
#include <span>

#include <QApplication>
#include <QTemporaryDir>
#include <QThread>

#include "app/gui/window/style.h"
#include "tests/bench/goals.h"

namespace {

using namespace passlens::bench;

class TimedApplication : public QApplication {
 public:
  using QApplication::QApplication;

  bool notify(QObject* receiver, QEvent* event) override {
    bool isHandled = false;
    const double elapsedMs = measureMilliseconds([&] { isHandled = QApplication::notify(receiver, event); });
    if (QThread::currentThread() == thread()) maxEventDurationMs = std::max(maxEventDurationMs, elapsedMs);
    return isHandled;
  }
};

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a failed benchmark may terminate
  const bool isChild = argc == 3 && std::string_view(argv[1]) == "--first-view";
  std::optional<QTemporaryDir> homeDirectory;  // A child process inherits its parent's.
  if (!isChild) qputenv("XDG_CONFIG_HOME", homeDirectory.emplace().path().toUtf8());
  if (!isChild) qputenv("XDG_CACHE_HOME", homeDirectory->path().toUtf8());
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qInstallMessageHandler([](QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& /*text*/) {});
  benchmark::Initialize(&argc, argv);
  const TimedApplication application(argc, argv);
  QApplication::setOrganizationName("passlens");
  passlens::applyStyle();
  if (isChild) showFirstViewAndExit(argv[2]);

  const std::vector<std::string> arguments(argv + 1, argv + argc);
  for (size_t i = 0; i < arguments.size(); ++i) {
    if ((arguments[i] == "--inference" || arguments[i] == "--layout") && i + 2 < arguments.size()) {
      const auto registerPeerBenchmark =
          arguments[i] == "--layout" ? registerLayoutBenchmark : registerInferenceBenchmark;
      registerPeerBenchmark(std::filesystem::absolute(arguments[i + 1]), std::stod(arguments[i + 2]));
      i += 2;
      continue;
    }
    const std::filesystem::path runPath = std::filesystem::absolute(arguments[i]);
    const std::string name = (runPath.filename() == "dump" ? runPath.parent_path() : runPath).filename();
    registerCommandBenchmarks(name, runPath);
    registerWindowBenchmarks(name, runPath);
  }
  registerScaleBenchmark();
  registerPanningBenchmarks();
  benchmark::RunSpecifiedBenchmarks();
  printGoalTable();
}
