// Runs the tests that need Qt but no widgets, offscreen and with temporary settings and cache directories.
#include <gmock/gmock.h>

#include <QGuiApplication>

#include "tests/support/files.h"

int main(int argc, char** argv) {
  const passlens::test::TestDirectory homeDirectory;
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME"}) qputenv(name, homeDirectory.getPath().c_str());
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("PASSLENS_LANGUAGE", "en");
  testing::InitGoogleMock(&argc, argv);
  const QGuiApplication application(argc, argv);
  QGuiApplication::setOrganizationName("passlens");
  QGuiApplication::setApplicationName("passlens");
  return RUN_ALL_TESTS();
}
