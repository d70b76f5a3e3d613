// Ascend's device formats and the device shape that each gives a tensor.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/ir/type.h"

namespace passlens {

/// The parameters that determine a device shape, in addition to the format and the host shape.
struct FormatParameters {
  int64_t blockSize = 16;   ///< The C0 dimension.
  int64_t groupCount = 1;   ///< The convolution groups of a FRACTAL_Z filter.
  std::string reshapeType;  ///< The axes that a low-rank shape maps to, such as `NC`. By default they start at C.
  int64_t inputSize = 0;    ///< Used by the recurrent formats.
  int64_t hiddenSize = 0;
};

/// Returns `hostShape` padded with dimensions of size 1 to `rank` 4 (NCHW) or 5 (NCDHW). Returns `std::nullopt` if its
/// rank exceeds `rank`.
std::optional<Shape> padShapeToRank(const Shape& hostShape, size_t rank, std::string_view reshapeType);

/// Returns the number of groups of a FRACTAL_Z filter that are packed along the diagonal of one block.
int64_t computeGroupsPerBlock(int64_t outputsPerGroup, int64_t inputsPerGroup, const FormatParameters& parameters);

/// Returns the device shape of `hostShape` in `format`, in which unknown dimensions remain -1. Returns `std::nullopt`
/// if `format` is unknown or incompatible with `hostShape`.
std::optional<Shape> computeDeviceShape(const Format& format, const Shape& hostShape,
                                        const FormatParameters& parameters = {});

/// Returns the parameters with which `device.format` maps `hostShape` to `device.shape`, or `std::nullopt` if none are
/// found.
std::optional<FormatParameters> inferFormatParameters(const DeviceType& device, const Shape& hostShape);

}  // namespace passlens
