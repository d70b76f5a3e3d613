// The panel that lists the nodes of the current step that match the search query. The search is repeated for each step.
#pragma once

#include "app/gui/sessions/step_session.h"
#include "app/gui/widgets/async_panel.h"
#include "app/gui/widgets/list_panel.h"

namespace passlens {

class SearchPanel final : public AsyncPanel<ListPanel> {
  Q_OBJECT

 public:
  SearchPanel(JobRegistry& jobs, StepSession& steps);

  void setQuery(const QString& query);
  /// Navigates to the next or previous hit according to `direction`, wrapping around. While a search is running, defers
  /// the move until it finishes.
  void moveByHit(int direction);

 Q_SIGNALS:
  void hitsChanged(const std::vector<passlens::EntryId>& hits);

 private:
  void clearContent() override;
  void loadContent() override;
  void applyHits(const ComparisonPtr& comparison, std::vector<EntryId> hits);

  StepSession* steps_;
  std::string query_;
  std::vector<EntryId> hits_;
  bool isMovePending_ = false;
};

}  // namespace passlens
