// The C++ types of a tensor's elements.
#pragma once

#include <bit>
#include <cstdint>

#include "core/ir/dtype.h"

namespace passlens {

#if defined(__aarch64__) && !defined(__clang__)
using Half = __fp16;
#else
__extension__ using Half = _Float16;
#endif

struct BFloat16 {
  uint16_t bits;
  BFloat16() = default;
  explicit BFloat16(float value) : bits(static_cast<uint16_t>(std::bit_cast<uint32_t>(value) >> 16U)) {}
  explicit operator float() const { return std::bit_cast<float>(uint32_t{bits} << 16U); }
};

/// Calls `function` with a value of the storage type of `dtype` and a value of its compute type, `float` or `int64_t`.
/// Returns false, without calling it, if `dtype` is unsupported.
template <class Function>
bool dispatchElementTypes(const DType& dtype, const Function& function) {
  const auto dispatch = [&function](auto storageValue, auto computeValue) {
    function(storageValue, computeValue);
    return true;
  };
  // NOLINTBEGIN(bugprone-branch-clone): the branches differ in their types
  switch (dtype.getKind()) {
    case DType::Bool:
    case DType::UInt8:
      return dispatch(uint8_t{}, int64_t{});
    case DType::UInt16:
      return dispatch(uint16_t{}, int64_t{});
    case DType::UInt32:
      return dispatch(uint32_t{}, int64_t{});
    case DType::UInt64:
      return dispatch(uint64_t{}, int64_t{});
    case DType::Int8:
      return dispatch(int8_t{}, int64_t{});
    case DType::Int16:
      return dispatch(int16_t{}, int64_t{});
    case DType::Int32:
      return dispatch(int32_t{}, int64_t{});
    case DType::Int64:
      return dispatch(int64_t{}, int64_t{});
    case DType::Float16:
      return dispatch(Half{}, float{});
    case DType::BFloat16:
      return dispatch(BFloat16{}, float{});
    case DType::Float32:
      return dispatch(float{}, float{});
    case DType::Float64:
      return dispatch(double{}, float{});
    case DType::Unknown:
    case DType::Complex64:
    case DType::Complex128:
      break;
  }
  // NOLINTEND(bugprone-branch-clone)
  return false;
}

}  // namespace passlens
