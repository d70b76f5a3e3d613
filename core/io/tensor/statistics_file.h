// Parses `statistic.csv`, which contains summary statistics of each tensor instead of its elements.
#pragma once

#include <vector>

#include "core/io/tensor/dump_entry_name.h"

namespace passlens::device_dump {

/// The user configures which columns are dumped, so every field is optional.
struct TensorStatistics {
  std::optional<double> min;
  std::optional<double> max;
  std::optional<double> mean;
  std::optional<double> l2Norm;
  std::optional<double> nonFiniteCount;  ///< The number of infinite or NaN elements.
};

struct StatisticsRow {
  KernelLaunch launch;
  PortId port;
  std::string dtype;  ///< As written in the file, such as `float16`.
  TensorStatistics statistics;
};

/// Parses the rows of `text`. Throws an `Error` without a file name if the header row is missing or a row is malformed.
std::vector<StatisticsRow> parseStatistics(std::string_view text);

}  // namespace passlens::device_dump
