// Tests of pass replay, what-if steps and match failure reports in the window.
#include <QDialog>
#include <QLineEdit>
#include <QMenu>

#include "app/analysis/step_specifier.h"
#include "app/gui/window/dock_ids.h"
#include "app/gui/window/lowering_dialog.h"
#include "tests/gui/test_classes.h"
#include "tests/gui/window_fixture.h"

namespace passlens::test {

class PassesTest : public WindowFixture {
  Q_OBJECT

 private Q_SLOTS:
  void replaysRecordedStepAndNavigatesMatches() {
    openRun(getExamplePath() + "@trans_data_split");
    QVERIFY(waitForListText("The replay agrees with the dump"));
    QVERIFY(!isDockRaised(dock_id::kMatches));
    pressKey(Qt::Key_Period);
    QVERIFY(isDockRaised(dock_id::kMatches));
    pressKey(Qt::Key_Period);
    QCOMPARE(getViewState().matchIndex, 1);
    QCOMPARE(getViewState().step.getDiff().getChangeCounts().removedCount, 1);
    QCOMPARE(getViewState().bindings.at(0).name, "conversion");
    QCOMPARE(getViewState().step.getDiff()[getViewState().bindings.at(0).entries.at(0)].status, DiffStatus::Removed);
    pressKey(Qt::Key_Comma);
    QCOMPARE(getViewState().matchIndex, 0);
    pressKey(Qt::Key_M);
    QCOMPARE(getViewState().step.getDiff().getChangeCounts().removedCount, 4);
  }

  void runPassAppendsWhatIfStep() {
    openRun(getExamplePath("lite-conv-split-2.0.0") + "@dilated/00_converted_0000.ms");
    pressKey(Qt::Key_R);
    auto* dialog = getWindow().findChild<QDialog*>();
    dialog->findChild<QLineEdit*>("rates")->setText("one");
    dialog->accept();
    QVERIFY(getWarningText().contains("such as 1:2"));
    dialog->findChild<QLineEdit*>("rates")->setText("1:3");
    dialog->accept();
    waitUntilIdle();
    QCOMPARE(getViewState().replay->status, Replay::ReplayStatus::WhatIf);
    QCOMPARE(getViewState().step.stepRefs.before.getStepInfo().name, "converted");
    QVERIFY(waitForListText("miscompiled by a MindSpore release"));
  }

  void loweringWithoutPassIsComparedWithFirstLowering() {
    openRun(getExamplePath());
    pressKey(Qt::Key_G);
    getWindow().findChild<LoweringDialog*>()->accept();
    waitUntilIdle();
    QVERIFY(waitForListText("DefaultFormat → NC1HWC0"));
    const Run run = *getWindow().getRunSession().getRun();
    const StepId firstLoweringStep = getWindow().getStepSession().getStep();
    getWindow().getStepSession().showStep({run, getStepsByName(run, "derelu_fusion").back()});
    waitUntilIdle();
    getWindow().activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&getWindow()));
    pressKey(Qt::Key_G, Qt::ShiftModifier);
    QCOMPARE(getViewState().step.stepRefs.before.step, firstLoweringStep);
    QCOMPARE_GT(getViewState().step.getDiff().getChangeCounts().addedCount, 0U);
  }

  void whyNotReportsFailedGuardForSelectedNode() {
    openRun(getExamplePath() + "@Conv2DBackpropEltwiseFusionPass");
    QVERIFY(waitForListText("became FusionOp_Conv2DBackpropInput_ReluGradV2"));
    QTest::keyClicks(getWindow().findChild<QLineEdit*>("search"), "ReluGradV2-op307");
    pressKey(Qt::Key_F3);
    QVERIFY(waitForInspectorText("ReluGradV2-op307"));
    auto* menu = getWindow().findChild<QMenu*>("whyNotMenu");
    QVERIFY(menu != nullptr);
    Q_EMIT menu->aboutToShow();
    for (QAction* action : menu->actions()) {
      if (action->text() == "Conv2DBackpropEltwiseFusionPass") action->trigger();
    }
    QVERIFY(
        waitForListText("C12: input 1: expected Conv2DBackpropInput, got DepthwiseConv2dNativeBackpropInput-op200"));
  }
};

std::unique_ptr<QObject> makePassesTest() { return std::make_unique<PassesTest>(); }

}  // namespace passlens::test

#include "passes_test.moc"
