#include "app/cli/console.h"

#include <iostream>

#include <unistd.h>

#include "app/text/formatting.h"

namespace passlens::cli {

namespace {

/// Returns the width of `text` in terminal columns. Chinese characters and their punctuation are two columns wide.
qsizetype getDisplayWidth(const QString& text) {
  return text.size() + std::ranges::count_if(text, [](QChar character) {
           return character.unicode() >= 0x2E80 && !character.isSurrogate() && character.unicode() <= 0xFF60;
         });
}

}  // namespace

void printString(std::string_view text) { std::cout << text; }

void printLine(const QString& line) { std::cout << line.toStdString() << '\n'; }

void printTable(const std::vector<QStringList>& rows) {
  QList<qsizetype> widths;
  for (const QStringList& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (qsizetype column = 0; column + 1 < row.size(); ++column)
      widths[column] = std::max(widths[column], getDisplayWidth(row[column]));
  }
  for (const QStringList& row : rows) {
    QString line = row.size() > 1 ? "  " : "";
    for (qsizetype column = 0; column < row.size(); ++column)
      line += row[column] + QString(std::max<qsizetype>(0, widths[column] + 2 - getDisplayWidth(row[column])), ' ');
    while (line.endsWith(' ')) line.chop(1);
    printLine(line);
  }
}

void printPatterns(const Comparison& comparison) {
  std::vector<QStringList> rows;
  rows.reserve(comparison.patterns.size());
  for (const DiffPattern& pattern : comparison.patterns)
    rows.push_back({QString::number(pattern.rewrites.size()).rightJustified(5) + " ×", formatMessage(pattern.summary)});
  printTable(rows);
}

void flushOutput() {
  if (!std::cout.flush()) throw Error(makeMessage("cannot write to standard output"));
}

void printWarning(const Diagnostic& diagnostic) {
  std::cerr
      << formatMessage(makeMessage("passlens: warning: %1", formatDiagnostic(diagnostic).toStdString())).toStdString()
      << '\n';
}

void printWarning(std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) printWarning(diagnostic);
}

void printError(const Diagnostic& diagnostic) {
  std::cerr << "passlens: " << formatDiagnostic(diagnostic).toStdString() << '\n';
}

ProgressLine::~ProgressLine() {
  if (percent_ >= 0) std::cerr << "\r\x1b[K";
}

void ProgressLine::operator()(double fraction) {
  const auto percent = static_cast<int>(fraction * 100);
  if (percent == percent_ || isatty(STDERR_FILENO) == 0) return;
  percent_ = percent;
  std::cerr << '\r' << formatMessage(activity_).toStdString() << ' ' << percent << '%';
}

}  // namespace passlens::cli
