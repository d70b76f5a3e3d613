// The panel that lists the nodes that a pass does not match, grouped by the failed guard. Nodes that passed the most
// guards come first.
#pragma once

#include <QWidget>

#include "app/gui/sessions/step_session.h"
#include "app/gui/widgets/async_panel.h"

namespace passlens {

class ListPanel;
class PassComboBox;

class WhyNotPanel final : public AsyncPanel<QWidget> {
  Q_OBJECT

 public:
  WhyNotPanel(JobRegistry& jobs, StepSession& steps);

  /// Runs `pass` and lists the result for `entry` first, regardless of its operator. The caller must show the panel.
  void explainEntry(const Pass& pass, EntryId entry);

 private:
  struct RowData {
    const CandidateResult* candidate;
    size_t rejectedCount = 0;  ///< For a guard's heading row, the number of nodes that the guard rejects; otherwise 0.
  };

  void clearContent() override;
  /// Runs the selected pass in the background: the step's own pass on the step's input graph, and any other pass on the
  /// displayed graph.
  void loadContent() override;
  void populateRows(const PassRunPtr& run, NodeId requestedNode);

  StepSession* steps_;
  PassComboBox* passComboBox_;
  ListPanel* list_;
  EntryId requestedEntry_;  ///< The argument of `explainEntry`, until the pass is run.
  PassRunPtr run_;
  std::vector<RowData> rows_;
  std::optional<StepRef> explainedStep_;
};

}  // namespace passlens
