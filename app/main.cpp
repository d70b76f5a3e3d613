// Entry point: runs the command given in the arguments, or opens the window if there is none.
#include <clocale>

#include <QApplication>
#include <QLibraryInfo>
#include <QTranslator>

#include "app/cli/command_line.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/style.h"
#include "app/text/language.h"

namespace passlens {
namespace {

/// Sets `LC_CTYPE` to UTF-8: libarchive returns entry names in the locale's encoding, and PassLens expects UTF-8.
void setUtf8Locale() { std::ignore = std::setlocale(LC_CTYPE, "C.UTF-8"); }  // NOLINT(concurrency-mt-unsafe)

bool hasDisplay() {
#ifdef Q_OS_LINUX
  return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                             [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
#else
  return true;
#endif
}

int openWindow(char** arguments, const std::vector<std::string>& paths) {
  if (!hasDisplay())
    throw Error(makeMessage(
        "cannot open the window: no display found; \"passlens --help\" lists the commands, which need no display"));
  int argumentCount = 1;
  const QApplication application(argumentCount, arguments);
  QApplication::setOrganizationName("passlens");
  QApplication::setApplicationName("passlens");
  setUtf8Locale();
  QTranslator qtTranslator;
  if (qtTranslator.load(getPreferredLocale(), "qtbase", "_", QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
    QApplication::installTranslator(&qtTranslator);
  QApplication::setDesktopFileName("passlens");
  applyStyle();
  MainWindow window;
  window.setWindowTitle("PassLens");
  if (!paths.empty()) window.getRunSession().openRun(paths);
  window.show();
  return QApplication::exec();
}

}  // namespace
}  // namespace passlens

int main(int argc, char** argv) {
  passlens::setUtf8Locale();
  passlens::loadTranslations(passlens::getPreferredLocale());
  return passlens::runCommandLine({argv, static_cast<size_t>(argc)},
                                  [argv](const auto& paths) { return passlens::openWindow(argv, paths); });
}
