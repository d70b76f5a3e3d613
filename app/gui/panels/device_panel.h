// The panel that lists a device's dumped tensors for the current step, or their comparison with the simulator.
#pragma once

#include "app/gui/sessions/device_session.h"
#include "app/gui/widgets/link_list.h"
#include "app/render/scene_painter.h"

namespace passlens {

class DevicePanel : public LinkList {
  Q_OBJECT

 public:
  DevicePanel(const DeviceSession& device, SimulationSession& simulation);

 private:
  void populateRows();

  const DeviceSession* device_;
  SimulationSession* simulation_;
};

/// Adds badges to `overlay` for the first overflow that `device` recorded and for the nodes whose values differ from
/// the simulator's.
void addDeviceBadges(Overlay& overlay, const DeviceSession& device, const SimulationSession& simulation);

}  // namespace passlens
