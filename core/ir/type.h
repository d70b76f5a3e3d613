// The types of node outputs: the inferred (host) type, and the device types of the selected kernel.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/ir/dtype.h"
#include "core/ir/format.h"
#include "core/support/fingerprint.h"

namespace passlens {

/// A dimension of -1 is unknown. The shape `{-2}` has an unknown rank.
using Shape = std::vector<int64_t>;

struct Type;
using TypePtr = std::shared_ptr<const Type>;

struct Type {
  enum class Kind : uint8_t { NotInferred, Tensor, Scalar, Tuple, List, Monad, Other };

  Kind kind = Kind::NotInferred;
  DType dtype;  ///< Numeric for a tensor or scalar. For a monad or other type, it keeps the printed name.
  std::optional<Shape> shape;  ///< Absent if the dump omits it, as inside the tuples of early releases.
  bool isRef = false;          ///< True for a tensor that can be updated in place.
  std::vector<TypePtr> elements;

  [[nodiscard]] bool isSequence() const { return kind == Kind::Tuple || kind == Kind::List; }
  /// Like `isSequence`, but also true for a sequence of dynamic length, which has no `elements`.
  [[nodiscard]] bool isAnySequence() const { return isSequence() || dtype.getName().starts_with("Dynamic"); }
};

TypePtr makeTensorType(DType dtype, Shape shape);
TypePtr makeScalarType(DType dtype);
TypePtr makeTupleType(std::vector<TypePtr> elements);

/// Returns true if `a` and `b` are equal, ignoring any shape that only one of them has.
bool areTypesCompatible(const Type& a, const Type& b);

struct DeviceType {
  DType dtype;
  Format format;
  Shape shape;

  /// Treats `FracZ` and `FRACTAL_Z` as the same format.
  bool operator==(const DeviceType&) const = default;
};

/// The kernel selected for a call, or the storage of a parameter. Trailing monad operands have no entry.
struct KernelSignature {
  std::vector<DeviceType> inputs;
  std::vector<DeviceType> outputs;

  bool operator==(const KernelSignature&) const = default;
};

Fingerprint computeFingerprint(const Type& type);
Fingerprint computeFingerprint(const KernelSignature& kernel);

/// Returns the product of the dimensions of `shape`, or `std::nullopt` if a dimension is unknown or the product exceeds
/// 2^48.
std::optional<int64_t> computeElementCount(const Shape& shape);

/// These functions return the compact display notation: `32×3×3`, `f16 32×3×3` and `f16 2×3×3×16 NC1HWC0`.
std::string formatShape(const Shape& shape);
std::string formatType(const Type& type);
std::string formatType(const DeviceType& type);

}  // namespace passlens
