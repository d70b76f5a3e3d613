// The panel that shows the call tree of the current step's subgraphs.
#pragma once

#include "app/gui/sessions/step_session.h"
#include "app/gui/widgets/async_panel.h"
#include "app/gui/widgets/link_list.h"
#include "core/analysis/call_tree.h"

namespace passlens {

class CallsPanel final : public AsyncPanel<LinkList> {
  Q_OBJECT

 public:
  CallsPanel(JobRegistry& jobs, StepSession& steps);

 private:
  void clearContent() override;
  void loadContent() override;
  void populateRows(const std::vector<CallTreeRow>& tree);
  void showSubgraph(SubgraphId subgraph);

  StepSession* steps_;
  GraphPtr graph_;
};

}  // namespace passlens
