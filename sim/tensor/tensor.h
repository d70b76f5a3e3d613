// A tensor in host order. All floating-point dtypes are stored as `float` and all others as `int64_t`, so that each
// operator is implemented once. Kernels produce results in those two types, and the executor then rounds them to their
// dtype.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/ir/dtype.h"
#include "core/ir/stored_tensor.h"
#include "core/support/diagnostic.h"

namespace passlens::sim {

using Integers = std::vector<int64_t>;

/// Copies share their storage, so only the code that created a tensor may write to it.
class Tensor {
 public:
  Tensor() : Tensor(0.0F) {}
  Tensor(float scalar);  // NOLINT(google-explicit-constructor): allows scalars in tensor expressions
  /// Allocates a tensor of `dtype` and `shape` whose elements are not initialized.
  Tensor(const DType& dtype, Shape shape);
  static Tensor makeZeros(const DType& dtype, Shape shape);
  static Tensor fromIntegers(const Integers& values, Shape shape);

  [[nodiscard]] DType getDtype() const { return dtype_; }
  [[nodiscard]] bool isFloatingPoint() const { return getDtype().isFloatingPoint(); }
  [[nodiscard]] const Shape& getShape() const { return shape_; }
  [[nodiscard]] int64_t getRank() const { return std::ssize(shape_); }
  [[nodiscard]] int64_t getElementCount() const { return elementCount_; }
  [[nodiscard]] size_t getByteCount() const { return static_cast<size_t>(elementCount_) * (isFloatingPoint() ? 4 : 8); }
  /// Returns `signedAxis` as a non-negative axis; a negative value counts from the end. This and `getDimSize` throw an
  /// `Error` if the axis is out of range.
  [[nodiscard]] size_t normalizeAxis(int64_t signedAxis) const;
  [[nodiscard]] int64_t getDimSize(int64_t signedAxis) const { return shape_[normalizeAxis(signedAxis)]; }

  /// Returns the elements. `T` must be `float` for a floating-point tensor and `int64_t` otherwise.
  template <class T = float>
  [[nodiscard]] const T* data() const {
    return static_cast<const T*>(storage_.get());
  }
  /// Like `data`, for writing. Does not copy shared storage, so call it only on a tensor that the caller created.
  template <class T = float>
  [[nodiscard]] T* getMutableData() {
    return static_cast<T*>(storage_.get());
  }
  /// Calls `function` with `data<float>()` or `data<int64_t>()`, according to the dtype.
  template <class Function>
  decltype(auto) visitData(const Function& function) const {  // NOLINT(modernize-use-nodiscard): usually returns void
    return isFloatingPoint() ? function(data<float>()) : function(data<int64_t>());
  }
  /// Like `visitData`, with the pointer from `getMutableData`.
  template <class Function>
  decltype(auto) visitMutableData(const Function& function) {
    return isFloatingPoint() ? function(getMutableData<float>()) : function(getMutableData<int64_t>());
  }
  /// Returns the element at the flat `index`. Throws an `Error` if `index` is out of range.
  [[nodiscard]] double getElement(int64_t index) const;
  [[nodiscard]] Integers toIntegerVector() const;

  /// Returns a tensor of `shape` that shares this storage. One dimension may be -1. Throws an `Error` if the element
  /// count differs.
  [[nodiscard]] Tensor reshape(Shape shape) const;
  /// `toFloat` and `toInteger` share the storage if no conversion is needed. `toInteger` truncates toward zero and
  /// clamps.
  [[nodiscard]] Tensor toFloat() const;
  [[nodiscard]] Tensor toInteger() const;
  [[nodiscard]] bool isShared() const { return storage_.use_count() > 1; }
  /// Returns a deep copy that the caller may write to.
  [[nodiscard]] Tensor clone() const;

  /// Returns the maximum absolute value, or NaN if any element is NaN. Returns `std::nullopt` until the tensor is
  /// rounded to its dtype, after which it must not be modified.
  [[nodiscard]] std::optional<float> getMaxAbs() const { return maxAbs_; }
  void markRounded(const DType& dtype, float maxAbs);

 private:
  DType::Kind dtype_;
  Shape shape_;
  int64_t elementCount_ = 0;
  std::shared_ptr<void> storage_;
  std::optional<float> maxAbs_;
};

using Tensors = std::vector<Tensor>;

/// Returns the element count of `shape`. Throws an `Error` if a dimension is negative or the product is too large for
/// any memory.
int64_t getCheckedElementCount(std::span<const int64_t> shape);
/// Converts the flat `index` to coordinates in `shape`.
Integers unravelIndex(int64_t index, const Shape& shape);

/// Throws an `Error` that names the shapes `a` and `b` if `condition` is false.
void checkShapesCompatible(bool condition, const Shape& a, const Shape& b);

/// Converts `stored` to a `Tensor`. Throws an `Error` if its dtype is unsupported or its byte count does not match its
/// shape.
Tensor decodeStoredTensor(const StoredTensor& stored);
/// Serializes `tensor` in its own dtype.
StoredTensor encodeStoredTensor(const Tensor& tensor);

}  // namespace passlens::sim
