// The history of the selected node across steps, computed after a debounce delay.
#pragma once

#include <QTimer>

#include "app/analysis/provenance/node_history.h"
#include "app/gui/sessions/step_session.h"

namespace passlens {

class HistorySession : public QObject {
  Q_OBJECT

 public:
  HistorySession(JobRegistry& jobs, StepSession& steps);

  /// Returns the selected node's history. Until tracing finishes, it contains only the node's own call stacks.
  [[nodiscard]] const NodeHistory& getHistory() const { return history_; }
  [[nodiscard]] bool isTracing() const { return debounceTimer_.isActive() || traceJob_.isRunning(); }
  /// Discards the cached provenance of a run that is being closed.
  void clearCache() { provenanceTracker_ = std::make_shared<ProvenanceTracker>(); }

 Q_SIGNALS:
  void changed(bool isNewNode);

 private:
  void handleSelectionChange();
  void startTraceJob();

  StepSession* steps_;
  std::shared_ptr<ProvenanceTracker> provenanceTracker_ = std::make_shared<ProvenanceTracker>();
  NodeHistory history_;
  QTimer debounceTimer_;
  Job traceJob_;
};

}  // namespace passlens
