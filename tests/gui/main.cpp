// Runs the tests of the window, offscreen and with temporary settings and cache directories.
// Usage: gui_tests [CLASS [QTTEST_ARGUMENT...]]
#include <array>
#include <cstdlib>

#include <QApplication>
#include <QTest>

#include "app/gui/window/style.h"
#include "tests/gui/test_classes.h"
#include "tests/support/files.h"

namespace passlens::test {
namespace {

constexpr std::array kTestFactories{makeAnalysisTest, makeChangingFilesTest, makeJobTest,        makePassesTest,
                                    makeProjectTest,  makeSimulationTest,    makeStoredDataTest, makeWindowTest};

/// Runs the test class `className`, or all classes if it is empty, with the QtTest command line `arguments`. Returns
/// the exit status.
int runTestClasses(const QString& className, const QStringList& arguments) {
  QStringList skippedNames;
  int failureCount = 0;
  for (const auto makeTest : kTestFactories) {
    const std::unique_ptr<QObject> test = makeTest();
    const QString name = QString(test->metaObject()->className()).section("::", -1);
    if (className.isEmpty() || className == name) {
      failureCount += QTest::qExec(test.get(), arguments);
    } else {
      skippedNames << name;
    }
  }
  if (skippedNames.size() == std::ssize(kTestFactories)) {
    qCritical("unknown test class: expected one of %s, got %s", qPrintable(skippedNames.join(", ")),
              qPrintable(className));
    return EXIT_FAILURE;
  }
  return failureCount == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace
}  // namespace passlens::test

int main(int argc, char** argv) {
  const passlens::test::TestDirectory homeDirectory;
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME"}) qputenv(name, homeDirectory.getPath().c_str());
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("PASSLENS_LANGUAGE", "en");
  const QApplication application(argc, argv);
  QApplication::setOrganizationName("passlens");
  QApplication::setApplicationName("passlens");
  passlens::applyStyle();

  QStringList arguments = QApplication::arguments();
  const QString className = arguments.size() > 1 && !arguments[1].startsWith('-') ? arguments.takeAt(1) : QString();
  return passlens::test::runTestClasses(className, arguments);
}
