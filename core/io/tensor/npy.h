// Reads and writes NumPy's `.npy` format.
#pragma once

#include <string>

#include "core/ir/stored_tensor.h"

namespace passlens {

/// The directory next to an exported graph that contains the values of its weights.
inline constexpr const char* kWeightsDirectoryName = "weights";

/// Returns the version 1.0 header for a tensor of `dtype` and `shape`. Throws an `Error` if NumPy has no such dtype.
std::string makeNpyHeader(const DType& dtype, const Shape& shape);

/// What determines a tensor's size. A tensor dump can store a device buffer under the host shape; with `Payload`, such
/// a tensor is read as one-dimensional.
enum class NpySizeSource : uint8_t { Header, Payload };

/// Parses `file` in version 1 to 3, in either byte order and in C or Fortran order. Throws an `Error` without a file
/// name if it is malformed or its dtype is unsupported.
StoredTensor parseNpy(std::string_view file, NpySizeSource sizeSource = NpySizeSource::Header);

/// Returns the `.npy` file name for `parameterName`. Percent-encodes bytes that are invalid in a file name, as in
/// `%2F`.
std::string encodeNpyFileName(std::string_view parameterName);
/// Returns the parameter name that `stem`, a file name without its extension, encodes. Inverse of `encodeNpyFileName`.
std::string decodeNpyFileStem(std::string_view stem);

}  // namespace passlens
