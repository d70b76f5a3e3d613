#include "sim/tensor/simd.h"

#include <algorithm>
#include <array>
#include <bit>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/tensor/simd.cpp"  // NOLINT(cppcoreguidelines-macro-usage)
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace passlens::sim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int32_t kMagnitudeMask = 0x7FFFFFFF;
constexpr int32_t kInfinityBits = 0x7F800000;

/// Rounds on the bit patterns, because Highway's conversions to float16 and bfloat16 round incorrectly on some targets.
template <bool kRounds, class FloatTag>
int32_t scanFloats(FloatTag floatTag, const FloatSemantics& semantics, const float* values, float* out, size_t count) {
  const hn::RebindToSigned<FloatTag> intTag;
  const int droppedBitCount = 23 - semantics.fractionBits;
  const int32_t ulp = int32_t{1} << droppedBitCount;
  // Adding this bias rounds a subnormal to exactly the fraction bits that the narrow type has for it.
  const auto subnormalBias = Set(floatTag, semantics.minNormal * static_cast<float>(ulp));
  const auto minNormal = Set(intTag, std::bit_cast<int32_t>(semantics.minNormal));
  const auto maxValue = Set(intTag, std::bit_cast<int32_t>(semantics.maxValue));
  const bool hasNarrowExponent = semantics.minNormal > 0;
  auto maxAbsBits = Zero(intTag);
  HWY_UNROLL(4)
  for (size_t i = 0; i < count; i += Lanes(floatTag)) {
    const auto bits = BitCast(intTag, LoadU(floatTag, values + i));
    auto magnitude = hn::And(bits, Set(intTag, kMagnitudeMask));
    if constexpr (kRounds) {
      const auto clampedMagnitude = hn::Min(magnitude, Set(intTag, kInfinityBits));
      const auto lowestKeptBit = hn::And(hn::ShiftRightSame(clampedMagnitude, droppedBitCount), Set(intTag, 1));
      auto rounded =
          hn::And(hn::Add(hn::Add(clampedMagnitude, lowestKeptBit), Set(intTag, (ulp / 2) - 1)), Set(intTag, -ulp));
      if (hasNarrowExponent) {
        const auto subnormal =
            BitCast(intTag, hn::Sub(hn::Add(BitCast(floatTag, clampedMagnitude), subnormalBias), subnormalBias));
        rounded = hn::IfThenElse(hn::Lt(clampedMagnitude, minNormal), subnormal, rounded);
        rounded = hn::IfThenElse(hn::Gt(rounded, maxValue), Set(intTag, kInfinityBits), rounded);
      }

      magnitude = hn::IfThenElse(hn::Gt(magnitude, clampedMagnitude), Set(intTag, kMagnitudeMask), rounded);
      StoreU(BitCast(floatTag, hn::Or(magnitude, hn::AndNot(Set(intTag, kMagnitudeMask), bits))), floatTag, out + i);
    }
    maxAbsBits = hn::Max(maxAbsBits, magnitude);
  }
  return hn::GetLane(MaxOfLanes(intTag, maxAbsBits));
}

template <bool kRounds>
int32_t scanFloats(const FloatSemantics& semantics, const float* values, float* out, size_t count) {
  const hn::ScalableTag<float> vectorTag;
  const size_t vectorizedCount = count - (count % Lanes(vectorTag));
  return std::max(scanFloats<kRounds>(vectorTag, semantics, values, out, vectorizedCount),
                  scanFloats<kRounds>(hn::CappedTag<float, 1>(), semantics, values + vectorizedCount,
                                      kRounds ? out + vectorizedCount : out, count - vectorizedCount));
}

int32_t computeMaxAbsBits(const float* values, size_t count) { return scanFloats<false>({}, values, nullptr, count); }

int32_t roundToSemantics(const FloatSemantics& semantics, const float* values, float* out, size_t count) {
  return scanFloats<true>(semantics, values, out, count);
}

void transposeTile(const uint16_t* source, size_t sourceStride, uint16_t* destination, size_t destinationStride) {
#if HWY_TARGET == HWY_SCALAR || HWY_HAVE_SCALABLE
  for (size_t i = 0; i < 64; ++i)
    destination[(i % 8 * destinationStride) + (i / 8)] = source[(i / 8 * sourceStride) + (i % 8)];
#else
  const hn::Full128<uint16_t> rowTag;
  using Rows = std::array<hn::Vec<decltype(rowTag)>, 8>;
  Rows rows;
  for (size_t i = 0; i < 8; ++i) rows[i] = LoadU(rowTag, source + (i * sourceStride));
  for (int shuffle = 0; shuffle < 3; ++shuffle) {  // Three perfect shuffles swap the three bits of row and column.
    const Rows previousRows = rows;
    for (size_t i = 0; i < 4; ++i) {
      rows[2 * i] = InterleaveLower(rowTag, previousRows[i], previousRows[i + 4]);
      rows[(2 * i) + 1] = InterleaveUpper(rowTag, previousRows[i], previousRows[i + 4]);
    }
  }
  for (size_t i = 0; i < 8; ++i) StoreU(rows[i], rowTag, destination + (i * destinationStride));
#endif
}

void transposeUint16Matrix(const uint16_t* source, size_t sourceStride, uint16_t* destination, size_t destinationStride,
                           size_t rowCount, size_t columnCount) {
  for (size_t column = 0; column < columnCount; column += 8) {
    for (size_t row = 0; row < rowCount; row += 8)
      transposeTile(source + (row * sourceStride) + column, sourceStride,
                    destination + (column * destinationStride) + row, destinationStride);
  }
}

}  // namespace
}  // namespace passlens::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace passlens::sim {

HWY_EXPORT(computeMaxAbsBits);
HWY_EXPORT(roundToSemantics);
HWY_EXPORT(transposeUint16Matrix);

int32_t computeMaxAbsBits(const float* values, size_t count) {
  return HWY_DYNAMIC_DISPATCH(computeMaxAbsBits)(values, count);
}

int32_t roundToSemantics(const FloatSemantics& semantics, const float* values, float* out, size_t count) {
  return HWY_DYNAMIC_DISPATCH(roundToSemantics)(semantics, values, out, count);
}

void transposeUint16Matrix(const uint16_t* source, size_t sourceStride, uint16_t* destination, size_t destinationStride,
                           size_t rowCount, size_t columnCount) {
  HWY_DYNAMIC_DISPATCH(transposeUint16Matrix)(source, sourceStride, destination, destinationStride, rowCount,
                                              columnCount);
}

}  // namespace passlens::sim
#endif
