// The three per-element hot loops, compiled for each instruction set and dispatched at run time.
#pragma once

#include <cstddef>
#include <cstdint>

namespace passlens::sim {

/// Describes a floating-point type whose values are a subset of `float`.
struct FloatSemantics {
  int fractionBits = 23;
  float maxValue = 0x1.fffffep127F;
  float minNormal = 0;  ///< Smaller values are subnormal. 0 if the exponent range is that of `float`.
};

inline constexpr FloatSemantics kFloat16Semantics{10, 65504, 0x1p-14F};
inline constexpr FloatSemantics kBFloat16Semantics{7, 0x1.fep127F};
inline constexpr FloatSemantics kHf32Semantics{11, 0x1.ffep127F};

// The next two functions return the bit pattern of the maximum absolute value. Bit patterns order like magnitudes, with
// NaN above infinity.
int32_t computeMaxAbsBits(const float* values, size_t count);
/// Rounds `values` to `semantics`, to nearest with ties to even, and writes them to `out`, which may equal `values`. A
/// magnitude that rounds above `maxValue` becomes infinity.
int32_t roundToSemantics(const FloatSemantics& semantics, const float* values, float* out, size_t count);

/// Transposes a `rowCount` by `columnCount` matrix, both multiples of 8. `sourceStride` and `destinationStride` are row
/// strides in elements.
void transposeUint16Matrix(const uint16_t* source, size_t sourceStride, uint16_t* destination, size_t destinationStride,
                           size_t rowCount, size_t columnCount);

}  // namespace passlens::sim
