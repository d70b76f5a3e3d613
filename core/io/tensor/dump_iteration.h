// Reads the directory that a device dumps for one iteration of one graph.
#pragma once

#include <filesystem>
#include <stop_token>

#include "core/io/tensor/cann_file.h"
#include "core/io/tensor/overflow_record.h"
#include "core/io/tensor/statistics_file.h"
#include "core/ir/stored_tensor.h"
#include "core/support/diagnostic.h"

namespace passlens::device_dump {

/// One input or output of one kernel launch.
struct Entry {
  KernelLaunch launch;
  PortId port;
  std::filesystem::path file;  ///< Empty if only statistics were dumped.
  Format format;
  std::optional<CannTensor> cannTensor;  ///< The tensor's location if `file` is a CANN file.
  std::string dtype;                     ///< The text of the statistics file, such as `float16`.
  std::optional<TensorStatistics> statistics;
};

struct Iteration {
  std::filesystem::path directory;
  std::vector<Entry> entries;  ///< Sorted by launch time.
  std::vector<OverflowRecord> overflows;
  std::vector<Diagnostic> diagnostics;  ///< One for each file that could not be read.
};

bool isDumpFile(std::string_view fileName);

/// Returns the directories at or below `root` that contain dumped tensors or statistics, in natural order (iteration 2
/// before iteration 10). Throws an `Error` if `root` cannot be read.
std::vector<std::filesystem::path> findIterations(const std::filesystem::path& root, const std::stop_token& stop = {});

/// Lists the entries in `directory`, including the constants that all iterations share. Does not read tensor data.
Iteration readIteration(const std::filesystem::path& directory, const std::stop_token& stop = {});

/// Reads the tensor of `entry` in the format in which it was dumped. Returns a one-dimensional tensor if the shape in a
/// `.npy` header does not match the data size. Throws an `Error` with the file name on failure.
StoredTensor readEntryTensor(const Entry& entry);

}  // namespace passlens::device_dump
