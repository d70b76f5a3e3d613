#include "tests/gui/window_fixture.h"

#include <algorithm>
#include <filesystem>

#include <QDockWidget>

namespace passlens::test {
namespace {

bool hasRowContaining(const ListPanel& list, const QString& text) {
  for (int row = 0; row < list.model()->rowCount(); ++row) {
    const auto listRow = list.model()->index(row, 0).data(ListRow::kRole).value<ListRow>();
    if ((listRow.text + listRow.detail).contains(text)) return true;
  }
  return false;
}

}  // namespace

// The offscreen platform warns at each layout change, which would bury the test results. QtTest restores its previous
// handler after the class has run.
void WindowFixture::initTestCase() {
  static QtMessageHandler testHandler = nullptr;
  testHandler = qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (!message.startsWith("This plugin does not support")) testHandler(type, context, message);
  });
}

void WindowFixture::init() {
  QSettings().clear();
  std::filesystem::remove_all(std::filesystem::path(QSettings().fileName().toStdString()).parent_path() / "runs");
  window_ = std::make_unique<MainWindow>();
  window_->resize(1400, 900);
  window_->show();
  QVERIFY(QTest::qWaitForWindowActive(window_.get()));
}

void WindowFixture::cleanup() { window_.reset(); }

void WindowFixture::waitUntilIdle() {
  QVERIFY(QTest::qWaitFor([this] { return window_->getJobs().isIdle(); }, kTimeoutMs));
  QCoreApplication::processEvents();
}

void WindowFixture::openRun(const std::string& specifier) {
  window_->getRunSession().openRun({specifier});
  waitUntilIdle();
}

void WindowFixture::pressKey(Qt::Key key, Qt::KeyboardModifiers modifiers) {
  QTest::keyClick(window_->windowHandle(), key, modifiers);
  waitUntilIdle();
}

void WindowFixture::clickEntry(EntryId entry) {
  QTest::mouseClick(&getCanvas(), Qt::LeftButton, {},
                    getCanvas().findEntryPosition(entry).value_or(QPointF()).toPoint());
  waitUntilIdle();
}

void WindowFixture::selectFirstHit(const QString& query) {
  window_->findChild<QLineEdit*>("search")->setText(query);
  window_->getStepSession().selectEntry({});
  pressKey(Qt::Key_F3);
  QTRY_VERIFY_WITH_TIMEOUT(window_->getStepSession().getSelection(), kTimeoutMs);
  waitUntilIdle();
}

bool WindowFixture::waitForInspectorText(const QString& text) const {
  return QTest::qWaitFor([&] { return window_->findChild<QTextBrowser*>("inspector")->toPlainText().contains(text); },
                         kTimeoutMs);
}

bool WindowFixture::waitForListText(const QString& text) const {
  const auto containsText = [&](const ListPanel* list) { return hasRowContaining(*list, text); };
  return QTest::qWaitFor([&] { return std::ranges::any_of(window_->findChildren<ListPanel*>(), containsText); },
                         kTimeoutMs);
}

std::string WindowFixture::getStepName() const { return getViewState().step.stepRefs.after.getStepInfo().name; }

const Node& WindowFixture::getSelectedNode() const {
  return getViewState().step.getDiff().getNode(window_->getStepSession().getSelection());
}

std::string WindowFixture::getWarningText() const {
  QString warningText;
  for (const QLabel* label : window_->findChildren<QLabel*>("warning")) {
    if (label->isVisible()) warningText += label->text();
  }
  return warningText.toStdString();
}

bool WindowFixture::isDockRaised(const QString& dockName) const {
  const auto* dock = window_->findChild<QDockWidget*>(dockName);
  return dock->isVisible() && window_->rect().contains(dock->geometry().center());
}

}  // namespace passlens::test
