#include "app/gui/panels/simulation_panel.h"

#include <QComboBox>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

#include "app/gui/widgets/float_status_chart.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/link_list.h"
#include "app/render/heat_map.h"
#include "app/render/highlights.h"
#include "app/text/formatting.h"
#include "app/text/simulation_formatting.h"
#include "core/rewrite/node_pattern.h"

namespace passlens {

SimulationPanel::SimulationPanel(SimulationSession& session, const QList<QAction*>& toolBarActions)
    : session_(&session),
      summaryLabel_(new ElidedLabel("headline")),
      warningLabel_(makeLabel({}, "warning")),
      findings_(new LinkList(2)) {
  setObjectName("simulationPanel");
  auto* deviceComboBox = new QComboBox;
  for (const sim::DeviceSpec& spec : sim::getDeviceSpecs()) deviceComboBox->addItem(sanitizeText(spec.name));
  deviceComboBox->setObjectName("device");
  deviceComboBox->setAccessibleName(formatMessage(makeMessage("Device")));
  deviceComboBox->setFocusPolicy(Qt::TabFocus);
  auto* toolBar = new QToolBar;
  toolBar->addWidget(deviceComboBox);
  for (QAction* action : toolBarActions) {
    toolBar->addAction(action);
    auto* button = qobject_cast<QToolButton*>(toolBar->widgetForAction(action));
    button->setPopupMode(QToolButton::InstantPopup);
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
  }
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  for (QWidget* widget :
       std::initializer_list<QWidget*>{toolBar, summaryLabel_, new FloatStatusChart(session), warningLabel_, findings_})
    layout->addWidget(widget);
  summaryLabel_->setContentsMargins(8, 4, 8, 2);
  warningLabel_->hide();
  findings_->setObjectName("simulationFindings");
  findings_->setPlaceholderMessage(
      makeMessage("Simulate runs this step's graph. Inputs that you do not provide are generated."));

  connect(deviceComboBox, &QComboBox::currentIndexChanged, this, [this](int index) {
    SimulationOptions options = session_->getOptions();
    options.device = sim::getDeviceSpecs()[static_cast<size_t>(index)].id;
    session_->setOptions(options);
  });
  connect(&session, &SimulationSession::changed, this, [this, deviceComboBox] {
    const QSignalBlocker signalBlocker(deviceComboBox);
    deviceComboBox->setCurrentText(sanitizeText(sim::getDeviceSpec(session_->getOptions().device).name));
    populateFindings();
  });
  connect(&session, &SimulationSession::lossScaleFound, this,
          [this](std::optional<float> scale) { summaryLabel_->setText(formatLossScaleSummary(scale)); });
  connect(&session, &SimulationSession::failed, this, [this](const Diagnostic& diagnostic) {
    warningLabel_->setText(formatDiagnostic(diagnostic));
    warningLabel_->show();
  });
}

void SimulationPanel::populateFindings() {
  if (displayedSimulation_ && displayedSimulation_ == session_->getCompletedSimulation()) return;
  displayedSimulation_ = session_->getCompletedSimulation();
  findings_->setLinks({});
  summaryLabel_->clear();
  warningLabel_->hide();
  if (!displayedSimulation_) return;
  const auto& [prepared, result] = *displayedSimulation_;
  const Graph& graph = *prepared.graph;
  summaryLabel_->setText(formatSummary(result, graph));
  warningLabel_->setText(formatUndetectedOverflow(result, graph));
  warningLabel_->setVisible(!warningLabel_->text().isEmpty());

  std::vector<LinkList::Link> links;
  const auto addRow = [&](ListRow row, std::function<void()> onActivated = {}) {
    links.push_back({std::move(row), std::move(onActivated)});
  };
  const auto makeShowNodeCallback = [this](NodeId node) { return [this, node] { session_->showNode(node); }; };
  const auto makeDimmedRow = [](const Message& text) {
    return ListRow{.text = formatMessage(text), .style = ListRow::Style::Dimmed};
  };
  for (const NodeId node : session_->getOptions().findFloat32Nodes(graph))
    addRow(makeDimmedRow(makeMessage("What if %1 were float32", getDisplayName(graph[node]))),
           makeShowNodeCallback(node));
  for (const auto& [name, value] : session_->getOptions().fillValues)
    addRow(makeDimmedRow(makeMessage("What if %1 were %2", name, formatStatisticValue(value).toStdString())));
  for (const sim::Overflow& overflow : result.overflows) {
    addRow({.prefix = formatMessage(overflow.isSource ? makeMessage("source") : makeMessage("propagated")),
            .text = sanitizeText(getDisplayName(graph[overflow.node])),
            .detail = formatOverflow(overflow),
            .style = overflow.isSource ? ListRow::Style::Warning : ListRow::Style::Normal},
           [this, executionIndex = overflow.traceIndex] { session_->moveToExecution(executionIndex); });
  }
  for (const auto& [node, reason] : result.failures)
    addRow({.text = formatMessage(makeMessage("%1 cannot run", getDisplayName(graph[node]))),
            .detail = formatMessage(reason),
            .style = ListRow::Style::Warning},
           makeShowNodeCallback(node));
  for (const Message& assumption : result.assumptions) addRow(makeDimmedRow(assumption));
  if (!prepared.generatedInputs.empty())
    addRow({.text = formatMessage(makeMessage("Generated inputs: %1", prepared.generatedInputs.size())),
            .style = ListRow::Style::Heading});
  for (const NodeId leaf : prepared.generatedInputs)
    addRow({.text = sanitizeText(getLeafDisplayName(graph, leaf)), .style = ListRow::Style::Dimmed},
           makeShowNodeCallback(leaf));
  findings_->setLinks(std::move(links));
}

Overlay makeSimulationOverlay(const SimulationSession& session, const Theme& theme) {
  Overlay overlay;
  if (!session.getCompletedSimulation()) return overlay;
  const sim::SimulationResult& result = session.getCompletedSimulation()->result;
  for (const sim::KernelExecution& execution : std::span(result.trace).first(session.getExecutedKernelCount())) {
    if (execution.rangeUtilization >= 0)
      overlay.tints[session.findEntry(execution.node)] =
          computeHeatColor(computeHeatLevel(execution.rangeUtilization), theme);
  }
  const Badge sourceBadge = makeBadge(makeMessage("overflow"), Theme::getLight().getColor(DiffStatus::Removed), 2);
  const Badge propagatedBadge =
      makeBadge(makeMessage("propagates overflow"), Theme::getLight().getColor(DiffStatus::Changed), 1);
  const Badge failureBadge = makeBadge(makeMessage("cannot run"), Theme::getLight().secondaryText, 0);
  for (const sim::Overflow& overflow : result.overflows) {
    if (overflow.traceIndex < session.getExecutedKernelCount())
      overlay.badges.try_emplace(session.findEntry(overflow.node), overflow.isSource ? sourceBadge : propagatedBadge);
  }
  for (const sim::NodeFailure& failure : result.failures)
    overlay.badges.try_emplace(session.findEntry(failure.node), failureBadge);
  return overlay;
}

}  // namespace passlens
