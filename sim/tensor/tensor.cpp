#include "sim/tensor/tensor.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "core/ir/element_types.h"
#include "sim/tensor/memory_pool.h"

namespace passlens::sim {
namespace {

template <class Function>
void dispatchSupportedDtype(const DType& dtype, const Function& function) {
  if (!dispatchElementTypes(dtype, function))
    throw Error(makeMessage("dtype %1 is not supported by the simulator", dtype.getName()));
}

}  // namespace

int64_t getCheckedElementCount(std::span<const int64_t> shape) {
  const Shape sizes(shape.begin(), shape.end());
  const auto elementCount = computeElementCount(sizes);
  if (!elementCount) throw Error(makeMessage("invalid tensor shape (%1)", formatShape(sizes)));
  return *elementCount;
}

Integers unravelIndex(int64_t index, const Shape& shape) {
  Integers position(shape.size());
  for (size_t axis = shape.size(); axis-- > 0;) {
    const int64_t dimSize = std::max<int64_t>(1, shape[axis]);
    position[axis] = index % dimSize;
    index /= dimSize;
  }
  return position;
}

void checkShapesCompatible(bool condition, const Shape& a, const Shape& b) {
  if (!condition) throw Error(makeMessage("shapes (%1) and (%2) are incompatible", formatShape(a), formatShape(b)));
}

Tensor::Tensor(float scalar) : Tensor(DType::Float32, {}) { *getMutableData() = scalar; }

Tensor::Tensor(const DType& dtype, Shape shape)
    : dtype_(dtype.getKind()),
      shape_(std::move(shape)),
      elementCount_(getCheckedElementCount(shape_)),
      storage_(allocateTensorMemory(getByteCount())) {}

Tensor Tensor::makeZeros(const DType& dtype, Shape shape) {
  Tensor tensor(dtype, std::move(shape));
  std::memset(tensor.getMutableData(), 0, tensor.getByteCount());
  return tensor;
}

Tensor Tensor::fromIntegers(const Integers& values, Shape shape) {
  Tensor tensor(DType::Int64, {std::ssize(values)});
  std::ranges::copy(values, tensor.getMutableData<int64_t>());
  return tensor.reshape(std::move(shape));
}

size_t Tensor::normalizeAxis(int64_t signedAxis) const {
  if (signedAxis < -getRank() || signedAxis >= getRank())
    throw Error(makeMessage("axis %2 is out of range for shape (%1)", formatShape(shape_), signedAxis));
  return static_cast<size_t>(signedAxis < 0 ? signedAxis + getRank() : signedAxis);
}

double Tensor::getElement(int64_t index) const {
  if (index < 0 || index >= elementCount_)
    throw Error(makeMessage("element index %2 is out of range for shape (%1)", formatShape(shape_), index));
  return visitData([index](const auto* values) { return static_cast<double>(values[index]); });
}

Integers Tensor::toIntegerVector() const {
  const Tensor integerTensor = toInteger();
  return {integerTensor.data<int64_t>(), integerTensor.data<int64_t>() + elementCount_};
}

Tensor Tensor::reshape(Shape shape) const {
  if (const auto inferredDim = std::ranges::find(shape, -1); inferredDim != shape.end()) {
    *inferredDim = 1;
    *inferredDim = elementCount_ / std::max<int64_t>(1, getCheckedElementCount(shape));
  }
  checkShapesCompatible(getCheckedElementCount(shape) == elementCount_, shape_, shape);
  Tensor result = *this;
  result.shape_ = std::move(shape);
  return result;
}

Tensor Tensor::toFloat() const {
  if (isFloatingPoint()) return *this;
  Tensor floatTensor(DType::Float32, shape_);
  std::transform(data<int64_t>(), data<int64_t>() + elementCount_, floatTensor.getMutableData(),
                 [](int64_t x) { return static_cast<float>(x); });
  return floatTensor;
}

Tensor Tensor::toInteger() const {
  if (!isFloatingPoint()) return *this;
  Tensor integerTensor(DType::Int64, shape_);
  std::transform(data(), data() + elementCount_, integerTensor.getMutableData<int64_t>(), [](float x) {
    constexpr float kLimit = 0x1p63F;
    if (x >= kLimit) return INT64_MAX;
    return std::isnan(x) ? 0 : static_cast<int64_t>(std::max(x, -kLimit));
  });
  return integerTensor;
}

Tensor Tensor::clone() const {
  Tensor result(dtype_, shape_);
  std::memcpy(result.getMutableData(), data(), getByteCount());
  return result;
}

void Tensor::markRounded(const DType& dtype, float maxAbs) {
  dtype_ = dtype.getKind();
  maxAbs_ = maxAbs;
}

Tensor decodeStoredTensor(const StoredTensor& stored) {
  checkShapesCompatible(
      static_cast<size_t>(getCheckedElementCount(stored.shape)) * stored.dtype.getByteSize() == stored.bytes.size(),
      stored.shape, {std::ssize(stored.bytes)});
  Tensor tensor(stored.dtype, stored.shape);
  dispatchSupportedDtype(stored.dtype, [&]<class Stored, class Computed>(Stored element, Computed /*computeValue*/) {
    const char* cursor = stored.bytes.data();
    for (Computed& value :
         std::span(tensor.getMutableData<Computed>(), static_cast<size_t>(tensor.getElementCount()))) {
      std::memcpy(&element, std::exchange(cursor, cursor + sizeof element), sizeof element);
      value = static_cast<Computed>(element);  // NOLINT(bugprone-signed-char-misuse)
    }
  });
  return tensor;
}

StoredTensor encodeStoredTensor(const Tensor& tensor) {
  StoredTensor stored{tensor.getDtype(), tensor.getShape(), {}};
  dispatchSupportedDtype(stored.dtype, [&]<class Stored, class Computed>(Stored element, Computed /*computeValue*/) {
    stored.bytes.resize(static_cast<size_t>(tensor.getElementCount()) * sizeof element);
    char* cursor = stored.bytes.data();
    for (const Computed value : std::span(tensor.data<Computed>(), static_cast<size_t>(tensor.getElementCount()))) {
      element = static_cast<Stored>(value);
      std::memcpy(std::exchange(cursor, cursor + sizeof element), &element, sizeof element);
    }
  });
  return stored;
}

}  // namespace passlens::sim
