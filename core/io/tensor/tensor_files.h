// Reads tensors by name from a `.npy` file, a directory of them, a `.npz` archive or a MindSpore checkpoint.
#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "core/ir/stored_tensor.h"

namespace passlens {

struct NamedTensor {
  StoredTensor tensor;
  std::string file;
};

/// Returns the tensors in `path` by name. In a directory, archive or checkpoint, decodes only the names for which
/// `isRequested` returns true. Unpacks a `.npz` under `temporaryDirectory`. Throws an `Error` with the file name on
/// failure.
std::map<std::string, NamedTensor> readTensors(const std::filesystem::path& path,
                                               const std::function<bool(const std::string&)>& isRequested,
                                               const std::filesystem::path& temporaryDirectory);

/// Reads the `.npy` file at `path`. Throws an `Error` with the file name on failure.
StoredTensor readNpyFile(const std::filesystem::path& path);

/// Reads the `.npy` file at `path`, or the first output if `path` is a CANN dump file. Throws an `Error` with the file
/// name on failure.
StoredTensor readTensorFile(const std::filesystem::path& path);

/// Returns the tensors of the checkpoint `file` whose names satisfy `isRequested`. Throws an `Error` without a file
/// name if it is malformed.
std::map<std::string, NamedTensor> parseCheckpoint(std::string_view file,
                                                   const std::function<bool(const std::string&)>& isRequested);

}  // namespace passlens
