// The panel that lists the TransData and Cast nodes of the current step, sorted by the bytes that they move.
#pragma once

#include "app/gui/sessions/step_session.h"
#include "app/gui/widgets/async_panel.h"
#include "app/gui/widgets/list_panel.h"
#include "core/analysis/conversion_audit.h"

namespace passlens {

class ConversionsPanel final : public AsyncPanel<ListPanel> {
  Q_OBJECT

 public:
  ConversionsPanel(JobRegistry& jobs, StepSession& steps);

 private:
  void clearContent() override;
  void loadContent() override;
  void populateRows(ConversionAudit audit);
  void showConversion(const Conversion& conversion);

  StepSession* steps_;
  GraphPtr graph_;
  ConversionAudit audit_;
};

}  // namespace passlens
