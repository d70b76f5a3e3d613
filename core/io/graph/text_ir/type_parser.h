// Parses the host and device types of text IR, in the syntax of all releases.
#pragma once

#include <string_view>
#include <vector>

#include "core/ir/type.h"

namespace passlens::text_ir {

/// Parses the dimensions between a shape's brackets, such as `2, 3`. A non-numeric dimension becomes -1.
Shape parseDimensions(std::string_view text);

/// Parses one `entry` including its angle brackets, such as `<Tensor[Float32], (2, 3)>`.
Type parseHostType(std::string_view entry);

/// Parses a `list` of entries such as `<Float16xNC1HWC0[const vector][2, 1, 4, 4, 16]>`.
std::vector<DeviceType> parseDeviceTypes(std::string_view list);

/// Splits a `list` of the form `<...>, <...>` into its entries.
std::vector<std::string_view> splitTypeEntries(std::string_view list);

/// The two sides of `(inputs) -> (outputs)`, without their parentheses. A return has only inputs.
struct TypeLine {
  std::string_view inputs;
  std::string_view outputs;
};

TypeLine splitTypeLine(std::string_view text);

/// Parses a complete device type line.
KernelSignature parseKernelSignature(std::string_view text);

}  // namespace passlens::text_ir
