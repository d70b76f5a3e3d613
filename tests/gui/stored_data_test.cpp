// Tests that project files and bookmarks survive later releases and concurrent windows.
#include "app/gui/window/project_controller.h"
#include "app/platform/autosave.h"
#include "tests/gui/test_classes.h"
#include "tests/gui/window_fixture.h"
#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

QStringList getNotes(const std::vector<Bookmark>& bookmarks) {
  QStringList notes;
  for (const Bookmark& bookmark : bookmarks) notes << QString::fromStdString(bookmark.note);
  return notes;
}

}  // namespace

class StoredDataTest : public WindowFixture {
  Q_OBJECT

 private Q_SLOTS:
  // The window of release 0.1.0 saved this file. Never edit or regenerate it.
  void opensProjectOfRelease010() {
    openRun(PASSLENS_SOURCE_DIR "/tests/data/project_v1/work.passlens");
    const BranchedRun& branched = *getWindow().getRunSession().getBranchedRun();
    QVERIFY(branched.pendingWhatIfs.empty());
    const StepId passStep = branched.run.findStepByFile("what-if/maxpool_to_maxpool_with_argmax_1");
    QVERIFY(passStep);
    const ChangeCounts& changes = branched.summaries.at(passStep).changes;
    QCOMPARE(std::tuple(changes.addedCount, changes.removedCount, changes.rewiredCount), std::tuple(8, 4, 5));
    QCOMPARE(branched.whatIfs.at(1).pipelineOptions.passOptions, (OptionMap{{"release", "1.5.2"}}));
    QCOMPARE(branched.whatIfs.at(1).pipelineOptions.skippedNames.size(), 16);

    QCOMPARE(getStepName(), "cse");
    QCOMPARE(getSelectedNode().id, "%25");
    QCOMPARE(getSelectedNode().getShortName(), "MatMul-op31");

    const SimulationOptions& options = getWindow().getSimulationSession().getOptions();
    QCOMPARE(options.device, sim::Device::Ascend910b);
    QCOMPARE(options.seed, 42);
    QCOMPARE(options.fillValues, (decltype(options.fillValues){{"conv1.weight", 0.05F}}));
    QCOMPARE(options.findFloat32Nodes(*getWindow().getStepSession().getGraph()),
             std::set<NodeId>{getWindow().getSimulationSession().getSelectedNode()});
    pressKey(Qt::Key_S);
    QCOMPARE(getWindow().getSimulationSession().getExecutedKernelCount(), 63);
    QVERIFY(getWindow().getSimulationSession().getCompletedSimulation()->result.overflows.empty());

    const std::vector<Bookmark>& bookmarks = getWindow().getBookmarkSession().getBookmarks();
    QCOMPARE(getNotes(bookmarks),
             QStringList({"Front-end result, before lowering", " \"argmax\" <b> & 100%", "Kept in float32"}));
    for (const Bookmark& bookmark : bookmarks) QVERIFY(branched.run.findStepByFile(bookmark.position.step));
  }

  void twoWindowsMergeTheirBookmarks() {
    const TestDirectory directory;
    directory.writeFile("00_parse_0000.ir", makeIrText({"%0 = Neg(%a)"}));
    directory.writeFile("01_validate_0001.ir", makeIrText({"%0 = Abs(%a)"}));
    MainWindow otherWindow;
    otherWindow.getRunSession().openRun({directory.getPath().string() + "@parse"});
    QTRY_VERIFY_WITH_TIMEOUT(otherWindow.getStepSession().getViewState() != nullptr, kTimeoutMs);
    openRun(directory.getPath().string() + "@validate");

    getWindow().getBookmarkSession().setCurrentBookmark("first");
    otherWindow.getBookmarkSession().setCurrentBookmark("second");
    getWindow().getBookmarkSession().setCurrentBookmark("first, edited");
    otherWindow.close();
    QCOMPARE(getNotes(loadAutosavedProject(directory.getPath()).bookmarks), QStringList({"second", "first, edited"}));
  }

  void keepsBookmarksThatRelease010StoredInSettings() {
    const TestDirectory directory;
    directory.writeFile("00_parse_0000.ir", makeIrText({"%0 = Neg(%a)"}));
    const std::string canonicalPath = std::filesystem::canonical(directory.getPath());
    QSettings().setValue(
        "work/" + QString::number(computeFingerprint(canonicalPath), 16),
        QString::fromStdString(readFileContent(PASSLENS_SOURCE_DIR "/tests/data/gui/project_in_settings.json")));
    openRun(directory.getPath());
    getWindow().close();
    QSettings().clear();
    QCOMPARE(getNotes(loadAutosavedProject(directory.getPath()).bookmarks), QStringList({"old"}));
  }

  void projectAndExportDoNotOverwriteInputs() {
    const TestDirectory directory;
    const std::string text = makeIrText({"%0 = Neg(%a)"});
    const std::string path = directory.writeFile("graph.ir", text);
    openRun(path);
    getWindow().findChild<ProjectController*>()->saveProject(path);
    getWindow().getExportController().saveImage(QString::fromStdString(path));
    waitUntilIdle();
    QVERIFY(getWarningText().contains("would overwrite an input"));
    QCOMPARE(readFileContent(path), text);
  }
};

std::unique_ptr<QObject> makeStoredDataTest() { return std::make_unique<StoredDataTest>(); }

}  // namespace passlens::test

#include "stored_data_test.moc"
