// Reads the operator and attributes of a node in a Lite model.
#pragma once

#include "core/io/graph/lite/flat_table.h"
#include "core/ir/value.h"

namespace passlens::lite {

struct Primitive {
  std::string op;  ///< `Lite<tag>`, such as `Lite231`, if the operator table does not list the tag.
  AttributeSet attributes;
};

Primitive readPrimitive(const FlatTable& primitive);

/// Returns the name of value `number` of `enumeration`, or `number` itself if it has no name.
Value makeEnumeratorValue(std::string_view enumeration, int64_t number);

}  // namespace passlens::lite
