// The panel that runs the search query on all steps and lists those in which the hit count changes.
#pragma once

#include "app/gui/sessions/run_session.h"
#include "app/gui/sessions/step_session.h"
#include "app/gui/widgets/async_panel.h"
#include "app/gui/widgets/link_list.h"

namespace passlens {

class RunSearchPanel final : public AsyncPanel<LinkList> {
  Q_OBJECT

 public:
  RunSearchPanel(JobRegistry& jobs, const RunSession& runs, StepSession& steps);

  /// Sets `query`. The search runs only while the panel is visible.
  void setQuery(const QString& query);

 private:
  void clearContent() override;
  void loadContent() override;
  void populateRows(const Run& run, const IndexedVector<StepId, size_t>& hitCountByStep);

  const RunSession* runs_;
  StepSession* steps_;
  std::string query_;
};

}  // namespace passlens
