#include "core/layout/layered/ordering.h"

#include <algorithm>
#include <cmath>

#include "core/layout/layered/lane_row.h"
#include "core/support/diagnostic.h"

namespace passlens::layered {
namespace {

/// The number of lane visits to spend on sweeps, which takes a few milliseconds.
constexpr size_t kVisitBudget = 20'000;
constexpr size_t kMinSweepCount = 3;
constexpr size_t kMaxSweepCount = 9;
/// In the first sweep, a trunk that spans more ranks than this is placed right of its node, and a shorter one left.
constexpr uint32_t kLongTrunkSpan = 24;
constexpr double kTieBreakOffset = 1e-3;

/// Returns the number of inversions in `values`, and sorts `values`.
size_t countInversions(std::span<uint32_t> values) {
  if (values.size() < 2) return 0;
  const auto left = values.first(values.size() / 2);
  const auto right = values.subspan(left.size());
  size_t inversionCount = countInversions(left) + countInversions(right);
  if (left.back() <= right.front()) return inversionCount;
  for (const uint32_t value : right)
    inversionCount += static_cast<size_t>(left.end() - std::ranges::upper_bound(left, value));
  std::ranges::sort(values);
  return inversionCount;
}

/// Returns the order that the first sweep starts from. Long trunks nest on the right, as the edges from a forward pass
/// to a backward pass do.
LaneOrder makeInitialOrder(const Lanes& lanes) {
  LaneOrder order{.links = IndexedVector<LinkId, LinkPosition>(lanes.links.size())};
  const auto center = static_cast<uint32_t>(kLongTrunkSpan + 1);
  for (const Lane& lane : lanes.lanes) {
    const uint32_t span = lane.isTrunk() ? lane.bottom.value - lane.top.value + 1 : 0;
    order.lastPosition.add(span > kLongTrunkSpan ? center + span : center - span);
  }
  return order;
}

class Sweep {
 public:
  Sweep(const Lanes& lanes, double trunkWeight, const LaneOrder& previous, bool isDownward)
      : lanes_(&lanes),
        trunkWeight_(trunkWeight),
        previous_(&previous),
        isDownward_(isDownward),
        row_(lanes.lanes.size()),
        barycenters_(lanes.lanes.size()),
        order_{.links = IndexedVector<LinkId, LinkPosition>(lanes.links.size()),
               .lastPosition = IndexedVector<LaneId, uint32_t>(lanes.lanes.size())} {}

  LaneOrder run() && {
    std::span<const LaneId> leaving;
    std::span<const LinkId> links;
    for (size_t step = 0; step < lanes_->rankCount; ++step) {
      const Rank rank(isDownward_ ? step : lanes_->rankCount - 1 - step);
      if (step > 0) links = lanes_->linksByGap[isDownward_ ? Rank(rank.value - 1) : rank];
      advanceRank(leaving, links, (isDownward_ ? lanes_->lanesByTopRank : lanes_->lanesByBottomRank)[rank]);
      leaving = (isDownward_ ? lanes_->lanesByBottomRank : lanes_->lanesByTopRank)[rank];
    }
    for (const LaneId lane : leaving) order_.lastPosition[lane] = getPosition(lane);
    return std::move(order_);
  }

 private:
  struct Barycenter {
    double sum = 0;
    double weight = 0;
  };

  struct EnteringLane {
    LaneId lane;
    uint32_t previousPosition = 0;
    double target = NAN;  ///< A position in the sweep's previous rank.
  };

  [[nodiscard]] uint32_t getPosition(LaneId lane) const { return static_cast<uint32_t>(row_.getIndex(lane)); }
  [[nodiscard]] LaneId getSourceEnd(const Link& link) const { return isDownward_ ? link.upper : link.lower; }
  [[nodiscard]] LaneId getTargetEnd(const Link& link) const { return isDownward_ ? link.lower : link.upper; }
  uint32_t& getSourceEnd(LinkPosition& linkPosition) const {
    return isDownward_ ? linkPosition.upper : linkPosition.lower;
  }
  uint32_t& getTargetEnd(LinkPosition& linkPosition) const {
    return isDownward_ ? linkPosition.lower : linkPosition.upper;
  }

  /// Updates `row_` from one rank to the next: removes `leaving`, inserts `entering` and counts the crossings of
  /// `links`.
  void advanceRank(std::span<const LaneId> leaving, std::span<const LinkId> links, std::span<const LaneId> entering) {
    leavingPositions_.clear();
    for (const LaneId lane : leaving) leavingPositions_.push_back(order_.lastPosition[lane] = getPosition(lane));
    std::ranges::sort(leavingPositions_);
    for (const LinkId link : links) accumulateBarycenter(link);
    sortEnteringLanes(entering);

    for (const LaneId lane : leaving) row_.erase(lane);
    enteringPositions_.clear();
    const size_t passingCount = row_.size();
    for (const EnteringLane& enteringLane : enteringLanes_) {
      const auto targetPosition = static_cast<uint32_t>(std::max(0.0, std::ceil(enteringLane.target)));
      const size_t position =
          std::min(passingCount, countPassingLanes(targetPosition, leavingPositions_)) + enteringPositions_.size();
      row_.insert(position, enteringLane.lane);
      enteringPositions_.push_back(static_cast<uint32_t>(position));
    }
    for (size_t i = 0; i < enteringLanes_.size(); ++i) recordAdjacentPairs(i);
    countCrossings(links);
  }

  /// Returns the number of lanes left of `position` that pass through the gap. `excludedPositions` are the sorted
  /// positions of the lanes that do not.
  static size_t countPassingLanes(uint32_t position, const std::vector<uint32_t>& excludedPositions) {
    return position -
           static_cast<size_t>(std::ranges::lower_bound(excludedPositions, position) - excludedPositions.begin());
  }

  void accumulateBarycenter(LinkId id) {
    const Link& link = lanes_->links[id];
    double position = getSourceEnd(order_.links[id]) = getPosition(getSourceEnd(link));
    if (link.portOffset != 0)
      position += (isDownward_ ? 0.5 : -0.5) * link.portOffset / lanes_->lanes[link.upper].width;
    // A node that is linked to a passing trunk stays on its previous side of the trunk.
    if (const int drift = previous_->links[id].drift; drift % 2 != 0)
      position += (drift > 0) == isDownward_ ? kTieBreakOffset : -kTieBreakOffset;
    Barycenter& barycenter = barycenters_[getTargetEnd(link)];
    const double weight = lanes_->connectsNodes(link) ? link.weight : trunkWeight_;
    barycenter.sum += position * weight;
    barycenter.weight += weight;
  }

  /// Fills `enteringLanes_` from `entering`, sorted from left to right.
  void sortEnteringLanes(std::span<const LaneId> entering) {
    enteringLanes_.clear();
    for (const LaneId lane : entering) {
      const Barycenter& barycenter = barycenters_[lane];
      enteringLanes_.push_back(
          {lane, previous_->lastPosition[lane], barycenter.weight > 0 ? barycenter.sum / barycenter.weight : NAN});
    }
    const auto getPreviousOrder = [](const EnteringLane& enteringLane) {
      return std::pair(enteringLane.previousPosition, enteringLane.lane);
    };
    std::ranges::sort(enteringLanes_, {}, getPreviousOrder);
    anchorUnlinkedLanes();
    std::ranges::sort(enteringLanes_, {},
                      [&](const EnteringLane& a) { return std::pair(a.target, getPreviousOrder(a)); });
  }

  /// Keeps each lane without links next to the linked lane that was nearest to it in the previous sweep.
  void anchorUnlinkedLanes() {
    const auto isLinked = [this](const EnteringLane& enteringLane) {
      return barycenters_[enteringLane.lane].weight > 0;
    };
    const EnteringLane* left = nullptr;
    for (auto first = enteringLanes_.begin(); first != enteringLanes_.end();) {
      const auto nextLinked = std::find_if(first, enteringLanes_.end(), isLinked);
      const EnteringLane* right = nextLinked == enteringLanes_.end() ? nullptr : &*nextLinked;
      for (EnteringLane& unlinked : std::span(first, nextLinked)) {
        const bool takesLeft =
            right == nullptr || (left != nullptr && unlinked.previousPosition - left->previousPosition <=
                                                        right->previousPosition - unlinked.previousPosition);
        const EnteringLane* anchor = takesLeft ? left : right;
        unlinked.target = anchor != nullptr ? anchor->target : unlinked.previousPosition - 0.5;
      }
      left = right;
      first = right == nullptr ? nextLinked : nextLinked + 1;
    }
  }

  void recordAdjacentPairs(size_t index) {
    const LaneId lane = enteringLanes_[index].lane;
    const uint32_t position = enteringPositions_[index];
    const bool followsEnteringLane = index > 0 && enteringPositions_[index - 1] + 1 == position;
    if (position > 0 && !followsEnteringLane) order_.adjacentPairs.emplace_back(row_.getLane(position - 1), lane);
    if (const LaneId right = row_.getLane(position + 1)) order_.adjacentPairs.emplace_back(lane, right);
  }

  void countCrossings(std::span<const LinkId> links) {
    // Positions in units of half a trunk: even for a lane between two passing trunks, odd for a passing trunk.
    const auto toHalfTrunkIndex = [](uint32_t position, const std::vector<uint32_t>& excludedPositions) {
      return static_cast<int32_t>(2 * countPassingLanes(position, excludedPositions)) +
             (std::ranges::binary_search(excludedPositions, position) ? 0 : 1);
    };
    ends_.clear();
    for (const LinkId id : links) {
      LinkPosition& linkPosition = order_.links[id];
      getTargetEnd(linkPosition) = getPosition(getTargetEnd(lanes_->links[id]));
      const int32_t drift = toHalfTrunkIndex(getTargetEnd(linkPosition), enteringPositions_) -
                            toHalfTrunkIndex(getSourceEnd(linkPosition), leavingPositions_);
      linkPosition.drift = isDownward_ ? drift : -drift;
      order_.crossingCount += static_cast<size_t>(std::abs(drift) / 2);
      ends_.emplace_back(linkPosition.upper, lanes_->links[id].portOffset, linkPosition.lower);
    }
    std::ranges::sort(ends_);
    lowerEnds_.clear();
    for (const auto& [upper, port, lower] : ends_) lowerEnds_.push_back(lower);
    order_.crossingCount += countInversions(lowerEnds_);
  }

  const Lanes* lanes_;
  double trunkWeight_;
  const LaneOrder* previous_;
  bool isDownward_;
  LaneRow row_;
  IndexedVector<LaneId, Barycenter> barycenters_;
  LaneOrder order_;

  // State of the current gap.
  std::vector<EnteringLane> enteringLanes_;
  std::vector<uint32_t> leavingPositions_;   ///< The previous positions of the lanes that end.
  std::vector<uint32_t> enteringPositions_;  ///< The positions of `enteringLanes_`.
  std::vector<std::tuple<uint32_t, double, uint32_t>> ends_;
  std::vector<uint32_t> lowerEnds_;
};

}  // namespace

LaneOrder orderLanes(const Lanes& lanes, double trunkWeight, const std::stop_token& stop) {
  const size_t sweepCount = std::clamp(kVisitBudget / lanes.lanes.size(), kMinSweepCount, kMaxSweepCount);
  LaneOrder latest = Sweep(lanes, trunkWeight, makeInitialOrder(lanes), true).run();
  LaneOrder best = latest;
  for (size_t sweep = 1; sweep < sweepCount && best.crossingCount > 0; ++sweep) {
    throwIfCanceled(stop);
    latest = Sweep(lanes, trunkWeight, latest, sweep % 2 == 0).run();
    if (latest.crossingCount < best.crossingCount) best = latest;
  }
  return best;
}

}  // namespace passlens::layered
