#include "core/diff/details.h"

#include <algorithm>

#include "core/ops/operators.h"

namespace passlens {
namespace {

bool haveEqualAttributeBlocks(const Node& before, const Node& after) {
  return std::ranges::equal(before.attributeBlocks, after.attributeBlocks, [](const auto& a, const auto& b) {
    return (a ? a->getFingerprint() : 0) == (b ? b->getFingerprint() : 0);
  });
}

std::vector<AttributeChange> compareAttributes(const Node& before, const Node& after) {
  std::vector<AttributeChange> changes;
  if (haveEqualAttributeBlocks(before, after)) return changes;
  const Sides<std::vector<const Attribute*>> attributeLists{before.getAttributes(), after.getAttributes()};
  auto a = attributeLists.before.begin();
  auto b = attributeLists.after.begin();
  while (a != attributeLists.before.end() || b != attributeLists.after.end()) {
    const bool takesBefore =
        b == attributeLists.after.end() || (a != attributeLists.before.end() && (*a)->key <= (*b)->key);
    AttributeChange change{.key = (takesBefore ? *a : *b)->key};
    if (takesBefore) change.value.before = &(*a++)->value;
    if (b != attributeLists.after.end() && (*b)->key == change.key) change.value.after = &(*b++)->value;
    const bool isUnchanged =
        change.value.before != nullptr && change.value.after != nullptr && *change.value.before == *change.value.after;
    if (!isUnchanged && !isIgnoredInDiff(change.key)) changes.push_back(change);
  }
  return changes;
}

}  // namespace

DetailChanges compareDetails(const Node& before, const Node& after) {
  // A dump without types has no attributes or kernel signatures either.
  if (&before == &after || !before.type != !after.type) return {};
  return {.isHostTypeChanged = before.type && !areTypesCompatible(*before.type, *after.type),
          .isDeviceTypeChanged =
              before.kernel && after.kernel ? *before.kernel != *after.kernel : before.kernel != after.kernel,
          .attributes = compareAttributes(before, after)};
}

}  // namespace passlens
