#include "app/render/spatial_index.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace passlens {
namespace {

constexpr size_t kFanOut = 16;

}  // namespace

SpatialIndex::SpatialIndex(const std::vector<QRectF>& rectangles) {
  // Diagrams are tall. Sort by height class first, so that long edges do not enlarge the bounds of short items.
  std::vector<std::tuple<int, double, uint32_t>> order;
  order.reserve(rectangles.size());
  for (const QRectF& rectangle : rectangles) {
    const int heightClass = std::bit_width(static_cast<uint64_t>(rectangle.height()) / 512);
    order.emplace_back(heightClass, rectangle.top(), order.size());
  }
  std::ranges::sort(order);
  levels_.emplace_back();
  for (const auto& [heightClass, top, itemIndex] : order) {
    itemIndices_.push_back(itemIndex);
    levels_.back().push_back(rectangles[itemIndex]);
  }
  while (levels_.back().size() > kFanOut) {
    std::vector<QRectF> bounds((levels_.back().size() + kFanOut - 1) / kFanOut);
    for (size_t i = 0; i < levels_.back().size(); ++i) bounds[i / kFanOut] |= levels_.back()[i];
    levels_.push_back(std::move(bounds));
  }
}

std::vector<uint32_t> SpatialIndex::findIntersecting(const QRectF& area) const {
  std::vector<uint32_t> indices;
  if (!levels_.empty()) collectIntersecting(levels_.size() - 1, 0, area, indices);
  std::ranges::sort(indices);
  return indices;
}

void SpatialIndex::collectIntersecting(size_t level, size_t firstIndex, const QRectF& area,
                                       std::vector<uint32_t>& indices) const {
  for (size_t i = firstIndex; i < std::min(firstIndex + kFanOut, levels_[level].size()); ++i) {
    if (!levels_[level][i].intersects(area)) continue;
    if (level == 0) {
      indices.push_back(itemIndices_[i]);
    } else {
      collectIntersecting(level - 1, i * kFanOut, area, indices);
    }
  }
}

}  // namespace passlens
