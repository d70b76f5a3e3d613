#include "app/gui/views/step_page.h"

#include <ranges>

#include "app/gui/widgets/page_writer.h"
#include "app/text/formatting.h"
#include "core/diff/kernel_count_summary.h"

namespace passlens {
namespace {

constexpr size_t kMaxKernelCountRows = 14;

void writeKernelCounts(PageWriter& page, const Message& heading,
                       const std::vector<KernelCountSummary::CountRow>& lines) {
  if (!lines.empty()) page.writeSectionHeading(heading);
  for (const auto& [name, kernelCounts] : lines | std::views::take(kMaxKernelCountRows))
    page.writeKeyValueRow(name.empty() ? formatMessage(makeMessage("the network")) : sanitizeText(name),
                          makePlainText(formatCountChange(kernelCounts)));
  if (lines.size() > kMaxKernelCountRows)
    page.writeParagraph(page.makeDimmedText(formatMessage(makeMessage("%1 in total", lines.size()))));
}

void writeGraphSummary(PageWriter& page, const StepRef& stepRef, const Graph& graph) {
  page.writeKeyValueRow(formatMessage(makeMessage("file")), makePlainText(sanitizeText(stepRef.getStepInfo().file)));
  page.writeKeyValueRow(formatMessage(makeMessage("entry")), makePlainText(sanitizeText(graph[graph.getEntry()].name)));
  page.writeKeyValueRow(formatMessage(makeMessage("calls")), makePlainText(QString::number(graph.getCalls().size())));
  page.writeKeyValueRow(formatMessage(makeMessage("parameters")),
                        makePlainText(QString::number(graph[graph.getEntry()].parameters.size())));
  page.writeKeyValueRow(formatMessage(makeMessage("graphs")),
                        makePlainText(QString::number(graph.countSubgraphsWithBody())));
}

}  // namespace

QString formatStepPage(const ComparedStep& step, const Theme& theme) {
  PageWriter page(theme);
  page.writeTitle(sanitizeText(step.stepRefs.after.getStepInfo().name), {});
  page.writeParagraph(
      page.makeDimmedText(formatMessage(makeMessage("Click a node to see its types, attributes and source line."))));
  if (step.getDiff().getChangeCounts().isFullRewrite) {
    const KernelCountSummary kernelCountSummary = summarizeKernelCounts(step.getDiff());
    writeKernelCounts(page, makeMessage("Kernels by operator"), kernelCountSummary.operators);
    writeKernelCounts(page, makeMessage("Kernels by cell"), kernelCountSummary.cells);
  }
  for (const Side side : kSides) {
    if (side == Side::Before && step.isSingleGraph()) continue;
    page.writeSectionHeading(step.isSingleGraph() ? makeMessage("Graph") : getSideName(side));
    writeGraphSummary(page, step.stepRefs[side], step.getDiff().getGraph(side));
  }
  return std::move(page).takeHtml();
}

}  // namespace passlens
