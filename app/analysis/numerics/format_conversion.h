// Converts a stored tensor between device formats.
#pragma once

#include <chrono>
#include <string>

#include "core/ir/device_format.h"
#include "core/ir/graph.h"

namespace passlens {

struct FormatConversion {
  Format source;
  Format target;
  Shape hostShape;
  FormatParameters parameters;
};

struct ConvertedTensor {
  StoredTensor tensor;
  std::chrono::duration<double> copyDuration{};  ///< Excludes the computation of the layouts and the allocations.
};

/// Converts `input` from `conversion.source` to `conversion.target`. Throws an `Error` if a format is unknown or
/// incompatible with the host shape, and an `Error` that names `inputFile` if the shape of `input` does not match.
ConvertedTensor convertTensorFormat(const StoredTensor& input, const FormatConversion& conversion,
                                    const std::string& inputFile);

}  // namespace passlens
