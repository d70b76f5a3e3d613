#include "app/gui/window/simulator_menu.h"

#include <QAction>
#include <QFileDialog>
#include <QInputDialog>

#include "app/export/tensor_export.h"
#include "app/gui/panels/tensor_panel.h"
#include "app/gui/window/actions.h"
#include "app/text/formatting.h"
#include "core/io/tensor/npy.h"
#include "sim/inputs/input_bindings.h"

namespace passlens {

SimulatorMenu::SimulatorMenu(QWidget& window, const Actions& actions, JobRegistry& jobs, SimulationSession& session,
                             const TensorPanel& tensorPanel, std::function<InputSet()> collectInputs)
    : QObject(&window), window_(&window), session_(&session), collectInputs_(std::move(collectInputs)), saveJob_(jobs) {
  const auto connectAction = [this](QAction* action, auto handler) {
    connect(action, &QAction::triggered, this, [this, handler] {
      if (!session_->getGraph()) {
        Q_EMIT failed({.cause = makeMessage("cannot simulate a single match; press M to show the entire step")});
        return;
      }
      Q_EMIT panelsRequested();
      handler();
    });
  };
  connectAction(actions.simulate, [this, breakOnOverflowAction = actions.breakOnOverflow] {
    session_->runSimulation(breakOnOverflowAction->isChecked());
  });
  connectAction(actions.runToNode, [this] { session_->runToNode(session_->getSelectedNode()); });
  connectAction(actions.nextKernel, [this] { session_->stepByKernels(1); });
  connectAction(actions.previousKernel, [this] { session_->stepByKernels(-1); });
  connectAction(actions.addInputFiles, [this] { promptForInputs(false); });
  connectAction(actions.addInputDirectory, [this] { promptForInputs(true); });
  connectAction(actions.setSeed, [this] { promptForSeed(); });
  connectAction(actions.toggleFloat32, [this] {
    updateOptions([this](SimulationOptions& options) {
      const NodeId node = session_->getSelectedNode();
      if (!node) return;
      const std::string& nodeId = (*session_->getGraph())[node].id;
      if (options.float32NodeIds.erase(nodeId) == 0) options.float32NodeIds.insert(nodeId);
    });
  });
  connectAction(actions.setLossScale, [this] {
    promptForFillValue(makeMessage("Loss scale"), sim::findLossScaleParameter(*session_->getGraph()));
  });
  connectAction(actions.editInput, [this] { promptForInputValue(); });
  connectAction(actions.findLossScale, [this] { session_->findLossScale(); });
  connectAction(actions.resetSimulationOptions,
                [this] { updateOptions([](SimulationOptions& options) { options = {.device = options.device}; }); });
  connectAction(actions.saveTensor, [this, &tensorPanel] { saveTensor(tensorPanel); });
}

void SimulatorMenu::updateOptions(const std::function<void(SimulationOptions&)>& editOptions) {
  SimulationOptions options = session_->getOptions();
  editOptions(options);
  session_->setOptions(std::move(options));
  if (!session_->getJob().isRunning()) session_->runSimulation(false);
}

void SimulatorMenu::promptForInputs(bool isDirectory) {
  const QString title = formatMessage(makeMessage("Values for the graph's parameters"));
  QStringList paths = isDirectory ? QStringList{QFileDialog::getExistingDirectory(window_, title)}
                                  : QFileDialog::getOpenFileNames(window_, title, {}, "*.npy *.npz *.ckpt");
  paths.removeAll(QString());
  if (paths.empty()) return;
  updateOptions([&](SimulationOptions& options) {
    for (const QString& path : paths) options.inputs.emplace_back(path.toStdString());
  });
}

void SimulatorMenu::promptForSeed() {
  bool isAccepted = false;
  const int seed = QInputDialog::getInt(window_, "PassLens", formatMessage(makeMessage("Seed")),
                                        static_cast<int>(session_->getOptions().seed), 0, INT32_MAX, 1, &isAccepted);
  if (isAccepted) updateOptions([seed](SimulationOptions& options) { options.seed = static_cast<uint64_t>(seed); });
}

void SimulatorMenu::promptForFillValue(const Message& title, NodeId parameter) {
  if (!parameter) {
    Q_EMIT failed({.cause = makeMessage("the graph does not contain the requested parameter")});
    return;
  }
  const std::string name = (*session_->getGraph())[parameter].name;
  bool isNumber = false;
  const QString text = QInputDialog::getText(window_, "PassLens", formatMessage(title));
  const float value = text.toFloat(&isNumber);
  if (isNumber) updateOptions([&](SimulationOptions& options) { options.fillValues[name] = value; });
  if (!isNumber && !text.isEmpty())
    Q_EMIT failed({.cause = makeMessage("expected a number, got \"%1\"", text.toStdString())});
}

void SimulatorMenu::promptForInputValue() {
  const GraphPtr graph = session_->getGraph();
  const std::vector<NodeId> parameters = sim::collectInputParameters(*graph);
  QStringList names;
  for (const NodeId id : parameters) names << sanitizeText((*graph)[id].name);
  bool isAccepted = false;
  const auto selectedIndex = names.indexOf(QInputDialog::getItem(
      window_, "PassLens", formatMessage(makeMessage("Parameter")), names, 0, false, &isAccepted));
  if (isAccepted && selectedIndex >= 0 && graph == session_->getGraph())
    promptForFillValue(makeMessage("Fill value for all elements"), parameters[static_cast<size_t>(selectedIndex)]);
}

void SimulatorMenu::saveTensor(const TensorPanel& panel) {
  if (panel.getInspection() == nullptr) return;
  const sim::Tensor tensor = panel.getInspection()->tensor;
  const std::optional<sim::DeviceLayout> layout = panel.getInspection()->layout;
  const QString deviceOrderFilter = formatMessage(makeMessage("Device order (*.npy)"));
  QString filter;
  const QString path = QFileDialog::getSaveFileName(
      window_, formatMessage(makeMessage("Save the tensor")),
      sanitizeText(encodeNpyFileName((*session_->getGraph())[panel.getInspection()->node].getShortName())),
      formatMessage(makeMessage("Host order (*.npy)")) + (layout ? ";;" + deviceOrderFilter : ""), &filter);
  if (path.isEmpty()) return;
  const auto writeTensorFile = [=, usesDeviceOrder = filter == deviceOrderFilter,
                                inputs = collectInputs_()](const Job::Context& /*context*/) {
    OutputFiles files(inputs);
    saveNpy(path.toStdString(), usesDeviceOrder && layout ? layout->packToDevice(tensor) : tensor, files);
    files.commit();
    return true;
  };
  saveJob_.start({}, writeTensorFile, [](bool /*isSaved*/) {});
}

}  // namespace passlens
