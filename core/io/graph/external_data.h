// Reads, on demand, the weights that a large model stores in separate files in its directory.
#pragma once

#include <filesystem>

#include "core/ir/graph.h"

namespace passlens {

/// Records on `weight` that its data is at byte `offset` of the file `location`. Throws an `Error` if `location` is
/// outside the model's directory.
void setExternalDataLocation(Node& weight, const std::string& location, int64_t offset);

/// Reads the external data of `weight` from `modelDirectory`. Returns `std::nullopt` if `weight` has no external
/// location or no shape. Throws an `Error` with the file name on failure.
std::optional<StoredTensor> readExternalData(const Node& weight, const std::filesystem::path& modelDirectory);

}  // namespace passlens
