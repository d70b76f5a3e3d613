// Parses comma-separated files into rows.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace passlens::device_dump {

struct CsvRow {
  int line = 0;
  std::vector<std::string> cells;  ///< With quotes and surrounding whitespace removed.
};

/// Returns the non-empty rows of `text`. Multi-line cells are not supported, because dumps contain none.
std::vector<CsvRow> parseCsv(std::string_view text, char delimiter = ',');

}  // namespace passlens::device_dump
