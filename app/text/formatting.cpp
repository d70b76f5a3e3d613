#include "app/text/formatting.h"

#include <algorithm>
#include <format>
#include <utility>

#include <QStringList>

#include "app/text/language.h"
#include "passes/framework/pass.h"

namespace passlens {
namespace {

/// Returns the non-zero call counts by status. If no call changed, returns the changed parameter count, so that a
/// change is never shown as empty.
std::vector<std::pair<DiffStatus, size_t>> getCountsByStatus(const ChangeCounts& counts) {
  std::vector<std::pair<DiffStatus, size_t>> statusCounts{{DiffStatus::Added, counts.addedCount},
                                                          {DiffStatus::Removed, counts.removedCount},
                                                          {DiffStatus::Rewired, counts.rewiredCount},
                                                          {DiffStatus::Changed, counts.changedCount}};
  std::erase_if(statusCounts, [](const auto& count) { return count.second == 0; });
  if (statusCounts.empty() && counts.parameterCount > 0)
    statusCounts.emplace_back(DiffStatus::Changed, counts.parameterCount);
  return statusCounts;
}

Message getSectionName(const Timeline& timeline, const Section& section) {
  switch (section.kind) {
    case Section::Kind::FrontEnd:
      return makeMessage("Front end");
    case Section::Kind::Backend:
      return makeMessage("Backend, graph %1", section.kernelGraphId);
    case Section::Kind::SideDumps:
      return makeMessage("Side dumps");
    case Section::Kind::Files:
      return makeMessage("Files");
    case Section::Kind::GraphEngine:
      return section.kernelGraphId.empty() ? makeMessage("Graph Engine")
                                           : makeMessage("Graph Engine, graph %1", section.kernelGraphId);
    case Section::Kind::WhatIf: {
      const StepId origin = timeline.steps[section.steps.front()].predecessor;
      return makeMessage("What if, after %1 %2", origin.value, timeline.steps[origin].name);
    }
  }
  std::unreachable();
}

}  // namespace

QString sanitizeText(std::string_view text) {
  QString string = QString::fromUtf8(text);
  for (QChar& character : string) {
    if (character.category() == QChar::Other_Control)
      character = character.isSpace() ? QChar::Space : QChar::ReplacementCharacter;
    if (character.isNonCharacter()) character = QChar::ReplacementCharacter;
  }
  return string;
}

QString formatMessage(const Message& message) { return sanitizeText(message.render(translateText)); }

QString formatDiagnostic(const Diagnostic& diagnostic) {
  return sanitizeText(diagnostic.formatLocation()) + formatMessage(diagnostic.cause);
}

QString formatSourceLine(const SourceLine& line) {
  return sanitizeText(std::format("{}:{}: {}", line.file, line.line, line.text));
}

QString formatDiffStatus(DiffStatus status) {
  switch (status) {
    case DiffStatus::Changed:
      return formatMessage(makeMessage("changed"));
    case DiffStatus::Rewired:
      return formatMessage(makeMessage("rewired"));
    case DiffStatus::Added:
      return formatMessage(makeMessage("added"));
    case DiffStatus::Removed:
      return formatMessage(makeMessage("removed"));
    case DiffStatus::Same:
      break;
  }
  return formatMessage(makeMessage("unchanged"));
}

QString formatPatternOccurrence(const DiffPattern& pattern, size_t rewriteIndex) {
  if (pattern.rewrites.size() == 1) return formatMessage(pattern.summary);
  return formatMessage(makeMessage("%1 (%2 of %3)", pattern.summary, rewriteIndex + 1, pattern.rewrites.size()));
}

QString formatMatchMembers(const PassRun& run, const AppliedMatch& appliedMatch) {
  constexpr qsizetype kMaxMemberCount = 5;
  QStringList names;
  for (const Node* member : run.collectMembers(appliedMatch)) names << sanitizeText(getDisplayName(*member));
  if (names.size() > kMaxMemberCount) names = names.first(kMaxMemberCount - 2) + QStringList{"…", names.back()};
  return names.join(" + ");
}

QString formatCandidateResult(const CandidateResult& candidate) {
  if (candidate.matchIndex) return formatMessage(makeMessage("matched (match %1)", *candidate.matchIndex + 1));
  return formatMessage(candidate.guard.empty() ? candidate.reason
                                               : makeMessage("%1: %2", candidate.guard, candidate.reason));
}

QString formatRemark(const Remark& remark) {
  if (remark.kind == Remark::Kind::Assumption) return formatMessage(makeMessage("Assumed: %1", remark.text));
  if (remark.kind == Remark::Kind::Miscompile) return formatMessage(makeMessage("Miscompile: %1", remark.text));
  return formatMessage(remark.kind == Remark::Kind::AvoidedMiscompile
                           ? makeMessage("%1 This result is correct.", remark.text)
                           : remark.text);
}

QString formatSectionTitle(const Timeline& timeline, SectionId id) {
  const Section& section = timeline.sections[id];
  const auto hasSection = [&](const auto& predicate) { return std::ranges::any_of(timeline.sections, predicate); };
  if (section.kind == Section::Kind::WhatIf) return formatMessage(getSectionName(timeline, section));
  QStringList parts;
  if (!section.directory.empty() &&
      hasSection([&](const Section& other) { return other.directory != section.directory; })) {
    parts << sanitizeText(section.directory);
  }
  if (section.generation > 0) parts << formatMessage(makeMessage("From an earlier run (%1)", section.generation));
  if (section.kind != Section::Kind::GraphEngine && hasSection([&](const Section& other) {
        return other.directory == section.directory && other.generation == section.generation &&
               other.compilationIndex > 0;
      })) {
    parts << formatMessage(makeMessage("Compilation %1", section.compilationIndex + 1));
  }
  parts << formatMessage(getSectionName(timeline, section));
  return parts.join(" · ");
}

QString formatCountChange(Sides<size_t> counts) {
  return QString::number(counts.before) + " → " + QString::number(counts.after);
}

Message getSideName(Side side) { return side == Side::Before ? makeMessage("Before") : makeMessage("After"); }

QString getStatusSymbol(DiffStatus status) {
  switch (status) {
    case DiffStatus::Same:
      return "";
    case DiffStatus::Changed:
      return "~";
    case DiffStatus::Rewired:
      return "⇄";
    case DiffStatus::Added:
      return "+";
    case DiffStatus::Removed:
      return "−";
  }
  std::unreachable();
}

std::vector<std::pair<DiffStatus, QString>> formatCountsByStatus(const ChangeCounts& counts) {
  std::vector<std::pair<DiffStatus, QString>> parts;
  for (const auto& [status, count] : getCountsByStatus(counts))
    parts.emplace_back(status, getStatusSymbol(status) + QString::number(count));
  return parts;
}

QString formatChangeCounts(const ChangeCounts& counts) {
  QStringList parts;
  for (const auto& [status, text] : formatCountsByStatus(counts)) parts << text;
  return parts.join(' ');
}

QString formatVerboseChangeCounts(const ChangeCounts& counts) {
  QStringList parts;
  for (const auto& [status, count] : getCountsByStatus(counts))
    parts << QString::number(count) + " " + formatDiffStatus(status);
  return parts.empty() ? formatMessage(makeMessage("no change")) : parts.join(", ");
}

}  // namespace passlens
