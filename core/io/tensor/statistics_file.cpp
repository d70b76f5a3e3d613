#include "core/io/tensor/statistics_file.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>

#include "core/io/tensor/csv.h"
#include "core/io/text_scanning.h"
#include "core/support/diagnostic.h"

namespace passlens::device_dump {
namespace {

/// Accesses the cells of a row by column name.
class RowAccessor {
 public:
  RowAccessor(const CsvRow& header, const CsvRow& row, char delimiter)
      : header_(&header), row_(&row), delimiter_(delimiter) {
    // MindSpore ends each row with a comma.
    const auto countUsedCells = [](const CsvRow& csvRow) {
      return std::ranges::find_if_not(csvRow.cells | std::views::reverse, &std::string::empty).base() -
             csvRow.cells.begin();
    };
    if (countUsedCells(row) > countUsedCells(header)) throwError(makeMessage("the row has more cells than the header"));
  }

  [[nodiscard]] std::string getText(const char* columnName) const {
    const auto column = findColumn(columnName);
    if (!column || *column >= row_->cells.size()) throwError(makeMessage("the column %1 is missing", columnName));
    return row_->cells[*column];
  }

  [[nodiscard]] uint64_t parseInteger(const char* columnName) const {
    if (uint64_t integer = 0; absl::SimpleAtoi(getText(columnName), &integer)) return integer;
    // Spreadsheets save a long integer in scientific notation, such as 1.72172E+15.
    const std::optional<double> number = parseNumber(getText(columnName));
    if (!number || *number < 0 || *number >= 0x1p63 || *number != std::floor(*number))
      throwError(makeMessage("invalid %2: expected a number, got \"%1\"", getText(columnName), columnName));
    return static_cast<uint64_t>(*number);
  }

  [[nodiscard]] std::optional<double> parseStatistic(const char* columnName) const {
    const std::string cell = findColumn(columnName) ? absl::AsciiStrToLower(getText(columnName)) : "";
    if (cell.empty() || cell == "null") return {};
    if (cell == "true" || cell == "false") return cell == "true" ? 1 : 0;
    // Excel evaluates both -inf and -nan as formulas, and saves the error.
    if (cell == "#name?") return std::numeric_limits<double>::quiet_NaN();
    const std::optional<double> number = parseNumber(cell);
    if (!number) throwError(makeMessage("invalid %2: expected a number, got \"%1\"", cell, columnName));
    return number;
  }

  [[noreturn]] void throwError(Message cause) const {
    throw Error(Diagnostic{.line = row_->line, .cause = std::move(cause)});
  }

 private:
  /// Spreadsheets delimit cells with semicolons in the locales whose decimal separator is a comma.
  [[nodiscard]] std::optional<double> parseNumber(std::string cell) const {
    if (delimiter_ == ';') std::ranges::replace(cell, ',', '.');
    double number = 0;
    return absl::SimpleAtod(cell, &number) ? std::optional(number) : std::nullopt;
  }

  [[nodiscard]] std::optional<size_t> findColumn(const char* columnName) const {
    const auto found = std::ranges::find_if(
        header_->cells, [columnName](const std::string& cell) { return absl::EqualsIgnoreCase(cell, columnName); });
    return found == header_->cells.end() ? std::nullopt
                                         : std::optional(static_cast<size_t>(found - header_->cells.begin()));
  }

  const CsvRow* header_;
  const CsvRow* row_;
  char delimiter_;
};

StatisticsRow parseStatisticsRow(const RowAccessor& cells) {
  const std::string direction = absl::AsciiStrToLower(cells.getText("IO"));
  if (direction != "input" && direction != "output")
    cells.throwError(makeMessage(R"(invalid IO column: expected "input" or "output", got "%1")", direction));
  StatisticsRow row{{cells.getText("Op Type"), sanitizeNodeName(cells.getText("Op Name")),
                     cells.parseInteger("Task ID"), cells.parseInteger("Stream ID"), cells.parseInteger("Timestamp")},
                    {direction == "output", cells.parseInteger("Slot")},
                    cells.getText("Data Type"),
                    {cells.parseStatistic("Min Value"), cells.parseStatistic("Max Value"),
                     cells.parseStatistic("Avg Value"), cells.parseStatistic("L2Norm Value")}};
  for (const char* columnName : {"NaN Count", "Negative Inf Count", "Positive Inf Count"}) {
    if (const auto count = cells.parseStatistic(columnName))
      row.statistics.nonFiniteCount = row.statistics.nonFiniteCount.value_or(0) + *count;
  }
  return row;
}

bool isHeader(const CsvRow& row) {
  return std::ranges::any_of(row.cells,
                             [](const std::string& cell) { return absl::EqualsIgnoreCase(cell, "Op Type"); });
}

/// Returns the delimiter that splits a line of `text` into the header, or `std::nullopt` if there is no header.
std::optional<char> findDelimiter(std::string_view text) {
  for (text_ir::LineReader lines(text); !lines.isAtEnd();) {
    const std::string_view line = lines.readLine();
    for (const char delimiter : {',', ';', '\t'}) {
      if (std::ranges::any_of(parseCsv(line, delimiter), isHeader)) return delimiter;
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<StatisticsRow> parseStatistics(std::string_view text) {
  if (text.starts_with("PK\x03\x04") || text.starts_with("\xD0\xCF\x11\xE0"))
    throw Error(makeMessage("expected CSV text, got an Excel workbook or a zip archive; save the sheet as CSV"));
  const std::optional<char> delimiter = findDelimiter(text);
  if (!delimiter) {
    throw Error(Diagnostic{
        .line = 1,
        .cause = makeMessage("expected a header with the column Op Type, delimited by commas, semicolons or tabs")});
  }
  const std::vector<CsvRow> rows = parseCsv(text, *delimiter);
  const auto header = std::ranges::find_if(rows, isHeader);
  std::vector<StatisticsRow> parsed;
  for (const CsvRow& row : std::span(header, rows.end())) {
    if (!isHeader(row)) parsed.push_back(parseStatisticsRow({*header, row, *delimiter}));
  }
  return parsed;
}

}  // namespace passlens::device_dump
