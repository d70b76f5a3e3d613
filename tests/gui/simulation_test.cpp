// Tests of the simulator controls and the tensor tables in the window.
#include <QTableView>

#include "app/gui/panels/tensor_panel.h"
#include "tests/gui/test_classes.h"
#include "tests/gui/window_fixture.h"
#include "tests/support/passes.h"
#include "tests/support/simulations.h"

namespace passlens::test {
namespace {

bool waitForTensorValues(const MainWindow& window, NodeId node) {
  const auto* panel = window.findChild<TensorPanel*>();
  return QTest::qWaitFor([&] { return panel->getInspection() != nullptr && panel->getInspection()->node == node; },
                         WindowFixture::kTimeoutMs);
}

}  // namespace

class SimulationTest : public WindowFixture {
  Q_OBJECT

 private Q_SLOTS:
  void simulationBreaksOnOverflowAndFloat32OverrideRemovesIt() {
    const TestDirectory directory;
    openRun(directory.writeFile(
        "g.ir", makeIrText({"%0 = Abs(%a)", "%1 = Add(%0, F32(70000))", makeHostTypeLine("Float16", "2, 3"),
                            "%2 = Tanh(%1)", "%3 = NPUClearFloatStatusV2(%2)", "%4 = NPUGetFloatStatusV2(%3)"})));
    const SimulationSession& session = getWindow().getSimulationSession();
    pressKey(Qt::Key_S);
    QCOMPARE(session.getExecutedKernelCount(), 2);
    QCOMPARE(getSelectedNode().op, "Add");
    QVERIFY(getWarningText().contains("No read of the float-status flag sees the overflow in Add"));
    QVERIFY(waitForTensorValues(getWindow(), session.getSelectedNode()));
    QCOMPARE(getWindow().findChild<TensorPanel*>()->getInspection()->statistics.min, 65504);
    pressKey(Qt::Key_F8);
    QCOMPARE(getSelectedNode().op, "Tanh");
    pressKey(Qt::Key_F8, Qt::ShiftModifier);
    pressKey(Qt::Key_W);
    QVERIFY(session.getCompletedSimulation()->result.overflows.empty());
  }

  void hostAndDeviceTablesSynchronizeSelection() {
    const TestDirectory directory;
    openRun(directory.writeFile(
        "g.ir", makeIrText({"%0 = TransData(%a)", makeHostTypeLine("Float32", "2, 3"),
                            makeDeviceTypeLine("Float32xND{2, 3}", "Float32xFRACTAL_NZ{1, 1, 16, 16}")})));
    pressKey(Qt::Key_F8);
    QVERIFY(waitForTensorValues(getWindow(), getWindow().getSimulationSession().getSelectedNode()));
    auto* hostTable = getWindow().findChild<QTableView*>("hostGrid");
    auto* deviceTable = getWindow().findChild<QTableView*>("deviceGrid");
    hostTable->setCurrentIndex(hostTable->model()->index(1, 2));
    QCOMPARE(deviceTable->currentIndex(), deviceTable->model()->index(1, 2));
    deviceTable->setCurrentIndex(deviceTable->model()->index(1, 3));
    QVERIFY(!hostTable->currentIndex().isValid());
    QCOMPARE(deviceTable->currentIndex().data(Qt::BackgroundRole).value<QBrush>().style(), Qt::BDiagPattern);
  }
};

std::unique_ptr<QObject> makeSimulationTest() { return std::make_unique<SimulationTest>(); }

}  // namespace passlens::test

#include "simulation_test.moc"
