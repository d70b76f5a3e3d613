// Finds the rectangles that intersect an area, so that the cost of painting depends on the visible elements only.
#pragma once

#include <cstdint>
#include <vector>

#include <QRectF>

namespace passlens {

/// An immutable packed tree of bounding boxes.
class SpatialIndex {
 public:
  SpatialIndex() = default;
  explicit SpatialIndex(const std::vector<QRectF>& rectangles);

  /// Returns the indices of the constructor's `rectangles` that intersect `area`, in ascending order.
  [[nodiscard]] std::vector<uint32_t> findIntersecting(const QRectF& area) const;

 private:
  void collectIntersecting(size_t level, size_t firstIndex, const QRectF& area, std::vector<uint32_t>& indices) const;

  std::vector<uint32_t> itemIndices_;
  std::vector<std::vector<QRectF>> levels_;  ///< Level 0 has the items; each further level bounds the previous one.
};

}  // namespace passlens
