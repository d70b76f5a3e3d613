// Tests of projects, directory polling, tensor dumps, themes and the command palette.
#include <QAbstractButton>
#include <QMenuBar>

#include "app/gui/panels/bookmarks_panel.h"
#include "app/gui/panels/tensor_panel.h"
#include "app/gui/window/command_palette.h"
#include "app/gui/window/project_controller.h"
#include "app/gui/window/style.h"
#include "app/platform/preferences.h"
#include "app/text/formatting.h"
#include "app/text/language.h"
#include "core/io/tensor/npy.h"
#include "tests/gui/test_classes.h"
#include "tests/gui/window_fixture.h"
#include "tests/support/files.h"
#include "tests/support/graph_engine.h"
#include "tests/support/graphs.h"
#include "tests/support/networks.h"
#include "tests/support/passes.h"
#include "tests/support/wire_format.h"

namespace passlens::test {
namespace {

namespace fs = std::filesystem;

std::string makeNegAbsText() {
  return makeNetworkText({"x f32 1,2"},
                         {"%0 = Neg(%x) : f32 1,2 # Default/Neg-op0", "%1 = Abs(%0) : f32 1,2 # Default/Abs-op1"});
}

}  // namespace

class ProjectTest : public WindowFixture {
  Q_OBJECT

 private Q_SLOTS:
  void projectIsRestoredAfterDirectoryIsMoved() {
    const TestDirectory directory;
    directory.writeFile("a/run/00_validate_0000.ir", makeNegAbsText());
    openRun(directory.getPath() / "a/run");
    getWindow().getRunSession().runLowering(StepId(0), {.skippedNames = {"mul_add_fusion"}});
    waitUntilIdle();
    selectFirstHit("Abs");
    getWindow().getSimulationSession().setOptions({.device = sim::Device::Host,
                                                   .seed = 7,
                                                   .float32NodeIds = {getSelectedNode().id},
                                                   .fillValues = {{"x", HUGE_VALF}}});
    getWindow().getBookmarkSession().setCurrentBookmark("溢出 here");
    auto* projectController = getWindow().findChild<ProjectController*>();
    projectController->saveProject(directory.getPath() / "a/work.passlens");
    Project expected = projectController->makeProject();
    QCOMPARE(expected.whatIfs.size(), 1);

    openRun(getExamplePath());
    fs::rename(directory.getPath() / "a", directory.getPath() / "b");
    openRun(directory.getPath() / "b/work.passlens");
    expected.paths = {fs::canonical(directory.getPath() / "b/run")};
    QCOMPARE(projectController->makeProject(), expected);
    QVERIFY(getSelectedNode().op.contains("Abs"));
    QVERIFY(waitForListText("溢出 here"));
  }

  void reopenedRunRestoresPositionAndBookmarks() {
    openRun(getExamplePath() + "@bn_split");
    getWindow().getBookmarkSession().setCurrentBookmark("first");
    pressKey(Qt::Key_Right);
    const std::string lastStepName = getStepName();
    openRun(getExamplePath("gpu-overflow-2.0.0.dev"));
    openRun(getExamplePath());
    QCOMPARE(getStepName(), lastStepName);
    getWindow().findChild<BookmarksPanel*>()->activateRow(0);
    waitUntilIdle();
    QCOMPARE(getStepName(), "bn_split");
  }

  void directoryChangesAreReloadedAndWhatIfsPreserved() {
    const TestDirectory directory;
    const std::string text = makeNegAbsText();
    directory.writeFile("00_validate_0000.ir", text);
    directory.writeFile("01_next_0001.ir", text.substr(0, text.find("  %1")));
    openRun(directory.getPath().string() + "@next");
    QVERIFY(getWarningText().contains("the file ends inside"));
    directory.writeFile("01_next_0001.ir", text);
    QTRY_VERIFY_WITH_TIMEOUT(getWarningText().empty(), kTimeoutMs);

    getWindow().getRunSession().runPass(StepId(0), getBuiltInPass("mul_add_fusion"), {});
    waitUntilIdle();
    directory.writeFile("02_last_0002.ir", text);
    QTRY_VERIFY_WITH_TIMEOUT(getWindow().getStepSession().getStep() == StepId(3), kTimeoutMs);
    waitUntilIdle();
    QCOMPARE(getStepName(), "mul_add_fusion");
  }

  void tensorDumpInRunDirectoryShowsValuesAndMismatch() {
    const TestDirectory directory;
    directory.writeFile("graphs/ms_output_trace_code_graph_0.ir", makeNegAbsText());
    for (const auto& [name, value] : {std::pair("Neg.Neg-op0.0.0.1.input", 2.0F),
                                      {"Neg.Neg-op0.0.0.1.output", -2.0F},
                                      {"Abs.Abs-op1.0.0.2.output", 9.0F}})
      directory.writeFile(std::string("net/0/0/") + name + ".0.DefaultFormat.npy",
                          makeNpyHeader(DType::Float32, {1, 2}) + toRawBytes<float>({value, value}));
    openRun(directory.getPath());
    pressKey(Qt::Key_T, Qt::ShiftModifier);
    QVERIFY(waitForListText("first differs from the simulator in Abs-op1"));
    const auto* panel = getWindow().findChild<TensorPanel*>();
    QTRY_VERIFY_WITH_TIMEOUT(panel->getInspection() != nullptr && panel->getInspection()->statistics.max == 9,
                             kTimeoutMs);
  }

  void listsGraphEngineFusionCounts() {
    const TestDirectory directory;
    directory.writeFile("ge_proto_00001_graph_0_Build.txt", makeGraphEngineGraph(makeGraphEngineOp("x", "Data", {})));
    directory.writeFile("fusion_result.json",
                        readFileContent(PASSLENS_SOURCE_DIR "/tests/data/gui/fusion_result.json"));
    openRun(directory.getPath());
    QVERIFY(waitForListText("ConvBnPass"));
  }

  void failedCompilationSelectsFailingNodeAndShowsInputs() {
    const TestDirectory directory;
    std::string text = makeNegAbsText();
    text.insert(text.find("  %1"), "#------------------------> 0\n");
    directory.writeFile("rank_0/om/analyze_fail.ir", text);
    openRun(directory.getPath());
    QCOMPARE(getSelectedNode().op, "Abs");
    QVERIFY(waitForInspectorText("type inference failed here"));
    QVERIFY(waitForInspectorText("f32 1×2"));
  }

  void lowDumpLevelShowsHint() {
    const TestDirectory directory;
    directory.writeFile("graph_build_0_0001.ir", makeIrText({}, "kernel_graph0"));
    openRun(directory.getPath());
    QVERIFY(std::ranges::any_of(getWindow().findChildren<QLabel*>(), [](const QLabel* label) {
      return label->isVisible() && label->text().contains("again with MS_DEV_SAVE_GRAPHS=2");
    }));
  }

  void commandPaletteRunsCommandBySubstring() {
    openRun(getExamplePath() + "@bn_split");
    pressKey(Qt::Key_K, Qt::ControlModifier);
    auto* filterEdit = getWindow().findChild<QLineEdit*>("commandWords");
    QTest::keyClicks(filterEdit, "side by");
    QTest::keyClick(filterEdit, Qt::Key_Return);
    QTRY_VERIFY_WITH_TIMEOUT(getViewState().settings.isSideBySide, kTimeoutMs);
  }

  void shortcutsAreUniqueAndControlsHaveNames() {
    openRun(getExamplePath());
    std::map<QString, int> useCountByShortcut;
    for (const QAction* action : getWindow().findChildren<QAction*>()) {
      for (const QKeySequence& shortcut : action->shortcuts())
        QVERIFY2(++useCountByShortcut[shortcut.toString()] == 1, qPrintable(shortcut.toString()));
    }
    for (const QWidget* widget : getWindow().findChildren<QWidget*>()) {
      const bool needsName =
          widget->inherits("passlens::ListPanel") || widget->inherits("QComboBox") || widget->inherits("QTextBrowser");
      QVERIFY2(!needsName || !widget->accessibleName().isEmpty() || !widget->objectName().isEmpty(),
               widget->metaObject()->className());
    }
  }

  void themeChangeAppliesImmediatelyAndReverts() {
    for (const auto& [choice, theme] : {std::pair("dark", &Theme::getDark()), {"system", &Theme::getLight()}}) {
      kThemePreference.setValue(choice);
      applyStyle();
      QCoreApplication::processEvents();
      QCOMPARE(&Theme::fromPalette(getCanvas().palette()), theme);
    }
  }

  static void chineseTranslationSubstitutesArguments() {
    loadTranslations(QLocale("zh_CN"));
    const QString chinese = formatMessage(makeMessage("the operand %1 is not defined", "%7"));
    loadTranslations(QLocale("en"));
    QCOMPARE(chinese, "输入 %7 未定义");
    QCOMPARE(formatMessage(makeMessage("the file is empty")), "the file is empty");
  }
};

std::unique_ptr<QObject> makeProjectTest() { return std::make_unique<ProjectTest>(); }

}  // namespace passlens::test

#include "project_test.moc"
