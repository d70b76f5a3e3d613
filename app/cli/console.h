// Console output of the commands: results go to stdout; warnings, errors and progress go to stderr.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <QStringList>

#include "core/diff/comparison.h"
#include "core/support/diagnostic.h"

namespace passlens::cli {

void printString(std::string_view text);
void printLine(const QString& line = {});
/// Prints `rows` in aligned columns. A row with one cell is a heading and does not affect the column widths.
void printTable(const std::vector<QStringList>& rows);
void printPatterns(const Comparison& comparison);

/// Flushes stdout. Throws an `Error` if any output could not be written.
void flushOutput();

void printWarning(const Diagnostic& diagnostic);
void printWarning(std::span<const Diagnostic> diagnostics);
void printError(const Diagnostic& diagnostic);

/// Shows a percentage on stderr if that is a terminal, and erases the line on destruction.
class ProgressLine {
 public:
  explicit ProgressLine(Message activity) : activity_(std::move(activity)) {}
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine(ProgressLine&&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ProgressLine& operator=(ProgressLine&&) = delete;

  void operator()(double fraction);

 private:
  Message activity_;
  int percent_ = -1;
};

}  // namespace passlens::cli
