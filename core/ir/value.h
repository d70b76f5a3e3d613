// The values of constants and attributes, independent of any release's syntax: `3` and `I64(3)` are the same value.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/ir/type.h"
#include "core/support/fingerprint.h"

namespace passlens {

/// A tensor as printed in a dump.
struct TensorLiteral {
  DType dtype;
  Shape shape;
  std::string elements;  ///< Space-separated in nested brackets, with `...` where the dump elides elements.

  [[nodiscard]] bool isElided() const { return elements.contains("..."); }
  bool operator==(const TensorLiteral&) const = default;
};

struct Value {
  using Sequence = std::vector<Value>;

  /// `std::monostate` represents Python's `None`. A value of any unsupported type is stored as its text.
  std::variant<std::monostate, bool, int64_t, double, std::string, Sequence, TensorLiteral> data;

  /// Returns a pointer to the value if it is a `T`, and null otherwise.
  template <class T>
  [[nodiscard]] const T* getIf() const {
    return std::get_if<T>(&data);
  }

  /// Treats NaN as equal to itself, so that an attribute that remains NaN is not reported as changed.
  bool operator==(const Value& other) const;
};

Fingerprint computeFingerprint(const Value& value);

/// Returns `value` in Python notation, on one line.
std::string formatValue(const Value& value);

struct Attribute {
  std::string key;
  Value value;

  bool operator==(const Attribute&) const = default;
};

/// Attributes sorted by key, because dumps print them in hash map order.
class AttributeSet {
 public:
  AttributeSet() = default;
  explicit AttributeSet(std::vector<Attribute> attributes);

  [[nodiscard]] const Value* find(std::string_view key) const;
  [[nodiscard]] Fingerprint getFingerprint() const { return fingerprint_; }
  [[nodiscard]] auto begin() const { return attributes_.begin(); }
  [[nodiscard]] auto end() const { return attributes_.end(); }

 private:
  std::vector<Attribute> attributes_;
  Fingerprint fingerprint_ = 0;
};

}  // namespace passlens
