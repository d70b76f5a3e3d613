#include "core/ops/attributes.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include <absl/strings/ascii.h>

#include "core/support/strings.h"

namespace passlens {
namespace {

std::optional<std::vector<int64_t>> convertToIntegers(const TensorLiteral& tensor) {
  std::vector<int64_t> integers;
  for (const std::string_view token : splitTokens(tensor.elements, "[] ")) {
    const char* end = token.data() + token.size();
    if (std::from_chars(token.data(), token.data() + token.size(), integers.emplace_back()).ptr != end) return {};
  }
  return integers;
}

/// Returns the height and width of attribute `key`, which has one, two or four entries. Returns `defaultValue` for both
/// if it is missing.
std::array<int64_t, 2> getSpatialAttribute(const Node& node, std::string_view key, size_t heightAxis,
                                           int64_t defaultValue) {
  const std::vector<int64_t> values = findIntegerListAttribute(node, key).value_or(std::vector<int64_t>());
  if (values.empty()) return {defaultValue, defaultValue};
  return values.size() == 4 ? std::array{values[heightAxis], values[heightAxis + 1]}
                            : std::array{values.front(), values.back()};
}

}  // namespace

std::optional<std::vector<int64_t>> convertToIntegers(const Value& value) {
  if (const auto* integer = value.getIf<int64_t>()) return std::vector{*integer};
  if (const auto* tensor = value.getIf<TensorLiteral>()) return convertToIntegers(*tensor);
  const auto* items = value.getIf<Value::Sequence>();
  if (items == nullptr) return {};
  std::vector<int64_t> integers;
  for (const Value& item : *items) {
    const auto* integer = item.getIf<int64_t>();
    if (integer == nullptr) return {};
    integers.push_back(*integer);
  }
  return integers;
}

Value makeIntegerSequence(const std::vector<int64_t>& integers) {
  Value::Sequence items;
  items.reserve(integers.size());
  for (const int64_t integer : integers) items.push_back({integer});
  return {std::move(items)};
}

bool isAttributeTrue(const Node& node, std::string_view key) {
  const Value* value = node.findAttribute(key);
  return value != nullptr && (*value == Value{true} || *value == Value{int64_t{1}});
}

std::optional<int64_t> findIntegerAttribute(const Node& node, std::string_view key) {
  const Value* value = node.findAttribute(key);
  const int64_t* integer = value != nullptr ? value->getIf<int64_t>() : nullptr;
  return integer != nullptr ? std::optional(*integer) : std::nullopt;
}

std::optional<std::vector<int64_t>> findIntegerListAttribute(const Node& node, std::string_view key) {
  const Value* value = node.findAttribute(key);
  return value != nullptr ? convertToIntegers(*value) : std::nullopt;
}

std::optional<PadMode> parsePadMode(const Value& value) {
  const auto* text = value.getIf<std::string>();
  for (const PadMode mode : {PadMode::Pad, PadMode::Same, PadMode::Valid}) {
    if (text != nullptr ? absl::AsciiStrToUpper(*text) == getPadModeName(mode)
                        : value == Value{static_cast<int64_t>(mode)})
      return mode;
  }
  return {};
}

std::string_view getPadModeName(PadMode mode) {
  switch (mode) {
    case PadMode::Pad:
      return "PAD";
    case PadMode::Same:
      return "SAME";
    case PadMode::Valid:
      return "VALID";
  }
  std::unreachable();
}

Value encodePadMode(const Value& reference, PadMode mode) {
  const auto* text = reference.getIf<std::string>();
  if (text == nullptr) return {static_cast<int64_t>(mode)};
  const std::string name(getPadModeName(mode));
  return {*text == absl::AsciiStrToUpper(*text) ? name : absl::AsciiStrToLower(name)};
}

Window Window::applySamePadding(int64_t inputSize) const {
  const int64_t outputSize = (inputSize + stride - 1) / stride;
  const int64_t totalPadding = std::max<int64_t>(0, ((outputSize - 1) * stride) + getEffectiveKernelSize() - inputSize);
  return {kernelSize, stride, dilation, totalPadding / 2, totalPadding - (totalPadding / 2)};
}

std::optional<ConvolutionAttributes> parseConvolutionAttributes(const Node& node) {
  ConvolutionAttributes attributes;
  const Value* format =
      node.findAttribute("format") != nullptr ? node.findAttribute("format") : node.findAttribute("data_format");
  attributes.isChannelsLast = format != nullptr && (*format == Value{"NHWC"} || *format == Value{int64_t{1}});
  if (const Value* mode = node.findAttribute("pad_mode"))
    attributes.padMode = parsePadMode(*mode).value_or(PadMode::Pad);
  attributes.groupCount = findIntegerAttribute(node, "group").value_or(1);

  const auto kernel = getSpatialAttribute(node, "kernel_size", attributes.getHeightAxis(), 0);
  // MindSpore's Conv2D stores four strides and dilations in NCHW order, regardless of its format.
  const auto stride = getSpatialAttribute(node, "stride", 2, 1);
  const auto dilation = getSpatialAttribute(node, "dilation", 2, 1);
  std::vector<int64_t> pads = findIntegerListAttribute(node, "pad_list").value_or(std::vector<int64_t>());
  pads.resize(4);
  for (size_t axis = 0; axis < 2; ++axis) {
    if (std::min({kernel[axis], stride[axis], dilation[axis]}) <= 0) return {};
    attributes.windows[axis] = {kernel[axis], stride[axis], dilation[axis], pads[2 * axis], pads[(2 * axis) + 1]};
  }
  return attributes;
}

size_t getClampedAxis(const Node& node, std::string_view key, size_t rank) {
  const auto signedRank = static_cast<int64_t>(rank);
  const int64_t axis = findIntegerAttribute(node, key).value_or(-1);
  return static_cast<size_t>(std::clamp<int64_t>(axis < 0 ? axis + signedRank : axis, 0, signedRank));
}

}  // namespace passlens
