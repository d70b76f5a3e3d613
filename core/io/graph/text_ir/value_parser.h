// Parses the constants and attribute blocks of text IR, in plain (`3`) and typed (`I64(3)`) syntax.
#pragma once

#include <string_view>

#include "core/ir/value.h"

namespace passlens::text_ir {

/// Parses `text` as a value. Never fails: unrecognized text becomes a string.
Value parseValue(std::string_view text);

/// Parses the content of an attribute block: `key: value, ...` or `key=value, ...`.
AttributeSet parseAttributes(std::string_view text);

}  // namespace passlens::text_ir
