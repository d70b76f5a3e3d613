// Declares a factory for each QtTest class of `gui_tests`.
#pragma once

#include <memory>

#include <QObject>

namespace passlens::test {

std::unique_ptr<QObject> makeAnalysisTest();
std::unique_ptr<QObject> makeChangingFilesTest();
std::unique_ptr<QObject> makeJobTest();
std::unique_ptr<QObject> makePassesTest();
std::unique_ptr<QObject> makeProjectTest();
std::unique_ptr<QObject> makeSimulationTest();
std::unique_ptr<QObject> makeStoredDataTest();
std::unique_ptr<QObject> makeWindowTest();

}  // namespace passlens::test
