// Converts the numbers and tensors of binary files to the values that text IR would print.
#pragma once

#include <concepts>

#include "core/ir/stored_tensor.h"
#include "core/ir/value.h"

namespace passlens {

/// Returns the shortest decimal that round-trips to `number`, so that 1e-05 is not displayed as 9.99999974738e-06.
Value makeValue(float number);
inline Value makeValue(double number) { return {number}; }
inline Value makeValue(bool boolean) { return {boolean}; }
inline Value makeValue(const std::string& text) { return {text}; }
Value makeValue(std::integral auto number) { return {static_cast<int64_t>(number)}; }

template <class Range>
Value makeSequenceValue(const Range& items) {
  Value::Sequence list;
  for (const auto& item : items) list.push_back(makeValue(item));
  return {std::move(list)};
}

/// Returns true if the byte count of `tensor` matches its shape and dtype.
bool hasExpectedByteCount(const StoredTensor& tensor);

/// Returns `tensor` as a literal. Elides the elements if there are more than 64 or the byte count is wrong.
TensorLiteral makeTensorLiteral(const StoredTensor& tensor);

/// Returns the type of the monad `name`, which is `U` or `IO`.
TypePtr makeMonadType(std::string_view name);

}  // namespace passlens
