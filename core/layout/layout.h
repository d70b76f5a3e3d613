// The entry point to all layout engines.
#pragma once

#include <cstdint>
#include <span>
#include <stop_token>

#include "core/layout/geometry.h"

namespace passlens {

enum class LayoutEngine : uint8_t { Layered, Dot };

/// Lays out each connected component of `graph` with `engine`, and packs the components in reading order.
Layout computeLayout(const LayoutGraph& graph, LayoutEngine engine, const std::stop_token& stop = {});

/// Places each rectangle of `sizes` in turn at the topmost free position, `gap` apart, to approximate the aspect ratio
/// of a screen. The result has no routes.
Layout packRectangles(std::span<const Size> sizes, double gap);

}  // namespace passlens
