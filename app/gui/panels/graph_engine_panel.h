// The panel that lists the fusion counts that Graph Engine reported for the open run.
#pragma once

#include "app/gui/sessions/run_session.h"
#include "app/gui/widgets/async_panel.h"
#include "app/gui/widgets/link_list.h"

namespace passlens {

class GraphEnginePanel final : public AsyncPanel<LinkList> {
  Q_OBJECT

 public:
  GraphEnginePanel(JobRegistry& jobs, const RunSession& runs);

 Q_SIGNALS:
  void populated();
  /// Emitted with a search query for the nodes that a pass created.
  void queryRequested(const QString& query);

 private:
  void clearContent() override;
  void loadContent() override;

  const RunSession* runs_;
};

}  // namespace passlens
