// Reads operator attributes independently of the release. Releases differ in whether they print an attribute as such or
// as a trailing constant operand, and an enumeration as a name or as a number.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/ir/graph.h"

namespace passlens {

/// Returns the integers in `value`, which is an integer, a sequence of integers or an integer tensor literal. Returns
/// `std::nullopt` for any other value.
std::optional<std::vector<int64_t>> convertToIntegers(const Value& value);
Value makeIntegerSequence(const std::vector<int64_t>& integers);

/// Returns true if attribute `key` of `node` is `true` or 1, and false if it has another value or is missing.
bool isAttributeTrue(const Node& node, std::string_view key);
std::optional<int64_t> findIntegerAttribute(const Node& node, std::string_view key);
std::optional<std::vector<int64_t>> findIntegerListAttribute(const Node& node, std::string_view key);
/// Returns the axis in the attribute `key`, by default the last one, as an index from 0 to `rank`.
size_t getClampedAxis(const Node& node, std::string_view key, size_t rank);

/// The values are MindSpore's encoding.
enum class PadMode : uint8_t { Pad = 0, Same = 1, Valid = 2 };

/// Parses `value`, which is 0, 1, 2 or a case-insensitive mode name. Returns `std::nullopt` for any other value.
std::optional<PadMode> parsePadMode(const Value& value);
std::string_view getPadModeName(PadMode mode);
/// Returns `mode` in the same encoding as `reference`: an integer, or an uppercase or lowercase name.
Value encodePadMode(const Value& reference, PadMode mode);

/// The sliding window of a convolution or pooling along one spatial axis.
struct Window {
  int64_t kernelSize = 1;
  int64_t stride = 1;
  int64_t dilation = 1;
  int64_t padBefore = 0;  ///< Padding before the first element.
  int64_t padAfter = 0;

  [[nodiscard]] int64_t getEffectiveKernelSize() const { return ((kernelSize - 1) * dilation) + 1; }
  [[nodiscard]] int64_t computeOutputSize(int64_t inputSize) const {
    return ((inputSize + padBefore + padAfter - getEffectiveKernelSize()) / stride) + 1;
  }
  /// Returns a copy of the window with SAME padding for an input of `inputSize`.
  [[nodiscard]] Window applySamePadding(int64_t inputSize) const;
};

struct ConvolutionAttributes {
  std::array<Window, 2> windows;  ///< Height and width, with the padding of `pad_list`.
  PadMode padMode = PadMode::Pad;
  bool isChannelsLast = false;
  int64_t groupCount = 1;

  [[nodiscard]] size_t getHeightAxis() const { return isChannelsLast ? 1 : 2; }
};

/// Returns the convolution attributes of `node`. Returns `std::nullopt` if the kernel size is missing, or if a kernel
/// size, stride or dilation is not positive.
std::optional<ConvolutionAttributes> parseConvolutionAttributes(const Node& node);

}  // namespace passlens
