// Tests the window against files that change while it shows them, and against random input.
#include <format>
#include <random>

#include <QAbstractItemModelTester>

#include "tests/gui/test_classes.h"
#include "tests/gui/window_fixture.h"
#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

/// Returns the text of a graph that applies `op` `length` times.
std::string makeChainText(const std::string& op, int length) {
  std::vector<std::string> lines;
  lines.reserve(static_cast<size_t>(length));
  for (int i = 0; i < length; ++i)
    lines.push_back(std::format("%{} = {}(%{})", i, op, i == 0 ? "a" : std::to_string(i - 1)));
  return makeIrText(lines);
}

/// Applies one random action at a time to a window, or to the dump directory that it shows.
class RandomUser {
 public:
  RandomUser(WindowFixture& fixture, const TestDirectory& directory, unsigned seed)
      : fixture_(&fixture), directory_(&directory), random_(seed) {
    for (const char* step : {"validate", "conv2d_unify_mindir", "bn_split", "Conv2DBackpropEltwiseFusionPass"}) {
      const StepRef stepRef = getExampleStep(step);
      contents_.push_back(readFileContent(stepRef.run.getFilePath(stepRef.step)));
    }
    for (size_t index = 0; index < contents_.size(); ++index) directory.writeFile(kFileNames[index], contents_[index]);
    contents_.insert(contents_.end(), {makeChainText("Neg", 2), contents_.front().substr(0, 40000), ""});
  }

  void performAction() {
    MainWindow& window = fixture_->getWindow();
    switch (const size_t choice = pickIndex(100); choice < 70 ? 0 : choice / 5) {
      case 14:
        selectNode();
        break;
      case 15:
        window.findChild<QLineEdit*>("search")->setText(pickIndex(2) == 0 ? "conv" : "op:ReLU");
        break;
      case 16:
      case 17:
        chooseListRow();
        break;
      case 18:
        changeFile();
        break;
      case 19:
        window.getRunSession().pollForChanges();
        break;
      default:
        QTest::keyClick(window.windowHandle(), kKeys[pickIndex(kKeys.size())]);
    }
  }

 private:
  static constexpr std::array kFileNames{
      "00_validate_0000.ir", "hwopt_pm_0_conv2d_unify_mindir_0001.ir", "hwopt_pm_1_bn_split_0002.ir",
      "hwopt_pm_2_Conv2DBackpropEltwiseFusionPass_0003.ir", "hwopt_pm_3_late_pass_0004.ir"};
  static constexpr std::array kKeys{Qt::Key_Right,
                                    Qt::Key_Right,
                                    Qt::Key_Left,
                                    Qt::Key_Home,
                                    Qt::Key_End,
                                    Qt::Key_Backspace,
                                    Qt::Key_N,
                                    Qt::Key_P,
                                    Qt::Key_A,
                                    Qt::Key_C,
                                    Qt::Key_1,
                                    Qt::Key_2,
                                    Qt::Key_3,
                                    Qt::Key_4,
                                    Qt::Key_4,
                                    Qt::Key_5,
                                    Qt::Key_6,
                                    Qt::Key_7,
                                    Qt::Key_8,
                                    Qt::Key_U,
                                    Qt::Key_J,
                                    Qt::Key_E,
                                    Qt::Key_X,
                                    Qt::Key_Z,
                                    Qt::Key_O,
                                    Qt::Key_V,
                                    Qt::Key_K,
                                    Qt::Key_T,
                                    Qt::Key_BracketRight,
                                    Qt::Key_BracketLeft,
                                    Qt::Key_Escape,
                                    Qt::Key_F,
                                    Qt::Key_F3,
                                    Qt::Key_F5,
                                    Qt::Key_Period,
                                    Qt::Key_Comma,
                                    Qt::Key_M,
                                    Qt::Key_S,
                                    Qt::Key_F8,
                                    Qt::Key_W};

  size_t pickIndex(size_t count) { return random_() % count; }

  void selectNode() {
    const ViewState* viewState = fixture_->getWindow().getStepSession().getViewState();
    if (viewState == nullptr || viewState->scene->nodes.empty()) return;
    Q_EMIT fixture_->getCanvas().entrySelected(
        viewState->scene->nodes[LayoutNodeId(pickIndex(viewState->scene->nodes.size()))].entry);
  }

  void chooseListRow() {
    QList<ListPanel*> lists = fixture_->getWindow().findChildren<ListPanel*>();
    lists.removeIf([](const ListPanel* list) { return list->model()->rowCount() == 0; });
    if (lists.empty()) return;
    ListPanel& list = *lists[static_cast<qsizetype>(pickIndex(static_cast<size_t>(lists.size())))];
    const auto row = static_cast<int>(pickIndex(static_cast<size_t>(list.model()->rowCount())));
    list.setCurrentIndex(list.model()->index(row, 0));
  }

  void changeFile() {
    const size_t index = pickIndex(kFileNames.size());
    if (index > 0 && pickIndex(4) == 0) {
      std::filesystem::remove(directory_->getPath() / kFileNames[index]);
    } else {
      directory_->writeFile(kFileNames[index], contents_[pickIndex(contents_.size())]);
    }
  }

  WindowFixture* fixture_;
  const TestDirectory* directory_;
  std::mt19937 random_;
  std::vector<std::string> contents_;
};

}  // namespace

class ChangingFilesTest : public WindowFixture {
  Q_OBJECT

 private Q_SLOTS:
  void selectionReturnsAfterPhaseFilter() {
    openRun(getExamplePath() + "@validate");
    selectFirstHit("op:Conv2D");
    const std::string expectedId = getSelectedNode().id;
    pressKey(Qt::Key_Escape);
    pressKey(Qt::Key_7);
    pressKey(Qt::Key_5);
    QVERIFY(getWindow().getStepSession().getSelection());
    QCOMPARE(getSelectedNode().id, expectedId);
  }

  void overwrittenSingleFileIsReloaded() {
    const TestDirectory directory;
    openRun(directory.writeFile("graph.ir", makeChainText("Neg", 300)));
    directory.writeFile("graph.ir", makeChainText("Abs", 2));
    selectFirstHit("%299");
    QTRY_VERIFY_WITH_TIMEOUT(getWindow().getStepSession().getGraph()->getCalls().size() == 3, kTimeoutMs);
    selectFirstHit("op:Abs");
    QCOMPARE(getSelectedNode().op, "Abs");
  }

  void historyIncludesStepThatIsWrittenLater() {
    const TestDirectory directory;
    directory.writeFile("00_parse_0000.ir", makeIrText({"%0 = Neg(%a)", "%1 = Abs(%0)"}));
    openRun(directory.getPath());
    selectFirstHit("op:Neg");
    directory.writeFile("01_late_pass_0001.ir", makeIrText({"%0 = Abs(%a)"}));
    QVERIFY(waitForInspectorText("late_pass"));
    QCOMPARE(getSelectedNode().op, "Neg");
  }

  // The environment variable PASSLENS_TEST_SEED selects the sequence of actions.
  void survivesRandomInputWhileFilesChange() {
    for (const QAbstractItemView* view : getWindow().findChildren<QAbstractItemView*>()) {
      // The tester traverses an entire model at each change, which is too slow for thousands of lines of text.
      if (!view->inherits("QTableView") && !view->inherits("QHeaderView") && !view->inherits("QTreeWidget"))
        new QAbstractItemModelTester(view->model(), QAbstractItemModelTester::FailureReportingMode::Fatal,
                                     &getWindow());
    }
    const TestDirectory directory;
    const unsigned seed = qEnvironmentVariable("PASSLENS_TEST_SEED", "7").toUInt();
    qInfo("PASSLENS_TEST_SEED=%u", seed);
    RandomUser user(*this, directory, seed);
    openRun(directory.getPath());
    for (int i = 0; i < 800; ++i) {
      user.performAction();
      QTest::qWait(i % 4);
      if (i % 16 == 0) waitUntilIdle();
      const StepSession& steps = getWindow().getStepSession();
      if (steps.getStep())
        QCOMPARE_LT(steps.getStep().value, getWindow().getRunSession().getRun()->getTimeline().steps.size());
      if (steps.getSelection())
        QCOMPARE_LT(steps.getSelection().value, getViewState().step.getDiff().getEntries().size());
    }
    directory.writeFile("00_validate_0000.ir", makeChainText("Abs", 5));
    openRun(directory.getPath().string() + "@validate");
    QCOMPARE(getWindow().getStepSession().getGraph()->getCalls().size(), 6);
  }
};

std::unique_ptr<QObject> makeChangingFilesTest() { return std::make_unique<ChangingFilesTest>(); }

}  // namespace passlens::test

#include "changing_files_test.moc"
