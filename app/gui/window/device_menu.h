// Connects the actions of the Tensor dump menu.
#pragma once

#include <QObject>

#include "app/gui/sessions/device_session.h"
#include "app/gui/sessions/run_session.h"
#include "app/gui/window/actions.h"
#include "app/gui/window/docks.h"

namespace passlens {

/// Adds the device panel to `docks` and connects its actions. The connections have the lifetime of `window`.
void connectDeviceMenu(QWidget& window, const Actions& actions, Docks& docks, const RunSession& runs,
                       const StepSession& steps, SimulationSession& simulation, DeviceSession& device);

}  // namespace passlens
