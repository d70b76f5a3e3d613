#include "app/gui/window/device_menu.h"

#include <QAction>
#include <QFileDialog>

#include "app/gui/panels/device_panel.h"
#include "app/text/formatting.h"

namespace passlens {

void connectDeviceMenu(QWidget& window, const Actions& actions, Docks& docks, const RunSession& runs,
                       const StepSession& steps, SimulationSession& simulation, DeviceSession& device) {
  auto* panel = new DevicePanel(device, simulation);
  docks.addPanel(dock_id::kDevice, makeMessage("Device"), panel, Docks::DockArea::BottomTabs, "");
  const auto connectAction = [&](QAction* action, auto handler) {
    QObject::connect(action, &QAction::triggered, panel, [&docks, panel, handler] {
      docks.raisePanel(panel);
      handler();
    });
  };
  connectAction(actions.attachDump, [&] {
    const QString directory =
        QFileDialog::getExistingDirectory(&window, formatMessage(makeMessage("A tensor dump, or one iteration of it")));
    if (!directory.isEmpty()) device.attachDump(directory.toStdString());
  });
  connectAction(actions.compareWithDevice, [&] {
    if (steps.getViewState() != nullptr) device.compareWithSimulator(steps.getViewState()->step.stepRefs.after);
  });
  connectAction(actions.inputsFromDump, [&] {
    device.useDumpAsInputs();
    actions.simulate->trigger();
  });

  QObject::connect(&runs, &RunSession::opened, panel, [&, panel] {
    const bool runContainsDump =
        std::ranges::any_of(runs.getRun()->getTimeline().skipped, [](const SkippedFile& skipped) {
          return device_dump::isDumpFile(std::filesystem::path(skipped.file).filename().string());
        });
    const std::filesystem::path& savedDumpPath = runs.getOpenedProject().tensorDumpPath;
    device.attachDump(savedDumpPath.empty() && runContainsDump ? runs.getRun()->getDirectory() : savedDumpPath);
    if (!device.getDumpPath().empty()) docks.raisePanel(panel);
  });
}

}  // namespace passlens
