// The two sides of a comparison.
#pragma once

#include <array>
#include <cstdint>

namespace passlens {

enum class Side : uint8_t { Before, After };

inline constexpr std::array kSides{Side::Before, Side::After};

constexpr Side getOppositeSide(Side side) { return side == Side::Before ? Side::After : Side::Before; }

template <class T>
struct Sides {
  T before;
  T after;

  T& operator[](Side side) { return side == Side::Before ? before : after; }
  const T& operator[](Side side) const { return side == Side::Before ? before : after; }
  bool operator==(const Sides&) const = default;
};

}  // namespace passlens
