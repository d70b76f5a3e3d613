#include "app/gui/panels/device_panel.h"

#include "app/render/highlights.h"
#include "app/text/device_formatting.h"
#include "app/text/formatting.h"
#include "core/rewrite/constraints.h"

namespace passlens {

DevicePanel::DevicePanel(const DeviceSession& device, SimulationSession& simulation)
    : LinkList(1), device_(&device), simulation_(&simulation) {
  setObjectName("devicePanel");
  connect(&device, &DeviceSession::changed, this, &DevicePanel::populateRows);
  populateRows();
}

void DevicePanel::populateRows() {
  using Style = ListRow::Style;
  setPlaceholderMessage(
      makeMessage("Simulate ▸ Tensor dump attaches a device's dumped tensors to the nodes of this step."));
  std::vector<Link> links;
  if (!device_->getAttachError().cause.empty())
    links.push_back({{.text = formatDiagnostic(device_->getAttachError()), .style = Style::Warning}});
  const TensorDumpPtr tensorDump = device_->getTensorDump();
  if (!tensorDump) {
    setLinks(std::move(links));
    return;
  }
  const auto addSummaryRow = [&](const QString& text, const auto* firstFailure) {
    links.push_back(
        {{.text = text, .style = firstFailure != nullptr ? Style::Warning : Style::Normal},
         [this, node = firstFailure != nullptr ? firstFailure->node : NodeId()] { simulation_->showNode(node); }});
  };
  const auto addNodeRow = [&](NodeId node, const QString& text, bool isFailure) {
    links.push_back({{.text = sanitizeText(getDisplayName(tensorDump->getGraph()[node])),
                      .counts = {{isFailure ? DiffStatus::Removed : DiffStatus::Same, text}},
                      .style = isFailure ? Style::Warning : Style::Normal},
                     [this, node] { simulation_->showNode(node); }});
  };
  const auto addDiagnosticRows = [&](std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics)
      links.push_back({{.text = formatDiagnostic(diagnostic), .style = Style::Warning}});
  };
  links.push_back({{.text = sanitizeText(tensorDump->getDisplayPath(tensorDump->getIteration().directory)),
                    .style = Style::Dimmed}});
  addSummaryRow(formatSummary(*tensorDump), tensorDump->findFirstOverflow());
  addDiagnosticRows(tensorDump->getIteration().diagnostics);
  if (const auto& comparison = device_->getComparison()) {
    addSummaryRow(formatSummary(*comparison, tensorDump->getGraph()), comparison->findFirstMismatch());
    addDiagnosticRows(comparison->diagnostics);
    for (const NodeComparison& nodeComparison : comparison->nodeComparisons)
      addNodeRow(nodeComparison.node, formatNodeComparison(nodeComparison), !nodeComparison.isWithinThresholds());
  } else {
    for (const auto& [node, entry, hasOverflow] : tensorDump->getAttachedEntries())
      addNodeRow(node, formatDumpEntry(*entry), hasOverflow);
  }
  setLinks(std::move(links));
}

void addDeviceBadges(Overlay& overlay, const DeviceSession& device, const SimulationSession& simulation) {
  if (!device.getTensorDump() || &device.getTensorDump()->getGraph() != simulation.getGraph().get()) return;
  if (device.getComparison()) {
    const Badge mismatchBadge =
        makeBadge(makeMessage("device mismatch"), Theme::getLight().getColor(DiffStatus::Rewired), 2);
    for (const NodeComparison& nodeComparison : device.getComparison()->nodeComparisons) {
      if (!nodeComparison.isWithinThresholds())
        overlay.badges[simulation.findEntry(nodeComparison.node)] = mismatchBadge;
    }
  }
  if (const TensorDump::AttachedEntry* firstOverflow = device.getTensorDump()->findFirstOverflow())
    overlay.badges[simulation.findEntry(firstOverflow->node)] =
        makeBadge(makeMessage("device overflow"), Theme::getLight().getColor(DiffStatus::Removed), 3);
}

}  // namespace passlens
