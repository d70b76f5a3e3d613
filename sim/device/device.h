// Rounds and saturates exact results to a dtype, as each device does.
#pragma once

#include "sim/tensor/simd.h"
#include "sim/tensor/tensor.h"

namespace passlens::sim {

/// Returns the semantics of `dtype`, which are those of `float` for every dtype except Float16 and BFloat16.
FloatSemantics getFloatSemantics(const DType& dtype);

/// Converts `exact` to `dtype`. Floating-point values are rounded per IEEE 754, or truncated and clamped if `dtype` is
/// an integer type. Integers wrap around. Throws an `Error` for a complex `dtype`.
Tensor roundToDtype(Tensor exact, const DType& dtype);
/// Returns a Float32 tensor with the values of `exact` rounded to `semantics`.
Tensor roundToDtype(Tensor exact, const FloatSemantics& semantics);

/// Returns true if `tensor`, which must already be rounded to its dtype, contains no NaN or infinity.
bool isFinite(const Tensor& tensor);

struct NonFiniteSummary {
  int64_t count = 0;
  int64_t firstIndex = 0;  ///< The flat index in host order.
  bool isFirstNan = false;
};

/// Counts the NaNs and infinities in the floating-point `tensor` and locates the first one.
NonFiniteSummary findNonFinite(const Tensor& tensor);

/// Returns `tensor` with each infinity clamped to the range of its dtype and each NaN replaced by 0.
Tensor saturateTensor(const Tensor& tensor);

}  // namespace passlens::sim
