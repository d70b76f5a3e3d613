// Formats the messages and values of `core` in the user's language, for the window, the exports and the commands.
#pragma once

#include <string_view>

#include <QString>

#include "core/diff/patterns.h"
#include "core/support/diagnostic.h"
#include "core/timeline/timeline.h"

namespace passlens {

struct AppliedMatch;
struct Remark;
struct PassRun;
struct CandidateResult;

/// Converts `text` from a dump to a `QString`, replacing the control characters that XML forbids and terminals
/// interpret.
QString sanitizeText(std::string_view text);

QString formatMessage(const Message& message);
/// Formats `diagnostic` as `file:line: cause`.
QString formatDiagnostic(const Diagnostic& diagnostic);
/// Formats `line` as `file:line: text`.
QString formatSourceLine(const SourceLine& line);
QString formatDiffStatus(DiffStatus status);
/// Formats occurrence `rewriteIndex` of `pattern`, such as `BatchNorm → BNTrainingReduce + BNTrainingUpdate (3 of 53)`.
QString formatPatternOccurrence(const DiffPattern& pattern, size_t rewriteIndex);
/// Formats the nodes of `appliedMatch`, such as `Conv2DBackpropInput-op100 + ReluGradV2-op309`.
QString formatMatchMembers(const PassRun& run, const AppliedMatch& appliedMatch);
/// Formats the match number of `candidate`, or the label of its failed guard and the reason.
QString formatCandidateResult(const CandidateResult& candidate);
QString formatRemark(const Remark& remark);
/// Formats the title of section `id`, such as `Backend, graph 0`. Includes the rank and compilation if the run has
/// several.
QString formatSectionTitle(const Timeline& timeline, SectionId id);
/// Formats the non-zero `counts`, such as `+106 −53 ⇄12 ~3`.
QString formatChangeCounts(const ChangeCounts& counts);
/// Formats `counts` in words, such as `106 added, 53 removed` or `no change`.
QString formatVerboseChangeCounts(const ChangeCounts& counts);

/// Formats a count before and after a step, such as `12 → 3`.
QString formatCountChange(Sides<size_t> counts);

Message getSideName(Side side);

/// Returns the symbol that identifies `status` without color. Returns an empty string for an unchanged node.
QString getStatusSymbol(DiffStatus status);
/// Returns the components of `formatChangeCounts(counts)`, each with its status.
std::vector<std::pair<DiffStatus, QString>> formatCountsByStatus(const ChangeCounts& counts);

}  // namespace passlens
