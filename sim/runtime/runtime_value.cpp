#include "sim/runtime/runtime_value.h"

#include <algorithm>
#include <charconv>

#include "core/support/strings.h"
#include "sim/device/device.h"
#include "sim/tensor/strided_view.h"

namespace passlens::sim {

RuntimeValue::SharedSequence::SharedSequence(Sequence sequence)
    : elements(std::make_shared<const Sequence>(std::move(sequence))) {}

RuntimeValue RuntimeValue::fromTensor(Tensor tensor) {
  const bool isTainted = !isFinite(tensor);
  return {std::make_shared<Buffer>(Buffer{.tensor = std::move(tensor), .isTainted = isTainted})};
}

RuntimeValue RuntimeValue::makeUnknown() { return {std::make_shared<Buffer>(Buffer{.isUnknown = true})}; }

RuntimeValue RuntimeValue::fromConstant(const Value& value) {
  if (const auto* boolean = value.getIf<bool>())
    return fromTensor(roundToDtype(Tensor::fromIntegers({*boolean ? 1 : 0}, {}), DType::Bool));
  if (const auto* integer = value.getIf<int64_t>()) return fromTensor(Tensor::fromIntegers({*integer}, {}));
  if (const auto* floatValue = value.getIf<double>())
    return fromTensor(roundToDtype(static_cast<float>(*floatValue), DType::Float32));
  if (const auto* text = value.getIf<std::string>()) return {*text};
  if (const auto* literal = value.getIf<TensorLiteral>())
    return fromTensor(roundToDtype(parseLiteralElements(*literal).reshape(literal->shape), literal->dtype));
  const auto* items = value.getIf<Value::Sequence>();
  if (items == nullptr) return {};
  Sequence sequence;
  for (const Value& item : *items) sequence.push_back(fromConstant(item));
  return {std::move(sequence)};
}

std::vector<BufferPtr> RuntimeValue::collectBuffers() const {
  if (const auto* buffer = getIf<BufferPtr>()) return {*buffer};
  std::vector<BufferPtr> flattened;
  if (const auto* items = getIf<Sequence>()) {
    for (const RuntimeValue& item : *items) std::ranges::copy(item.collectBuffers(), std::back_inserter(flattened));
  }
  return flattened;
}

Tensors RuntimeValue::collectTensors() const {
  Tensors flattened;
  for (const BufferPtr& buffer : collectBuffers()) flattened.push_back(buffer->tensor);
  return flattened;
}

OptionalTensors RuntimeValue::collectOptionalTensors() const {
  OptionalTensors flattened;
  for (const BufferPtr& buffer : collectBuffers())
    flattened.push_back(buffer->isUnknown ? std::nullopt : std::optional(buffer->tensor));
  return flattened;
}

Tensor RuntimeValue::toTensor() const {
  if (const auto* buffer = getIf<BufferPtr>()) return (*buffer)->tensor;
  if (getIf<Sequence>() == nullptr)
    throw Error(makeMessage("invalid operand: expected a tensor or a tuple of numbers"));
  Tensors items = collectTensors();
  for (Tensor& item : items) item = item.reshape({item.getElementCount()});
  return items.empty() ? Tensor(DType::Int64, {0}) : concatTensors(items, 0);
}

Tensor parseLiteralElements(const TensorLiteral& literal) {
  std::vector<std::string_view> tokens = splitTokens(literal.elements, "[], ");
  std::erase(tokens, "...");
  Tensor elements(literal.dtype.isFloatingPoint() ? DType::Float32 : DType::Int64, {std::ssize(tokens)});
  elements.visitMutableData([&]<class T>(T* out) {
    for (const std::string_view token : tokens) {
      // Parse as double, because a printed float16 or float64 may be outside the range of float.
      std::conditional_t<std::is_integral_v<T>, T, double> number = token == "True" ? 1 : 0;
      const char* end = token.data() + token.size();
      if (token != "True" && token != "False" &&
          std::from_chars(token.data(), token.data() + token.size(), number).ptr != end)
        throw Error(makeMessage("invalid element in a tensor constant: expected a number, got \"%1\"", token));
      *out++ = static_cast<T>(number);
    }
  });
  return elements;
}

}  // namespace passlens::sim
