#include "app/platform/headless.h"

#include <array>
#include <iostream>
#include <string>

namespace passlens {

std::unique_ptr<QGuiApplication> createHeadlessApplication() {
  if (QCoreApplication::instance() != nullptr) return nullptr;
  // The `minimal` platform plugin reports wrong font metrics.
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qunsetenv("QT_QPA_PLATFORMTHEME");
  qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
    if (type == QtCriticalMsg || type == QtFatalMsg) std::cerr << "passlens: " << text.toStdString() << '\n';
  });
  static int argumentCount = 1;
  static std::string programName = "passlens";
  static std::array<char*, 2> arguments{programName.data(), nullptr};
  return std::make_unique<QGuiApplication>(argumentCount, arguments.data());
}

}  // namespace passlens
