// Compares the attributes and types of two mapped nodes. Operands are not compared.
#pragma once

#include <string_view>
#include <vector>

#include "core/diff/side.h"
#include "core/ir/graph.h"

namespace passlens {

struct AttributeChange {
  std::string_view key;
  Sides<const Value*> value{};  ///< Null where the attribute is not set.
};

/// Contains pointers into both nodes, which must outlive it.
struct DetailChanges {
  bool isHostTypeChanged = false;
  bool isDeviceTypeChanged = false;
  std::vector<AttributeChange> attributes;  ///< Sorted by key. Omits the keys for which `isIgnoredInDiff` is true.

  [[nodiscard]] bool hasChanges() const { return isHostTypeChanged || isDeviceTypeChanged || !attributes.empty(); }
};

/// Returns the differences in attributes and types between `before` and `after`. Ignores what a dump may omit: names,
/// scopes, source lines and the shapes of a tuple.
DetailChanges compareDetails(const Node& before, const Node& after);

}  // namespace passlens
