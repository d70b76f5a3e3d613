#include "app/gui/panels/conversions_panel.h"

#include "app/text/conversion_formatting.h"
#include "app/text/formatting.h"

namespace passlens {

ConversionsPanel::ConversionsPanel(JobRegistry& jobs, StepSession& steps) : AsyncPanel(jobs, {}, 3), steps_(&steps) {
  setObjectName("conversionsPanel");
  showErrorsIn(*this);
  setPlaceholderMessage(makeMessage(
      "This graph has no TransData or Cast nodes. Pass ▸ Lower for Ascend shows those that lowering would insert."));
  connect(&steps, &StepSession::viewStateChanged, this, [this] {
    if (graph_ == steps_->getGraph()) return;
    discardContent();  // The rows refer to the previous graph.
    graph_ = steps_->getGraph();
    refreshContent();
  });
  connect(this, &ListPanel::rowActivated, this, [this](size_t row) {
    if (row > 0) showConversion(audit_.conversions[row - 1]);
  });
}

void ConversionsPanel::clearContent() { getListModel().clear(); }

void ConversionsPanel::loadContent() {
  if (!graph_) return;
  getJob().start(
      {}, [graph = graph_](const Job::Context& /*context*/) { return auditConversions(*graph); },
      [this](ConversionAudit audit) { populateRows(std::move(audit)); });
}

void ConversionsPanel::populateRows(ConversionAudit audit) {
  audit_ = std::move(audit);
  getListModel().setRows(audit_.conversions.empty() ? 0 : audit_.conversions.size() + 1, [this](size_t row) -> ListRow {
    if (row == 0) return {.text = formatConversionAudit(audit_), .style = ListRow::Style::Heading};
    const Conversion& conversion = audit_.conversions[row - 1];
    return {.text = sanitizeText((*graph_)[conversion.node].op) + "  " + formatConversionTypes(conversion) + "  ·  " +
                    formatConversionCause(*graph_, conversion),
            .detail = formatConversionRemarks(*graph_, conversion),
            .counts = {{conversion.inverseConversion ? DiffStatus::Changed : DiffStatus::Same,
                        formatByteCount(conversion.byteCount)}}};
  });
}

void ConversionsPanel::showConversion(const Conversion& conversion) {
  std::vector nodes{conversion.node, conversion.producer, conversion.inverseConversion};
  nodes.insert(nodes.end(), conversion.consumers.begin(), conversion.consumers.end());
  steps_->showNodes(nodes);
}

}  // namespace passlens
