// The base of the QtTest classes that drive the main window with key presses and mouse clicks.
#pragma once

#include <memory>
#include <string>

#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QTest>
#include <QTextBrowser>

#include "app/gui/views/canvas.h"
#include "app/gui/widgets/list_panel.h"
#include "app/gui/window/main_window.h"
#include "tests/support/files.h"

/// Makes a failing `QCOMPARE` print its `std::string` arguments, which Qt 6.4 does not.
template <>
inline char* QTest::toString(const std::string& t) {
  return qstrdup(t.c_str());
}

namespace passlens::test {

/// Provides each test function with a new window and empty settings. A function that sends input also waits for the
/// resulting jobs, and fails the test on timeout.
class WindowFixture : public QObject {
  Q_OBJECT

 public:
  static constexpr int kTimeoutMs = 30000;

  void waitUntilIdle();
  void openRun(const std::string& specifier);
  void pressKey(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
  void clickEntry(EntryId entry);
  /// Searches for `query` and selects the first hit.
  void selectFirstHit(const QString& query);

  /// Waits until the inspector contains `text`. Returns false on timeout.
  [[nodiscard]] bool waitForInspectorText(const QString& text) const;
  /// Waits until a row of any list contains `text`. Returns false on timeout.
  [[nodiscard]] bool waitForListText(const QString& text) const;

  [[nodiscard]] MainWindow& getWindow() const { return *window_; }
  [[nodiscard]] Canvas& getCanvas() const { return *window_->findChild<Canvas*>(); }
  [[nodiscard]] const ViewState& getViewState() const { return *window_->getStepSession().getViewState(); }
  [[nodiscard]] std::string getStepName() const;
  [[nodiscard]] const Node& getSelectedNode() const;
  /// Returns the concatenated text of the visible warning labels.
  [[nodiscard]] std::string getWarningText() const;
  /// Returns true if the dock with the object name `dockName` is visible and is the current tab of its area.
  [[nodiscard]] bool isDockRaised(const QString& dockName) const;

 private Q_SLOTS:
  static void initTestCase();
  void init();
  void cleanup();

 private:
  std::unique_ptr<MainWindow> window_;
};

}  // namespace passlens::test
