// The lanes that cross one rank, from left to right. Advancing to the next rank updates only the lanes that start or
// end, so trunks that pass through add no cost.
#pragma once

#include "core/layout/layered/lanes.h"

namespace passlens::layered {

/// A treap ordered by position. Every operation takes logarithmic time.
class LaneRow {
 public:
  explicit LaneRow(size_t laneCount) : nodes_(laneCount) {}

  [[nodiscard]] size_t size() const { return getSubtreeSize(root_); }
  [[nodiscard]] size_t getIndex(LaneId lane) const;
  /// Returns the lane at `index`, or an invalid id if `index` is out of range.
  [[nodiscard]] LaneId getLane(size_t index) const;

  void insert(size_t index, LaneId lane);
  void erase(LaneId lane);

 private:
  struct Node {
    LaneId left;
    LaneId right;
    LaneId parent;
    uint32_t size = 1;
  };

  [[nodiscard]] uint32_t getSubtreeSize(LaneId tree) const { return tree ? nodes_[tree].size : 0; }
  LaneId setChildren(LaneId parent, LaneId left, LaneId right);
  LaneId mergeTrees(LaneId left, LaneId right);
  /// Splits `tree` into its first `count` lanes and the remainder.
  std::pair<LaneId, LaneId> splitTree(LaneId tree, size_t count);

  IndexedVector<LaneId, Node> nodes_;
  LaneId root_;
};

}  // namespace passlens::layered
