#include "core/io/literals.h"

#include <cstring>

#include "core/io/text_scanning.h"
#include "core/ir/element_types.h"
#include "core/support/strings.h"

namespace passlens {
namespace {

constexpr int64_t kMaxLiteralElementCount = 64;

std::string formatElement(const StoredTensor& tensor, size_t index) {
  std::string text = "...";
  dispatchElementTypes(tensor.dtype, [&]<class StorageType, class ComputeType>(StorageType element,
                                                                               ComputeType /*computeValue*/) {
    std::memcpy(&element, tensor.bytes.data() + (index * sizeof element), sizeof element);
    if constexpr (std::is_integral_v<ComputeType>) {
      text = std::to_string(static_cast<ComputeType>(element));
    } else {
      text = formatFloat(static_cast<std::conditional_t<std::is_same_v<StorageType, double>, double, float>>(element));
    }
  });
  if (tensor.dtype != DType::Bool) return text;
  return text == "0" ? "False" : "True";
}

std::string formatNestedElements(const StoredTensor& tensor, size_t axis, size_t& nextIndex) {
  if (axis == tensor.shape.size()) return formatElement(tensor, nextIndex++);
  std::string text = "[";
  for (int64_t i = 0; i < tensor.shape[axis]; ++i)
    (text += i > 0 ? " " : "") += formatNestedElements(tensor, axis + 1, nextIndex);
  return text + "]";
}

}  // namespace

Value makeValue(float number) { return {text_ir::parseNumber<double>(formatFloat(number)).value_or(number)}; }

bool hasExpectedByteCount(const StoredTensor& tensor) {
  const auto count = computeElementCount(tensor.shape);
  const size_t elementBytes = tensor.dtype.getByteSize();
  return count && elementBytes > 0 && static_cast<size_t>(*count) * elementBytes == tensor.bytes.size();
}

TensorLiteral makeTensorLiteral(const StoredTensor& tensor) {
  if (computeElementCount(tensor.shape) == 0) return {tensor.dtype, tensor.shape, "[]"};
  if (!hasExpectedByteCount(tensor) || computeElementCount(tensor.shape) > kMaxLiteralElementCount ||
      std::ssize(tensor.shape) > kMaxLiteralElementCount)
    return {tensor.dtype, tensor.shape, "[...]"};
  size_t nextIndex = 0;
  return {tensor.dtype, tensor.shape, formatNestedElements(tensor, 0, nextIndex)};
}

TypePtr makeMonadType(std::string_view name) {
  return std::make_shared<const Type>(
      Type{.kind = Type::Kind::Monad, .dtype = DType::fromName(std::string(name) + "Monad")});
}

}  // namespace passlens
