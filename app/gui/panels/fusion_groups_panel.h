// The panel that lists the fusion groups of the current step: those in its graph, or else those that it converted to
// FusionOps. Each row shows the members, the pass that created the group, and how the group ended.
#pragma once

#include "app/analysis/provenance/fusion_group_lifetime.h"
#include "app/gui/sessions/step_session.h"
#include "app/gui/widgets/async_panel.h"
#include "app/gui/widgets/list_panel.h"

namespace passlens {

class FusionGroupsPanel final : public AsyncPanel<ListPanel> {
  Q_OBJECT

 public:
  FusionGroupsPanel(JobRegistry& jobs, StepSession& steps);

 private:
  void clearContent() override;
  void loadContent() override;
  void populateRows(const ComparedStep& step, std::map<int64_t, FusionGroupLifetime> lifetimes);
  [[nodiscard]] std::vector<EntryId> getGroupMembers(size_t row) const;

  const StepSession* steps_;
  ComparisonPtr comparison_;
  Side side_ = Side::After;
};

}  // namespace passlens
