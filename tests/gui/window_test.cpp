// Tests of opening runs, navigating their steps and exporting diagrams in the window.
#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QSettings>

#include "app/gui/panels/steps_panel.h"
#include "app/gui/window/dock_ids.h"
#include "tests/gui/test_classes.h"
#include "tests/gui/window_fixture.h"
#include "tests/support/graphs.h"

namespace passlens::test {

class WindowTest : public WindowFixture {
  Q_OBJECT

 private Q_SLOTS:
  void opensOnKernelRewriteAndRightKeyVisitsChangedSteps() {
    openRun(getExamplePath());
    QCOMPARE(getStepName(), "conv2d_unify_mindir");
    QCOMPARE_LT(getViewState().scene->nodes.size(), 12U);
    for (int i = 0; i < 3; ++i) pressKey(Qt::Key_Right);
    QCOMPARE(getStepName(), "momentum_unify_output");
    pressKey(Qt::Key_C);
    pressKey(Qt::Key_Left);
    QCOMPARE(getStepName(), "ftrl_unify_output");
  }

  void navigatesRewritesInBothDirectionsAndExpandsContext() {
    openRun(getExamplePath() + "@bn_split");
    pressKey(Qt::Key_P);
    QCOMPARE(std::get<RewriteCursor>(getViewState().focusTarget).rewriteIndex, 4);
    pressKey(Qt::Key_N);
    QCOMPARE(std::get<RewriteCursor>(getViewState().focusTarget).rewriteIndex, 0);
    const size_t initialNodeCount = getViewState().scene->nodes.size();
    pressKey(Qt::Key_BracketRight);
    QCOMPARE_GT(getViewState().scene->nodes.size(), initialNodeCount);
  }

  void selectionKeepsNodeAndPositionAcrossSteps() {
    openRun(getExamplePath() + "@matmul_biasadd_fusion");
    pressKey(Qt::Key_5);
    clickEntry(getWindow().getStepSession().getSelection());
    const std::string name = getSelectedNode().name;
    const QPointF position = getCanvas().findSelectionPosition().value_or(QPointF());
    pressKey(Qt::Key_Right);
    QCOMPARE(getStepName(), "derelu_fusion");
    QCOMPARE(getSelectedNode().name, name);
    QCOMPARE_LE((getCanvas().findSelectionPosition().value_or(QPointF(-9, -9)) - position).manhattanLength(), 2);
  }

  void inspectorTracesFusionOpMembersAndSourceAcrossSteps() {
    openRun(getExamplePath() + "@d_end");
    QTest::keyClicks(getWindow().findChild<QLineEdit*>("search"), "FusionOp_Conv2D_BN");
    pressKey(Qt::Key_F3);
    QVERIFY(waitForInspectorText("built by TbeBufferFusion"));
    QVERIFY(waitForInspectorText("2\nBNTrainingReduce"));
    QVERIFY(waitForInspectorText("nets.py:79"));
  }

  void inspectorEscapesDumpText() {
    const TestDirectory directory;
    getWindow().getRunSession().openRun({directory.writeFile("a.ir", makeIrText({"%0 = Neg(%a) {k: 1}"})),
                                         directory.writeFile("b.ir", makeIrText({"%0 = Neg(%a) {k: <b>bold</b>}"}))});
    waitUntilIdle();
    QVERIFY(waitForInspectorText("− 1\n+ <b>bold</b>"));
  }

  void zoomKeepsPointUnderCursorFixed() {
    openRun(getExamplePath() + "@bn_split");
    const QPointF nodePosition = getCanvas().findSelectionPosition().value_or(QPointF());
    const double zoom = getCanvas().getCamera().getZoom();
    QWheelEvent wheel(nodePosition, nodePosition, {}, {0, 240}, {}, Qt::ControlModifier, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&getCanvas(), &wheel);
    QCOMPARE_LE(std::abs(getCanvas().getCamera().getZoom() - (zoom * 1.2 * 1.2)), 1e-9);
    QCOMPARE_LE((getCanvas().findSelectionPosition().value_or(QPointF()) - nodePosition).manhattanLength(), 2);
  }

  void exportsDiagramToFileAndClipboard() {
    const TestDirectory directory;
    openRun(getExamplePath() + "@trans_data_split");
    getWindow().getExportController().saveImage(QString::fromStdString(directory.getPath() / "x.svg"));
    waitUntilIdle();
    QVERIFY(readFileContent(directory.getPath() / "x.svg").contains("(1 of 4)"));
    pressKey(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    QCOMPARE_GT(QApplication::clipboard()->image().height(), 2 * getViewState().scene->bounds.height());
  }

  void droppedDirectoryOpensAndIsAddedToRecentList() {
    const TestDirectory directory;
    directory.writeFile("00_parse_0000.ir", makeIrText({}));
    QMimeData mime;
    mime.setUrls({QUrl::fromLocalFile(directory.getPath().c_str())});
    QDragEnterEvent enter({}, Qt::CopyAction, &mime, {}, {});
    QDropEvent drop({}, Qt::CopyAction, &mime, {}, {});
    QApplication::sendEvent(&getWindow(), &enter);
    QApplication::sendEvent(&getWindow(), &drop);
    waitUntilIdle();
    QCOMPARE(getStepName(), "parse");
    QCOMPARE(QSettings().value("recent").toList().value(0).toStringList(), QStringList(directory.getPath().c_str()));
  }

  void malformedStepReportsErrorAndOtherStepsLoad() {
    const TestDirectory directory;
    directory.writeFile("00_a_0000.ir", makeIrText({}));
    directory.writeFile("01_cut_0001.ir", "# IR entry: @g\n");
    directory.writeFile("02_b_0002.ir", makeIrText({"%0 = Neg(%a)"}));
    openRun(directory.getPath().string() + "@cut");
    QVERIFY(getWarningText().contains("01_cut_0001.ir:1: the file ends before its first subgraph"));
    pressKey(Qt::Key_Right);
    QCOMPARE(getSelectedNode().op, "Neg");
    openRun("no/such/directory");
    QVERIFY(getWarningText().contains("no/such/directory"));
    QCOMPARE(getStepName(), "b");
  }

  void currentStepStaysVisibleWhenListShrinks() {
    openRun(getExamplePath() + "@last");
    getWindow().resize(1400, 500);
    waitUntilIdle();
    const auto* list = getWindow().findChild<StepsPanel*>();
    QVERIFY(list->viewport()->rect().contains(list->visualRect(list->currentIndex()).center()));
  }

  void panelShortcutRaisesPanelBeforeClosingIt() {
    openRun(getExamplePath());
    for (const bool isShown : {true, false, true}) {
      pressKey(Qt::Key_5, Qt::AltModifier);
      QCOMPARE(isDockRaised(dock_id::kWhyNot), isShown);
    }
  }
};

std::unique_ptr<QObject> makeWindowTest() { return std::make_unique<WindowTest>(); }

}  // namespace passlens::test

#include "window_test.moc"
