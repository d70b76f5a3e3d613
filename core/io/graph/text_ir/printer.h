// Prints values and types in the latest text IR syntax, so that parsing the output gives an equal value.
#pragma once

#include <string>

#include "core/ir/value.h"

namespace passlens::text_ir {

/// Prints `value`. `type`, which may be null, distinguishes a monad from a string and gives the bit width of a number.
std::string printValue(const Value& value, const Type* type = nullptr);
/// Prints `attributes` without the enclosing braces.
std::string printAttributes(const AttributeSet& attributes);
/// Prints `type` in angle brackets, or `<null>` if it is null.
std::string printType(const Type* type);
/// Prints each of `types` in angle brackets, separated by commas.
std::string printDeviceTypes(const std::vector<DeviceType>& types);

}  // namespace passlens::text_ir
