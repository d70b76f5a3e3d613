#include "core/ir/type.h"

#include <algorithm>
#include <format>

namespace passlens {
namespace {

Fingerprint combineWithShape(Fingerprint fingerprint, const Shape& shape) {
  for (const int64_t size : shape) fingerprint = combineFingerprints(fingerprint, static_cast<Fingerprint>(size));
  return fingerprint;
}

std::string formatTensorType(const DType& dtype, const Shape& shape) {
  return std::format("{} {}", dtype.getDisplayName(), formatShape(shape));
}

}  // namespace

TypePtr makeTensorType(DType dtype, Shape shape) {
  return std::make_shared<const Type>(
      Type{.kind = Type::Kind::Tensor, .dtype = std::move(dtype), .shape = std::move(shape)});
}

TypePtr makeScalarType(DType dtype) {
  return std::make_shared<const Type>(Type{.kind = Type::Kind::Scalar, .dtype = std::move(dtype)});
}

TypePtr makeTupleType(std::vector<TypePtr> elements) {
  return std::make_shared<const Type>(Type{.kind = Type::Kind::Tuple, .elements = std::move(elements)});
}

bool areTypesCompatible(const Type& a, const Type& b) {
  return a.kind == b.kind && a.dtype == b.dtype && a.isRef == b.isRef && (!a.shape || !b.shape || a.shape == b.shape) &&
         std::ranges::equal(a.elements, b.elements,
                            [](const TypePtr& x, const TypePtr& y) { return areTypesCompatible(*x, *y); });
}

Fingerprint computeFingerprint(const Type& type) {
  Fingerprint fingerprint =
      combineFingerprints(computeFingerprint(type.dtype.getName()), static_cast<Fingerprint>(type.kind));
  if (type.shape) fingerprint = combineWithShape(fingerprint, *type.shape);
  for (const TypePtr& element : type.elements)
    fingerprint = combineFingerprints(fingerprint, computeFingerprint(*element));
  return fingerprint;
}

Fingerprint computeFingerprint(const KernelSignature& kernel) {
  Fingerprint fingerprint = kernel.inputs.size();
  for (const auto* ports : {&kernel.inputs, &kernel.outputs}) {
    for (const DeviceType& port : *ports) {
      fingerprint = combineWithShape(combineFingerprints(fingerprint, computeFingerprint(port.dtype.getName()),
                                                         computeFingerprint(port.format.getCanonicalName())),
                                     port.shape);
    }
  }
  return fingerprint;
}

std::optional<int64_t> computeElementCount(const Shape& shape) {
  constexpr int64_t kMaxElementCount = int64_t{1} << 48U;
  int64_t count = 1;
  for (const int64_t size : shape) {
    if (size < 0 || (size > 0 && count > kMaxElementCount / size)) return {};
    count *= size;
  }
  return count;
}

std::string formatShape(const Shape& shape) {
  if (shape.empty()) return "scalar";
  if (shape == Shape{-2}) return "any rank";
  std::string text;
  for (const int64_t size : shape) {
    if (!text.empty()) text += "×";
    text += size < 0 ? "?" : std::to_string(size);
  }
  return text;
}

std::string formatType(const Type& type) {
  if (type.kind == Type::Kind::NotInferred) return "?";
  if (type.kind == Type::Kind::Tensor && type.shape) return formatTensorType(type.dtype, *type.shape);
  if (!type.isSequence()) return std::string(type.dtype.getDisplayName());
  return (type.kind == Type::Kind::Tuple ? "tuple[" : "list[") + std::to_string(type.elements.size()) + "]";
}

std::string formatType(const DeviceType& type) {
  return type.format.empty() ? std::string(type.dtype.getDisplayName())
                             : std::format("{} {}", formatTensorType(type.dtype, type.shape), type.format.getName());
}

}  // namespace passlens
