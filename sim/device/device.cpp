#include "sim/device/device.h"

#include <algorithm>
#include <cmath>

#include "sim/tensor/parallel_for.h"
#include "sim/tensor/tensor_math.h"

namespace passlens::sim {
namespace {

Tensor roundToFloatDtype(Tensor exact, const FloatSemantics& semantics, const DType& dtype) {
  const bool isExact = semantics.fractionBits == FloatSemantics().fractionBits;
  if (isExact && exact.getMaxAbs()) {
    exact.markRounded(dtype, *exact.getMaxAbs());
    return exact;
  }
  Tensor result = isExact || !exact.isShared() ? exact : Tensor(dtype, exact.getShape());
  const float maxAbs = computeParallelMaxAbs(exact.getElementCount(), [&](int64_t begin, int64_t end) {
    const auto count = static_cast<size_t>(end - begin);
    return isExact ? computeMaxAbsBits(exact.data() + begin, count)
                   : roundToSemantics(semantics, exact.data() + begin, result.getMutableData() + begin, count);
  });
  result.markRounded(dtype, maxAbs);
  return result;
}

Tensor roundToIntegerDtype(const Tensor& exact, const DType& dtype) {
  const int unusedBitCount = 64 - (8 * static_cast<int>(dtype.getByteSize()));
  const bool isSigned = dtype == DType::Int8 || dtype == DType::Int16 || dtype == DType::Int32 || dtype == DType::Int64;
  const int64_t maxValue = isSigned || unusedBitCount == 0 ? INT64_MAX >> unusedBitCount
                                                           : static_cast<int64_t>(UINT64_MAX >> unusedBitCount);
  const int64_t minValue = isSigned ? -maxValue - 1 : 0;
  Tensor result;
  if (dtype == DType::Bool) {
    result = mapPreservingIntegers([](auto x) { return x != 0; }, exact).toInteger();
  } else if (exact.isFloatingPoint()) {
    result = mapElements<int64_t>([=](int64_t x) { return std::clamp(x, minValue, maxValue); }, exact);
  } else {
    result = mapElements<int64_t>(
        [=](int64_t x) {
          return isSigned || unusedBitCount == 0 ? (x << unusedBitCount) >> unusedBitCount : x & maxValue;
        },
        exact);
  }
  result.markRounded(dtype, 0);
  return result;
}

}  // namespace

FloatSemantics getFloatSemantics(const DType& dtype) {
  if (dtype == DType::Float16) return kFloat16Semantics;
  return dtype == DType::BFloat16 ? kBFloat16Semantics : FloatSemantics();
}

Tensor roundToDtype(Tensor exact, const DType& dtype) {
  if (exact.getMaxAbs() && exact.getDtype() == dtype) return exact;
  if (dtype == DType::Complex64 || dtype == DType::Complex128)
    throw Error(makeMessage("dtype %1 is not supported by the simulator", dtype.getName()));
  if (!dtype.isFloatingPoint()) return roundToIntegerDtype(exact, dtype);
  return roundToFloatDtype(exact.isFloatingPoint() ? std::move(exact) : exact.toFloat(), getFloatSemantics(dtype),
                           dtype);
}

Tensor roundToDtype(Tensor exact, const FloatSemantics& semantics) {
  return roundToFloatDtype(std::move(exact), semantics, DType::Float32);
}

bool isFinite(const Tensor& tensor) { return std::isfinite(tensor.getMaxAbs().value_or(0)); }

NonFiniteSummary findNonFinite(const Tensor& tensor) {
  const auto isNonFinite = [](float x) { return !std::isfinite(x); };
  const float* first = std::find_if(tensor.data(), tensor.data() + tensor.getElementCount(), isNonFinite);
  const int64_t count = std::count_if(tensor.data(), tensor.data() + tensor.getElementCount(), isNonFinite);
  return {count, first - tensor.data(), count > 0 && std::isnan(*first)};
}

Tensor saturateTensor(const Tensor& tensor) {
  const float maxValue = getFloatSemantics(tensor.getDtype()).maxValue;
  return roundToDtype(
      mapElements([=](float x) { return std::isnan(x) ? 0 : std::clamp(x, -maxValue, maxValue); }, tensor),
      tensor.getDtype());
}

}  // namespace passlens::sim
