#include "app/gui/panels/tensor_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QStackedLayout>
#include <QTableView>

#include "app/gui/widgets/histogram.h"
#include "app/gui/widgets/labels.h"
#include "app/text/device_formatting.h"
#include "app/text/formatting.h"
#include "app/text/simulation_formatting.h"
#include "core/rewrite/node_pattern.h"

namespace passlens {
namespace {

constexpr QSize kValueCellSize(76, 20);
constexpr QSize kHeatMapCellSize(10, 10);

}  // namespace

TensorPanel::ElementTable::ElementTable(bool isDeviceOrder)
    : model(isDeviceOrder), caption(new ElidedLabel("faint")), view(new QTableView) {
  view->setModel(&model);
  view->setObjectName(isDeviceOrder ? "deviceGrid" : "hostGrid");
  view->setAccessibleName(
      formatMessage(isDeviceOrder ? makeMessage("Elements on the device") : makeMessage("Elements on the host")));
  view->setSelectionMode(QAbstractItemView::SingleSelection);
  view->setMinimumSize(80, 60);
  for (QHeaderView* header : {view->horizontalHeader(), view->verticalHeader()}) {
    header->setMinimumSectionSize(1);
    header->setSectionResizeMode(QHeaderView::Fixed);
  }
}

TensorPanel::TensorPanel(JobRegistry& jobs, SimulationSession& session, const DeviceSession& device, StepSession& steps)
    : AsyncPanel(jobs, {.loadPolicy = LoadPolicy::Immediately}),
      session_(&session),
      deviceSession_(&device),
      pages_(new QStackedLayout(this)),
      placeholderLabel_(makeLabel({}, "faint")),
      titleLabel_(new ElidedLabel("headline")),
      outputComboBox_(new QComboBox),
      dumpedValuesCheckBox_(new QCheckBox(formatMessage(makeMessage("As dumped")))),
      showValuesCheckBox_(new QCheckBox(formatMessage(makeMessage("Values")))),
      statisticsLabel_(makeLabel({}, "statistics")),
      histogram_(new Histogram),
      elementLabel_(new ElidedLabel("faint")) {
  setObjectName("tensorPanel");
  placeholderLabel_->setAlignment(Qt::AlignCenter);
  pages_->addWidget(placeholderLabel_);
  pages_->addWidget(createContentWidget());
  connect(&session, &SimulationSession::changed, this, &TensorPanel::syncWithSessions);
  connect(&device, &DeviceSession::changed, this, &TensorPanel::syncWithSessions);
  connect(dumpedValuesCheckBox_, &QCheckBox::clicked, this,
          [this] { showOutput(inspection_ ? inspection_->outputIndex : 0); });
  connect(&steps, &StepSession::selectionChanged, this, &TensorPanel::syncWithSessions);
  getJob().setErrorHandler([this](const Diagnostic& diagnostic) {
    showPlaceholder(makeMessage("%1%2", diagnostic.formatLocation(), diagnostic.cause));
  });
  connect(outputComboBox_, &QComboBox::activated, this,
          [this](int outputIndex) { showOutput(static_cast<size_t>(outputIndex)); });
  connect(showValuesCheckBox_, &QCheckBox::toggled, this, &TensorPanel::showInspection);
  for (const auto& [sourceTable, otherTable] : {std::pair(&hostTable_, &deviceTable_), {&deviceTable_, &hostTable_}}) {
    connect(sourceTable->view->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this, sourceTable, otherTable](const QModelIndex& cell) {
              syncSelectedCell(*sourceTable, *otherTable, cell);
            });
  }
  showOutput(0);
}

QWidget* TensorPanel::createContentWidget() {
  outputComboBox_->setAccessibleName(formatMessage(makeMessage("Result")));
  auto* headerLayout = new QHBoxLayout;
  headerLayout->addWidget(titleLabel_, 1);
  headerLayout->addWidget(outputComboBox_);
  headerLayout->addWidget(dumpedValuesCheckBox_);
  headerLayout->addWidget(showValuesCheckBox_);
  auto* tableLayout = new QGridLayout;
  for (int column = 0; const ElementTable* table : {&hostTable_, &deviceTable_}) {
    tableLayout->addWidget(table->caption, 0, column);
    tableLayout->addWidget(table->view, 1, column++);
  }
  auto* content = new QWidget;
  auto* layout = new QVBoxLayout(content);
  layout->setContentsMargins(8, 0, 8, 4);
  layout->setSpacing(4);
  layout->addLayout(headerLayout);
  layout->addWidget(statisticsLabel_);
  layout->addWidget(histogram_);
  layout->addLayout(tableLayout, 1);
  layout->addWidget(elementLabel_);
  return content;
}

void TensorPanel::syncWithSessions() {
  const TensorDumpPtr tensorDump = session_->getGraph() && deviceSession_->getTensorDump() &&
                                           &deviceSession_->getTensorDump()->getGraph() == session_->getGraph().get()
                                       ? deviceSession_->getTensorDump()
                                       : nullptr;
  if (completed_ == session_->getCompletedSimulation() && tensorDump_ == tensorDump &&
      node_ == session_->getSelectedNode())
    return;
  completed_ = session_->getCompletedSimulation();
  tensorDump_ = tensorDump;
  node_ = session_->getSelectedNode();
  showOutput(0);
}

void TensorPanel::showOutput(size_t outputIndex) {
  outputIndex_ = outputIndex;
  refreshContent();
}

// The tables keep displaying the previous tensor until the next one is loaded, to avoid flicker.
void TensorPanel::clearContent() { inspection_ = nullptr; }

void TensorPanel::loadContent() {
  const device_dump::Entry* entry = tensorDump_ && node_ ? tensorDump_->findEntry(node_, outputIndex_) : nullptr;
  const bool hasElements = entry != nullptr && !entry->file.empty();
  dumpedValuesCheckBox_->setVisible(hasElements);
  dumpedValuesCheckBox_->setEnabled(completed_ != nullptr);
  if (!completed_) dumpedValuesCheckBox_->setChecked(hasElements);
  if (!completed_ && entry != nullptr && !hasElements) {
    showPlaceholder(
        makeMessage("The device dumped only the statistics of this tensor. %1", formatDumpEntry(*entry).toStdString()));
    return;
  }
  if (!node_ || (!completed_ && !hasElements)) {
    showPlaceholder(completed_ || tensorDump_ ? makeMessage("Select a node to see its values.")
                                              : makeMessage("Simulate, and select a node to see its values."));
    return;
  }
  const auto inspectOutput = [completed = completed_,
                              tensorDump = hasElements && dumpedValuesCheckBox_->isChecked() ? tensorDump_ : nullptr,
                              node = node_, outputIndex = outputIndex_](const Job::Context& context) {
    return std::make_shared<const TensorInspection>(
        tensorDump ? inspectTensor(*tensorDump, node, outputIndex)
                   : inspectTensor(completed->prepared, completed->result, node, outputIndex, context.getStopToken()));
  };
  getJob().start({}, inspectOutput, [this](std::shared_ptr<const TensorInspection> inspection) {
    inspection_ = std::move(inspection);
    showInspection();
  });
}

void TensorPanel::showPlaceholder(const Message& placeholder) {
  inspection_ = nullptr;
  for (ElementTable* table : {&hostTable_, &deviceTable_})
    table->model.setInspection(nullptr, false, Theme::getLight());
  placeholderLabel_->setText(formatMessage(placeholder));
  pages_->setCurrentWidget(placeholderLabel_);
}

void TensorPanel::showInspection() {
  if (!inspection_) return;
  const TensorInspection& inspection = *inspection_;
  const std::string name = getDisplayName((*session_->getGraph())[inspection.node]);
  titleLabel_->setText(inspection.isGenerated ? formatMessage(makeMessage("%1, generated", name)) : sanitizeText(name));
  outputComboBox_->clear();
  for (size_t outputIndex = 0; outputIndex < inspection.outputCount; ++outputIndex)
    outputComboBox_->addItem(formatMessage(makeMessage("result %1", outputIndex)));
  outputComboBox_->setCurrentIndex(static_cast<int>(inspection.outputIndex));
  outputComboBox_->setVisible(inspection.outputCount > 1);
  QStringList statisticsTexts;
  for (const QStringList& row : formatStatisticsRows(inspection.statistics))
    statisticsTexts << row.join(' ').replace(' ', QChar::Nbsp);
  statisticsLabel_->setText(statisticsTexts.join("  ·  "));
  histogram_->setStatistics(inspection.statistics);
  hostTable_.caption->setText(formatMessage(makeMessage(
      "Host: %1", formatType(*makeTensorType(inspection.tensor.getDtype(), inspection.tensor.getShape())))));
  deviceTable_.caption->setText(formatMessage(
      inspection.layout
          ? makeMessage("%1: %2", inspection.format.getName(), formatShape(inspection.layout->getDeviceShape()))
          : makeMessage("The device shape in the dump does not match the format %1", inspection.format.getName())));
  deviceTable_.caption->setVisible(!inspection.format.empty());
  deviceTable_.view->setVisible(inspection.layout.has_value());
  elementLabel_->clear();

  const bool showsValues = showValuesCheckBox_->isChecked();
  for (ElementTable* table : {&hostTable_, &deviceTable_}) {
    table->model.setInspection(inspection_, showsValues, Theme::fromPalette(palette()));
    table->view->setShowGrid(showsValues);
    table->view->horizontalHeader()->setVisible(showsValues);
    table->view->verticalHeader()->setVisible(showsValues);
    table->view->horizontalHeader()->setDefaultSectionSize((showsValues ? kValueCellSize : kHeatMapCellSize).width());
    table->view->verticalHeader()->setDefaultSectionSize((showsValues ? kValueCellSize : kHeatMapCellSize).height());
  }
  pages_->setCurrentIndex(1);
}

void TensorPanel::syncSelectedCell(const ElementTable& sourceTable, ElementTable& otherTable, const QModelIndex& cell) {
  if (!inspection_ || !cell.isValid()) return;
  const int64_t elementIndex = sourceTable.model.getElementIndex(cell);
  otherTable.view->setCurrentIndex(otherTable.model.getCellIndex(elementIndex));
  if (elementIndex < 0) {
    elementLabel_->setText(formatMessage(makeMessage("Padding")));
    return;
  }
  const std::optional<sim::DeviceLayout>& layout = inspection_->layout;
  QString text = formatElementPosition(sim::unravelIndex(elementIndex, inspection_->tensor.getShape()));
  if (layout)
    text += " → " +
            formatElementPosition(sim::unravelIndex(layout->getDeviceIndex(elementIndex), layout->getDeviceShape()));
  elementLabel_->setText(text + " = " + formatStatisticValue(inspection_->tensor.getElement(elementIndex)));
}

}  // namespace passlens
