#include "core/layout/layered/placement.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <absl/container/btree_map.h>

namespace passlens::layered {
namespace {

constexpr double kGapBetweenNodes = 28;
constexpr double kGapBesideTrunk = 18;
constexpr double kGapBetweenTrunks = 9;
constexpr double kCornerClearance = 14;
constexpr uint32_t kMaxColumnLaneSpan = 8;
constexpr double kTrunkWeight = 0.25;
constexpr int kRelaxationPassCount = 12;
constexpr int kStraighteningPassCount = 2;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// A lane's column and its x offset within it. A column is identified by its top lane.
struct ColumnPosition {
  LaneId column;
  double offset = 0;
};

/// An x position relative to `column`, used as a bound or as a weighted target.
struct ColumnConstraint {
  LaneId column;
  double distance = 0;
  double weight = 0;
};

double computeSeparation(const Lane& left, const Lane& right) {
  const int trunkCount = (left.isTrunk() ? 1 : 0) + (right.isTrunk() ? 1 : 0);
  constexpr std::array kGaps{kGapBetweenNodes, kGapBesideTrunk, kGapBetweenTrunks};
  return ((left.width + right.width) / 2) + kGaps[static_cast<size_t>(trunkCount)];
}

/// Returns the x offset of the lower lane from the upper lane at which `link` is vertical.
double computeStraightOffset(const Lanes& lanes, const Link& link) {
  const double maxOffset = getMaxAttachOffset(lanes.lanes[link.lower].width);
  return link.portOffset - std::clamp(link.portOffset, -maxOffset, maxOffset);
}

/// Returns, for each link between two nodes, the node count of the longest contiguous chain through it, and 0 for other
/// links.
IndexedVector<LinkId, uint32_t> computeChainLengths(const Lanes& lanes) {
  IndexedVector<LaneId, uint32_t> above(lanes.lanes.size(), 1);
  IndexedVector<LaneId, uint32_t> below(lanes.lanes.size(), 1);
  for (size_t step = 0; step < lanes.rankCount; ++step) {
    for (const LinkId id : lanes.linksByGap[Rank(step)]) {
      if (const Link& link = lanes.links[id]; lanes.connectsNodes(link))
        above[link.lower] = std::max(above[link.lower], above[link.upper] + 1);
    }
    for (const LinkId id : lanes.linksByGap[Rank(lanes.rankCount - 1 - step)]) {
      if (const Link& link = lanes.links[id]; lanes.connectsNodes(link))
        below[link.upper] = std::max(below[link.upper], below[link.lower] + 1);
    }
  }
  IndexedVector<LinkId, uint32_t> lengths;
  for (const Link& link : lanes.links)
    lengths.add(lanes.connectsNodes(link) ? above[link.upper] + below[link.lower] : 0);
  return lengths;
}

/// Groups lanes into columns by straightening the links that cross neither a trunk nor each other, so that columns
/// preserve the lane order.
IndexedVector<LaneId, ColumnPosition> buildColumns(const Lanes& lanes, const LaneOrder& order) {
  IndexedVector<LaneId, ColumnPosition> columnPositions;
  for (const LaneId lane : lanes.lanes.getIds()) columnPositions.add({.column = lane});
  const auto lengths = computeChainLengths(lanes);
  // A long trunk aligned with its node would keep every adjacent trunk half a node width away along its entire length.
  const auto isLong = [&](LaneId lane) {
    return lanes.lanes[lane].bottom.value - lanes.lanes[lane].top.value > kMaxColumnLaneSpan;
  };
  const auto canBeStraight = [&](LinkId id) {
    return order.links[id].drift == 0 && !isLong(lanes.links[id].upper) && !isLong(lanes.links[id].lower);
  };
  std::vector<LinkId> candidates;
  absl::btree_map<uint32_t, uint32_t> straightLinks;  // Maps the upper position to the lower position.
  for (size_t gap = 0; gap < lanes.rankCount; ++gap) {
    candidates.clear();
    std::ranges::copy_if(lanes.linksByGap[Rank(gap)], std::back_inserter(candidates), canBeStraight);
    std::ranges::sort(candidates, std::greater(),
                      [&](LinkId id) { return std::tuple(lanes.links[id].weight, lengths[id], ~id.value); });
    straightLinks.clear();
    for (const LinkId id : candidates) {
      const LinkPosition linkPosition = order.links[id];
      const auto right = straightLinks.lower_bound(linkPosition.upper);
      if (right != straightLinks.end() && (right->first == linkPosition.upper || right->second <= linkPosition.lower))
        continue;
      if (right != straightLinks.begin() && std::prev(right)->second >= linkPosition.lower) continue;
      straightLinks.emplace(linkPosition.upper, linkPosition.lower);
      const Link& link = lanes.links[id];
      columnPositions[link.lower] = {columnPositions[link.upper].column,
                                     columnPositions[link.upper].offset + computeStraightOffset(lanes, link)};
    }
  }
  return columnPositions;
}

class ColumnPlacer {
 public:
  ColumnPlacer(const Lanes& lanes, const LaneOrder& order)
      : columnPositions_(buildColumns(lanes, order)), x_(columnPositions_.size()) {
    // Each constraint has `x[column] - x[other] == distance` as its target or as its bound.
    const auto addConstraint = [this](const auto& add, LaneId lane, LaneId other, double distance, double weight) {
      const ColumnPosition lanePosition = columnPositions_[lane];
      const ColumnPosition otherPosition = columnPositions_[other];
      if (lanePosition.column != otherPosition.column)
        add(lanePosition.column,
            ColumnConstraint{otherPosition.column, distance + otherPosition.offset - lanePosition.offset, weight});
    };
    leftConstraints_ = ConstraintLists(columnPositions_.size(), [&](const auto& add) {
      for (const auto& [l, r] : order.adjacentPairs)
        addConstraint(add, r, l, computeSeparation(lanes.lanes[l], lanes.lanes[r]), 0);
    });
    rightConstraints_ = ConstraintLists(columnPositions_.size(), [&](const auto& add) {
      for (const auto& [l, r] : order.adjacentPairs)
        addConstraint(add, l, r, -computeSeparation(lanes.lanes[l], lanes.lanes[r]), 0);
    });
    alignmentConstraints_ = ConstraintLists(columnPositions_.size(), [&](const auto& add) {
      for (const Link& link : lanes.links) {
        const double weight = lanes.connectsNodes(link) ? link.weight : kTrunkWeight;
        addConstraint(add, link.lower, link.upper, computeStraightOffset(lanes, link), weight);
        addConstraint(add, link.upper, link.lower, -computeStraightOffset(lanes, link), weight);
      }
    });
    sortLeftToRight();
  }

  IndexedVector<LaneId, double> computeCenters() && {
    centerBetweenExtremes();
    for (int pass = 0; pass < kRelaxationPassCount + kStraighteningPassCount; ++pass) {
      for (const LaneId column : sorted_) {
        if (alignmentConstraints_[column].empty()) continue;
        const double targetX = pass < kRelaxationPassCount ? computeMeanTargetX(column) : computeMedianTargetX(column);
        x_[column] = std::max(computeMinX(column), std::min(targetX, computeMaxX(column)));
      }
      std::ranges::reverse(sorted_);
    }
    IndexedVector<LaneId, double> centers;
    for (const ColumnPosition columnPosition : columnPositions_)
      centers.add(x_[columnPosition.column] + columnPosition.offset);
    return centers;
  }

 private:
  using ConstraintLists = IndexedLists<LaneId, ColumnConstraint>;

  void sortLeftToRight() {
    IndexedVector<LaneId, size_t> inDegrees(columnPositions_.size());
    for (const LaneId lane : columnPositions_.getIds()) {
      inDegrees[lane] = leftConstraints_[lane].size();
      if (columnPositions_[lane].column == lane && inDegrees[lane] == 0) sorted_.push_back(lane);
    }
    for (size_t next = 0; next < sorted_.size(); ++next) {
      for (const ColumnConstraint& right : rightConstraints_[sorted_[next]]) {
        if (--inDegrees[right.column] == 0) sorted_.push_back(right.column);
      }
    }
  }

  /// Places each column halfway between the left-packed and the right-packed solution, which preserves every
  /// separation.
  void centerBetweenExtremes() {
    double width = 0;
    for (const LaneId column : sorted_) width = std::max(width, x_[column] = std::max(0.0, computeMinX(column)));
    const IndexedVector<LaneId, double> packedLeft = x_;
    for (const LaneId column : sorted_ | std::views::reverse) x_[column] = std::min(width, computeMaxX(column));
    for (const LaneId column : sorted_) x_[column] = (x_[column] + packedLeft[column]) / 2;
  }

  [[nodiscard]] double getConstraintX(const ColumnConstraint& constraint) const {
    return x_[constraint.column] + constraint.distance;
  }

  [[nodiscard]] double computeMinX(LaneId column) const {
    double minX = -kInfinity;
    for (const ColumnConstraint& left : leftConstraints_[column]) minX = std::max(minX, getConstraintX(left));
    return minX;
  }

  [[nodiscard]] double computeMaxX(LaneId column) const {
    double maxX = kInfinity;
    for (const ColumnConstraint& right : rightConstraints_[column]) maxX = std::min(maxX, getConstraintX(right));
    return maxX;
  }

  [[nodiscard]] double computeMeanTargetX(LaneId column) const {
    double sum = 0;
    double weight = 0;
    for (const ColumnConstraint& constraint : alignmentConstraints_[column]) {
      sum += getConstraintX(constraint) * constraint.weight;
      weight += constraint.weight;
    }
    return sum / weight;
  }

  /// Returns the median target of `column`. Unlike the mean, it makes at least one link straight.
  double computeMedianTargetX(LaneId column) {
    scratch_.clear();
    for (const ColumnConstraint& constraint : alignmentConstraints_[column])
      scratch_.push_back(getConstraintX(constraint));
    std::ranges::sort(scratch_);
    return std::clamp(x_[column], scratch_[(scratch_.size() - 1) / 2], scratch_[scratch_.size() / 2]);
  }

  IndexedVector<LaneId, ColumnPosition> columnPositions_;
  IndexedVector<LaneId, double> x_;  ///< The x of each column.
  ConstraintLists leftConstraints_;
  ConstraintLists rightConstraints_;
  ConstraintLists alignmentConstraints_;
  std::vector<LaneId> sorted_;
  std::vector<double> scratch_;
};

}  // namespace

double getMaxAttachOffset(double width) { return std::max(0.0, (width / 2) - kCornerClearance); }

IndexedVector<LaneId, double> placeLanes(const Lanes& lanes, const LaneOrder& order) {
  IndexedVector<LaneId, double> centers = ColumnPlacer(lanes, order).computeCenters();
  double leftmost = kInfinity;
  for (const LaneId lane : centers.getIds())
    leftmost = std::min(leftmost, centers[lane] - (lanes.lanes[lane].width / 2));
  for (double& center : centers) center = std::round(center - leftmost);
  return centers;
}

}  // namespace passlens::layered
