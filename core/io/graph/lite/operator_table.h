// The operators of MindSpore Lite and the fields of their FlatBuffers tables.
#pragma once

#include <string_view>

namespace passlens::lite {

/// Returns the name of the operator with `unionTag`, followed by its fields in order, separated by spaces. Returns an
/// empty view for an unknown tag.
///
/// A field is `name[:type][=default]`, and its default type is int64. The types are `i32`, `f` (float), `b` (bool), `s`
/// (string); `I`, `I32` and `F` for vectors of int64, int32 and float; `V` for a table of int64 vectors; `-` for a
/// field that is skipped; and the name of an enumeration. An enumeration is stored in one byte, except `format`, which
/// is an int32.
std::string_view getOperatorDescriptor(size_t unionTag);

/// Returns the space-separated names of the values 0, 1, 2, ... of `enumeration`, or an empty view if it is unknown.
std::string_view getEnumeratorNames(std::string_view enumeration);

}  // namespace passlens::lite
