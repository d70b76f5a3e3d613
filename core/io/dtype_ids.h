// Converts the numeric dtype ids of binary files. Each file format numbers its dtypes differently.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "core/ir/dtype.h"

namespace passlens {

/// A row of one file format's dtype table.
struct DTypeId {
  int id = 0;
  DType::Kind kind = DType::Unknown;
  std::string_view name;  ///< Only for a dtype that is not numeric, such as `String`.
};

/// Returns the dtype of a tensor whose id PassLens does not support. It is printed as `Unknown`.
inline DType makeUnsupportedDtype() { return DType::fromName("Unknown"); }

/// Returns the dtype that has `id` in `table`, or `makeUnsupportedDtype()` if there is none.
inline DType convertDtypeId(std::span<const DTypeId> table, int id) {
  const auto row = std::ranges::find(table, id, &DTypeId::id);
  if (row == table.end()) return makeUnsupportedDtype();
  return row->kind == DType::Unknown ? DType::fromName(row->name) : row->kind;
}

}  // namespace passlens
