// Builds binary files for tests from the field numbers in each format's definition, independently of the project's
// schemas.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace passlens::test {

inline std::string encodeVarint(uint64_t number) {
  std::string bytes;
  for (; number >= 0x80; number >>= 7U) bytes += static_cast<char>(number | 0x80U);
  return bytes + static_cast<char>(number);
}

/// Encodes the protobuf field `number` with `value`.
inline std::string encodeField(uint64_t number, int64_t value) {
  return encodeVarint(number * 8) + encodeVarint(static_cast<uint64_t>(value));
}
inline std::string encodeField(uint64_t number, const std::string& bytes) {
  return encodeVarint((number * 8) + 2) + encodeVarint(bytes.size()) + bytes;
}

template <class T>
std::string toRawBytes(const std::vector<T>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

}  // namespace passlens::test
