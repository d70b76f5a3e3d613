#include "core/layout/layered/lane_row.h"

#include "core/support/fingerprint.h"

namespace passlens::layered {

size_t LaneRow::getIndex(LaneId lane) const {
  size_t index = getSubtreeSize(nodes_[lane].left);
  for (LaneId parent; (parent = nodes_[lane].parent); lane = parent) {
    if (nodes_[parent].right == lane) index += getSubtreeSize(nodes_[parent].left) + 1;
  }
  return index;
}

LaneId LaneRow::getLane(size_t index) const {
  LaneId tree = root_;
  while (tree && index != getSubtreeSize(nodes_[tree].left)) {
    const size_t leftSize = getSubtreeSize(nodes_[tree].left);
    tree = index < leftSize ? nodes_[tree].left : nodes_[tree].right;
    if (index > leftSize) index -= leftSize + 1;
  }
  return tree;
}

void LaneRow::insert(size_t index, LaneId lane) {
  const auto [left, right] = splitTree(root_, index);
  root_ = mergeTrees(mergeTrees(left, setChildren(lane, {}, {})), right);
}

void LaneRow::erase(LaneId lane) {
  LaneId parent = nodes_[lane].parent;
  const LaneId mergedChildren = mergeTrees(nodes_[lane].left, nodes_[lane].right);
  if (mergedChildren) nodes_[mergedChildren].parent = parent;
  if (!parent) {
    root_ = mergedChildren;
    return;
  }
  (nodes_[parent].left == lane ? nodes_[parent].left : nodes_[parent].right) = mergedChildren;
  for (; parent; parent = nodes_[parent].parent) --nodes_[parent].size;
}

LaneId LaneRow::setChildren(LaneId parent, LaneId left, LaneId right) {
  nodes_[parent] = {.left = left, .right = right, .size = getSubtreeSize(left) + getSubtreeSize(right) + 1};
  for (const LaneId child : {left, right}) {
    if (child) nodes_[child].parent = parent;
  }
  return parent;
}

LaneId LaneRow::mergeTrees(LaneId left, LaneId right) {
  if (!left || !right) return left ? left : right;
  if (combineFingerprints(left.value, 0) > combineFingerprints(right.value, 0))
    return setChildren(left, nodes_[left].left, mergeTrees(nodes_[left].right, right));
  return setChildren(right, mergeTrees(left, nodes_[right].left), nodes_[right].right);
}

std::pair<LaneId, LaneId> LaneRow::splitTree(LaneId tree, size_t count) {
  if (!tree) return {};
  const Node node = nodes_[tree];
  if (count <= getSubtreeSize(node.left)) {
    const auto [first, remainder] = splitTree(node.left, count);
    return {first, setChildren(tree, remainder, node.right)};
  }
  const auto [first, remainder] = splitTree(node.right, count - getSubtreeSize(node.left) - 1);
  return {setChildren(tree, node.left, first), remainder};
}

}  // namespace passlens::layered
