// A device's tensor dump, attached to the current step.
#pragma once

#include "app/analysis/numerics/device_comparison.h"
#include "app/gui/sessions/simulation_session.h"

namespace passlens {

class DeviceSession : public QObject {
  Q_OBJECT

 public:
  DeviceSession(JobRegistry& jobs, SimulationSession& simulation);

  /// Loads the dump at `dumpPath` in the background. An empty path detaches the dump.
  void attachDump(const std::filesystem::path& dumpPath);
  [[nodiscard]] const std::filesystem::path& getDumpPath() const { return dumpPath_; }

  /// Returns null if no dump matches the current step.
  [[nodiscard]] const TensorDumpPtr& getTensorDump() const { return tensorDump_; }
  /// Returns the error of the last load or comparison; its cause is empty if there was none.
  [[nodiscard]] const Diagnostic& getAttachError() const { return attachError_; }

  void compareWithSimulator(const StepRef& stepRef);
  [[nodiscard]] const std::optional<DeviceComparison>& getComparison() const { return comparison_; }
  void useDumpAsInputs();

 Q_SIGNALS:
  void changed();

 private:
  void reloadDump();

  SimulationSession* simulation_;
  std::filesystem::path dumpPath_;
  GraphPtr graph_;
  TensorDumpPtr tensorDump_;
  Diagnostic attachError_;
  std::optional<DeviceComparison> comparison_;
  Job job_;
};

}  // namespace passlens
