#include "core/io/tensor/csv.h"

#include <algorithm>

#include "core/io/text_scanning.h"

namespace passlens::device_dump {

std::vector<CsvRow> parseCsv(std::string_view text, char delimiter) {
  std::vector<CsvRow> rows;
  for (text_ir::LineReader lines(text); !lines.isAtEnd();) {
    std::vector<std::string> cells(1);
    for (bool isQuoted = false; const char c : lines.readLine()) {
      if (c == '"') isQuoted = !isQuoted;
      if (c == delimiter && !isQuoted) {
        cells.emplace_back();
      } else if (c != '"') {
        cells.back() += c;
      }
    }
    for (std::string& cell : cells) cell = std::string(text_ir::trimWhitespace(cell));
    if (!std::ranges::all_of(cells, &std::string::empty)) rows.push_back({lines.getLineNumber(), std::move(cells)});
  }
  return rows;
}

}  // namespace passlens::device_dump
