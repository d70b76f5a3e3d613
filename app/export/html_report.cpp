#include "app/export/html_report.h"

#include <QBuffer>

#include "app/analysis/compared_step.h"
#include "app/analysis/step_specifier.h"
#include "app/export/writers.h"
#include "app/render/scene_painter.h"
#include "app/text/conversion_formatting.h"
#include "app/text/formatting.h"
#include "app/text/html.h"
#include "core/diff/kernel_count_summary.h"
#include "core/rewrite/node_pattern.h"
#include "core/support/parallel.h"
#include "core/timeline/step_summary.h"

namespace passlens {
namespace {

constexpr size_t kMaxDiagramCount = 2;
constexpr size_t kMaxDiagramNodeCount = 40;
constexpr size_t kMaxRowCount = 25;

// The content security policy forbids scripts and external resources.
constexpr const char* kHtmlHead = R"(<!DOCTYPE html>
<html><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.45 Inter, Helvetica, Arial, sans-serif; color: #1c2430; max-width: 70em; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 2em; border-bottom: 1px solid #d5dae1 } h3 { margin: 1.8em 0 .3em }
table { border-collapse: collapse } td { padding: .15em 1em .15em 0; vertical-align: top; overflow-wrap: anywhere }
td:first-child { text-align: right; color: #5d6877; white-space: nowrap } small { color: #5d6877; font-weight: normal }
a { color: #1f66e0; text-decoration: none } img { max-width: 100%; margin: .6em .6em 0 0; vertical-align: top; border: 1px solid #d5dae1 }
</style>
)";

/// Returns the result of `Html::makeElement` followed by a newline, which keeps the lines of the file short.
Html makeHtmlElement(const QString& tag, const Html& content, const QString& attributes = {}) {
  return Html::makeElement(tag, content, attributes) + QString("\n");
}

Html makeHtmlRow(std::initializer_list<Html> cells) {
  Html content;
  for (const Html& cell : cells) content += makeHtmlElement("td", cell);
  return makeHtmlElement("tr", content);
}

/// Returns a table of the first `maxRowCount` of `items`, followed by the total count if any are omitted.
template <class Range, class MakeRow>
Html makeHtmlTable(const Range& items, const MakeRow& makeRow, size_t maxRowCount = kMaxRowCount) {
  Html rows;
  for (const auto& item : items | std::views::take(maxRowCount)) rows += makeRow(item);
  if (items.size() > maxRowCount) rows += makeHtmlRow({{}, formatMessage(makeMessage("%1 in total", items.size()))});
  return makeHtmlElement("table", rows);
}

QString makeStepAnchor(StepId step) { return "step" + QString::number(step.value); }

Html renderPatternDiagram(const ComparedStep& step, const DiffPattern& pattern) {
  const Diagram diagram =
      makeDiagram(*step.comparison, makeRewriteOptions(*step.comparison, pattern, pattern.rewrites.front()));
  if (diagram.nodes.size() > kMaxDiagramNodeCount) return {};
  QBuffer svg;
  svg.open(QIODevice::WriteOnly);
  writeSvg(Figure(step, makeScene(diagram, LayoutEngine::Layered), false, {formatPatternOccurrence(pattern, 0)}), svg,
           {});
  return makeHtmlElement("img", {}, R"(alt="" src="data:image/svg+xml;base64,)" + svg.data().toBase64() + "\"");
}

Html renderFusionGroups(const ComparedStep& step) {
  const Comparison& comparison = *step.comparison;
  if (comparison.fusions.empty()) return {};
  Html html = makeHtmlElement("p", formatMessage(makeMessage("Fusion groups: %1", comparison.fusions.size())));
  return html += makeHtmlTable(
             comparison.fusions,
             [&](const Fusion& fusion) {
               QStringList members;
               for (const EntryId member : fusion.members)
                 members << sanitizeText(getDisplayName(comparison.diff.getNode(member)));
               const auto id = findFusionId(comparison.diff.getNode(fusion.members.front()));
               return makeHtmlRow({id ? QString::number(*id) : QString(), members.join(" + ")});
             },
             SIZE_MAX >> 1U);
}

Html renderStepSection(const StepRef& stepRef) {
  const ComparedStep step = compareWithBaseline(stepRef);
  const std::vector<DiffPattern>& patterns = step.comparison->patterns;
  Html heading = QString::number(stepRef.step.value) + " " + sanitizeText(stepRef.getStepInfo().name) + " ";
  Html html = makeHtmlElement(
      "h3", heading += makeHtmlElement("small", formatVerboseChangeCounts(step.getDiff().getChangeCounts())),
      "id=\"" + makeStepAnchor(stepRef.step) + "\"");
  html += makeHtmlTable(patterns, [](const DiffPattern& pattern) {
    return makeHtmlRow({QString::number(pattern.rewrites.size()) + " ×", formatMessage(pattern.summary)});
  });
  if (step.getDiff().getChangeCounts().isFullRewrite) {
    return html += makeHtmlTable(
               summarizeKernelCounts(step.getDiff()).operators,
               [](const KernelCountSummary::CountRow& line) {
                 return makeHtmlRow({formatCountChange(line.kernelCounts), sanitizeText(line.name)});
               },
               kMaxRowCount / 2);
  }
  for (const DiffPattern& pattern : patterns | std::views::take(kMaxDiagramCount)) {
    if (pattern.kind != DiffPattern::Kind::Detail && !pattern.hasOnlyStructuralOps)
      html += renderPatternDiagram(step, pattern);
  }
  return html += renderFusionGroups(step);
}

Html renderConversions(const Run& run, SectionId section) {
  const GraphPtr graph = run.tryLoadGraph(run.getTimeline().sections[section].steps.back());
  const ConversionAudit audit = graph ? auditConversions(*graph) : ConversionAudit();
  if (audit.conversions.empty()) return {};
  Html html = makeHtmlElement("h3", formatSectionTitle(run.getTimeline(), section));
  html += makeHtmlElement("p", formatConversionAudit(audit));
  return html += makeHtmlTable(audit.conversions, [&](const Conversion& conversion) {
           return makeHtmlRow({formatByteCount(conversion.byteCount),
                               sanitizeText(getDisplayName((*graph)[conversion.node])),
                               formatConversionTypes(conversion), formatConversionCause(*graph, conversion),
                               formatConversionRemarks(*graph, conversion)});
         });
}

Html renderTableOfContents(const Run& run, const IndexedVector<StepId, StepSummary>& summaries) {
  Html html;
  for (const SectionId section : run.getTimeline().sections.getIds()) {
    Html rows;
    for (const StepId step : run.getTimeline().sections[section].steps) {
      const StepSummary& summary = summaries[step];
      if (!summary.hasChangesOrDiagnostics()) continue;
      rows += makeHtmlRow({QString::number(step.value),
                           makeHtmlElement("a", sanitizeText(run[step].name), "href=\"#" + makeStepAnchor(step) + "\""),
                           summary.diagnostics.empty() ? formatChangeCounts(summary.changes)
                                                       : formatMessage(summary.diagnostics.front().cause)});
    }
    if (!rows.isEmpty())
      (html += makeHtmlElement("h3", formatSectionTitle(run.getTimeline(), section))) += makeHtmlElement("table", rows);
  }
  return html;
}

/// Returns the name of the run's directory, or of its parent if that name is just `dump`. Omits the rest of the path,
/// which may contain a user name.
QString makeReportTitle(const Run& run) {
  const std::filesystem::path path =
      std::filesystem::absolute(run.getOriginPath().empty() ? run.getFilePath(StepId(0)) : run.getOriginPath() / "")
          .lexically_normal()
          .parent_path();
  return sanitizeText((path.filename() == "dump" ? path.parent_path() : path).filename().string());
}

}  // namespace

void saveReport(const Run& run, const std::filesystem::path& path, OutputFiles& files, const std::stop_token& stop) {
  const IndexedVector<StepId, StepSummary> summaries = summarizeSteps(run);
  std::vector<StepId> changedSteps;
  std::ranges::copy_if(summaries.getIds(), std::back_inserter(changedSteps),
                       [&](StepId step) { return summaries[step].changes.getLevel() != ChangeLevel::None; });
  std::vector<Html> sections(changedSteps.size());
  forEachInParallel(
      changedSteps.size(), [&](size_t i) { sections[i] = renderStepSection({run, changedSteps[i]}); }, stop);
  Html conversions;
  for (const SectionId section : run.getTimeline().sections.getIds()) {
    const Section::Kind kind = run.getTimeline().sections[section].kind;
    if (kind != Section::Kind::FrontEnd && kind != Section::Kind::SideDumps)
      conversions += renderConversions(run, section);
  }

  Html body = makeHtmlElement("h1", makeReportTitle(run));
  body += makeHtmlElement(
      "p", formatMessage(makeMessage("Steps: %1. Steps that changed the graph: %2. Generated by PassLens %3.",
                                     summaries.size(), changedSteps.size(), PASSLENS_VERSION)));
  body += renderTableOfContents(run, summaries);
  if (!conversions.isEmpty()) (body += makeHtmlElement("h2", formatMessage(makeMessage("Conversions")))) += conversions;
  body += makeHtmlElement("h2", formatMessage(makeMessage("Patterns")));
  for (const Html& section : sections) body += section;
  files.addFile(path, {kHtmlHead, (makeHtmlElement("title", makeReportTitle(run)).getMarkup() + "</head>" +
                                   makeHtmlElement("body", body).getMarkup() + "</html>\n")
                                      .toStdString()});
}

}  // namespace passlens
