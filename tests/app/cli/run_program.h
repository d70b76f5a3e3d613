// Runs the built executable as a subprocess without a display.
#pragma once

#include <nlohmann/json.hpp>

#include <QProcess>

namespace passlens::test {

struct ProcessResult {
  int exitCode = 0;
  std::string standardOutput;
  std::string standardError;

  [[nodiscard]] nlohmann::json parseJson() const { return nlohmann::json::parse(standardOutput); }
};

inline ProcessResult runProgram(const std::vector<std::string>& commandArguments) {
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_RUNTIME_DIR"})
    environment.remove(name);
  QStringList arguments;
  for (const std::string& argument : commandArguments) arguments << QString::fromStdString(argument);
  QProcess process;
  process.setProcessEnvironment(environment);
  process.start(PASSLENS_PROGRAM, arguments);
  process.waitForFinished(-1);
  return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
          process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
}

}  // namespace passlens::test
