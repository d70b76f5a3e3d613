// Tests of the window's run analyses and of navigation in large graphs.
#include <set>

#include "app/gui/panels/run_search_panel.h"
#include "app/gui/panels/source_panel.h"
#include "tests/gui/test_classes.h"
#include "tests/gui/window_fixture.h"
#include "tests/support/graphs.h"

namespace passlens::test {

class AnalysisTest : public WindowFixture {
  Q_OBJECT

 private Q_SLOTS:
  void historyLinkNavigatesToOriginAndBackRestoresView() {
    openRun(getExamplePath() + "@TbeBufferFusion");
    selectFirstHit("op:FusionOp_Conv2D_BNTrainingReduce");
    const std::string fusedNodeName = getSelectedNode().name;
    QVERIFY(waitForInspectorText("bn_split"));
    auto* inspector = getWindow().findChild<QTextBrowser*>("inspector");
    Q_EMIT inspector->anchorClicked(inspector->document()->find("bn_split").charFormat().anchorHref());
    waitUntilIdle();
    QCOMPARE(getStepName(), "bn_split");
    QCOMPARE(getSelectedNode().op, "BNTrainingReduce");

    pressKey(Qt::Key_Left, Qt::AltModifier);
    QCOMPARE(getStepName(), "TbeBufferFusion");
    QCOMPARE(getSelectedNode().name, fusedNodeName);
    pressKey(Qt::Key_Right, Qt::AltModifier);
    QCOMPARE(getSelectedNode().op, "BNTrainingReduce");
  }

  void sourceLineNavigatesToItsNodes() {
    const TestDirectory directory;
    const std::string pythonPath = directory.writeFile("net.py", "y = -x\nz = exp(y)\n# the end\n");
    openRun(directory.writeFile("g.ir", makeIrText({"%0 = Neg(%a)", "# In file /gone/net.py:1/y = -x/", "%1 = Exp(%0)",
                                                    "# In file /gone/net.py:2/z = exp(y)/"})));
    selectFirstHit("op:Neg");
    pressKey(Qt::Key_V);
    QVERIFY(waitForListText("z = exp(y)"));
    auto* sourcePanel = getWindow().findChild<SourcePanel*>();
    sourcePanel->setLocalPath(QString::fromStdString(pythonPath));
    QVERIFY(waitForListText("# the end"));
    sourcePanel->findChild<LinkList*>()->activateRow(1);
    selectFirstHit(getWindow().findChild<QLineEdit*>("search")->text());
    QCOMPARE(getSelectedNode().op, "Exp");
  }

  void bisectNavigatesToMiscompilingPass() {
    openRun(getExamplePath("lite-conv-split-2.0.0") + "@dilated/00_converted_0000.ms");
    pressKey(Qt::Key_B, Qt::ShiftModifier);
    QVERIFY(waitForListText("expected shape (1×4×32×32), got (1×4×30×32)"));
    waitUntilIdle();
    QCOMPARE(getStepName(), "multi_conv_split");
  }

  void runComparisonShowsFirstDivergence() {
    const TestDirectory currentRun;
    const TestDirectory baselineRun;
    for (const TestDirectory* directory : {&currentRun, &baselineRun})
      directory->writeFile("00_parse_0000.ir", makeIrText({"%0 = Neg(%a)", "%1 = Exp(%0)"}));
    baselineRun.writeFile("opt_pass_0_fuse_0001.ir", makeIrText({"%0 = NegExp(%a)"}));
    currentRun.writeFile("opt_pass_0_fuse_0001.ir", readFileContent(currentRun.getPath() / "00_parse_0000.ir"));
    openRun(currentRun.getPath());
    getWindow().getComparisonSession().compareWithRun(baselineRun.getPath());
    QVERIFY(waitForListText("first diverge at fuse"));
    waitUntilIdle();
    QCOMPARE(getOperatorsByStatus(DiffStatus::Removed, getViewState().step.getDiff()),
             std::vector<std::string>{"NegExp"});
  }

  void failedComparisonJobIsShownInBanner() {
    const TestDirectory directory;
    openRun(directory.writeFile("g.ir", makeIrText({"%0 = Neg(%a)"})));
    QCOMPARE(getWarningText(), "");
    getWindow().getComparisonSession().compareWithRun(directory.getPath() / "missing_run");
    waitUntilIdle();
    QVERIFY(getWarningText().contains("missing_run"));
  }

  void failedPanelJobIsShownInPanel() {
    openRun(getExamplePath("lite-conv-split-2.0.0") + "@dilated/00_converted_0000.ms");
    getWindow().getSimulationSession().setOptions({.memoryBudget = 1});
    pressKey(Qt::Key_B, Qt::ShiftModifier);
    const auto* panel = getWindow().findChild<ListPanel*>("bisectPanel");
    QVERIFY2(panel->getPlaceholderText().contains("exceeds the memory budget"),
             qPrintable(panel->getPlaceholderText()));
  }

  void searchesAllSteps() {
    openRun(getExamplePath());
    pressKey(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
    getWindow().findChild<QLineEdit*>("search")->setText("op:BNTrainingReduce");
    QVERIFY(waitForListText("bn_split"));
    getWindow().findChild<RunSearchPanel*>("runSearchPanel")->activateRow(0);
    waitUntilIdle();
    QCOMPARE(getStepName(), "bn_split");
  }

  void groupExpandsOnClickAndCollapsesOnShortcut() {
    openRun(getExamplePath() + "@insert_trans_op");
    pressKey(Qt::Key_5);
    pressKey(Qt::Key_Z, Qt::ShiftModifier);
    const ScenePtr collapsedScene = getViewState().scene;
    const auto group =
        std::ranges::find_if(collapsedScene->nodes, [](const NodeItem& item) { return static_cast<bool>(item.group); });
    QVERIFY(group != collapsedScene->nodes.end());
    getCanvas().ensureEntryVisible(group->entry);
    const auto position = getCanvas().findEntryPosition(group->entry);
    clickEntry(group->entry);
    QCOMPARE_GT(getViewState().scene->nodes.size(), collapsedScene->nodes.size());
    QCOMPARE(getCanvas().findEntryPosition(group->entry), position);
    pressKey(Qt::Key_Z);
    QCOMPARE(getViewState().scene->nodes.size(), collapsedScene->nodes.size());
  }

  void phaseFilterShowsOnlyOptimizer() {
    openRun(getExamplePath() + "@validate");
    pressKey(Qt::Key_8);
    std::set<std::string> drawnOperators;
    for (const NodeItem& item : getViewState().scene->nodes)
      drawnOperators.insert(getViewState().step.getDiff().getNode(item.entry).op);
    QVERIFY(drawnOperators.contains("ApplyMomentum"));
    QVERIFY(!drawnOperators.contains("Conv2D"));
  }
};

std::unique_ptr<QObject> makeAnalysisTest() { return std::make_unique<AnalysisTest>(); }

}  // namespace passlens::test

#include "analysis_test.moc"
