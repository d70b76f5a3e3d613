// 64-bit hashes that represent values when graphs are compared. They are identical in every process.
#pragma once

#include <cstdint>
#include <string_view>

#include <xxhash.h>

namespace passlens {

using Fingerprint = uint64_t;

inline Fingerprint computeFingerprint(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

/// Returns the fingerprint of a sequence of fingerprints or small integers. The result depends on their order.
template <class... Rest>
constexpr Fingerprint combineFingerprints(Fingerprint first, Fingerprint second, Rest... rest) {
  Fingerprint combined = (first * 0x9E3779B97F4A7C15U) + second + 1;
  combined = (combined ^ (combined >> 32U)) * 0xD6E8FEB86659FD93U;
  combined ^= combined >> 32U;
  if constexpr (sizeof...(rest) == 0) {
    return combined;
  } else {
    return combineFingerprints(combined, rest...);
  }
}

}  // namespace passlens
