// The panel that shows the selected node's output: statistics, a histogram, and its elements in host and device order.
#pragma once

#include <QWidget>

#include "app/gui/models/tensor_model.h"
#include "app/gui/sessions/device_session.h"
#include "app/gui/sessions/simulation_session.h"
#include "app/gui/widgets/async_panel.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QStackedLayout;
class QTableView;

namespace passlens {

class Histogram;

class TensorPanel final : public AsyncPanel<QWidget> {
  Q_OBJECT

 public:
  TensorPanel(JobRegistry& jobs, SimulationSession& session, const DeviceSession& device, StepSession& steps);

  /// Returns null while no tensor is shown.
  [[nodiscard]] const TensorInspection* getInspection() const { return inspection_.get(); }

 private:
  /// A table of the elements in host order or device order.
  struct ElementTable {
    explicit ElementTable(bool isDeviceOrder);

    TensorModel model;
    QLabel* caption;
    QTableView* view;
  };

  void clearContent() override;
  void loadContent() override;
  QWidget* createContentWidget();
  void syncWithSessions();
  void showOutput(size_t outputIndex);
  void showPlaceholder(const Message& placeholder);
  void showInspection();
  void syncSelectedCell(const ElementTable& sourceTable, ElementTable& otherTable, const QModelIndex& cell);

  SimulationSession* session_;
  const DeviceSession* deviceSession_;
  CompletedSimulationPtr completed_;
  TensorDumpPtr tensorDump_;
  NodeId node_;
  size_t outputIndex_ = 0;
  std::shared_ptr<const TensorInspection> inspection_;

  QStackedLayout* pages_;
  QLabel* placeholderLabel_;
  QLabel* titleLabel_;
  QComboBox* outputComboBox_;
  QCheckBox* dumpedValuesCheckBox_;
  QCheckBox* showValuesCheckBox_;
  QLabel* statisticsLabel_;
  Histogram* histogram_;
  QLabel* elementLabel_;
  ElementTable hostTable_{false};
  ElementTable deviceTable_{true};
};

}  // namespace passlens
