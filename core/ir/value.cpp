#include "core/ir/value.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <format>

#include <absl/strings/str_join.h>

#include "core/support/strings.h"

namespace passlens {

bool Value::operator==(const Value& other) const {
  const auto isNan = [](const double* number) { return number != nullptr && std::isnan(*number); };
  return data == other.data || (isNan(getIf<double>()) && isNan(other.getIf<double>()));
}

Fingerprint computeFingerprint(const Value& value) {
  struct FingerprintVisitor {
    Fingerprint operator()(std::monostate /*none*/) const { return 0; }
    Fingerprint operator()(bool boolean) const { return boolean ? 1 : 0; }
    Fingerprint operator()(int64_t number) const { return static_cast<Fingerprint>(number); }
    Fingerprint operator()(double number) const { return std::bit_cast<Fingerprint>(number); }
    Fingerprint operator()(const std::string& text) const { return computeFingerprint(std::string_view(text)); }
    Fingerprint operator()(const Value::Sequence& items) const {
      Fingerprint fingerprint = 0;
      for (const Value& item : items) fingerprint = combineFingerprints(fingerprint, computeFingerprint(item));
      return fingerprint;
    }
    Fingerprint operator()(const TensorLiteral& tensor) const {
      return combineFingerprints(computeFingerprint(tensor.dtype.getName()), (*this)(tensor.elements),
                                 (*this)(formatShape(tensor.shape)));
    }
  };
  return combineFingerprints(value.data.index(), std::visit(FingerprintVisitor(), value.data));
}

std::string formatValue(const Value& value) {
  struct FormatVisitor {
    std::string operator()(std::monostate /*none*/) const { return "None"; }
    std::string operator()(bool boolean) const { return boolean ? "true" : "false"; }
    std::string operator()(int64_t number) const { return std::to_string(number); }
    std::string operator()(double number) const {
      // Always print a decimal point, which distinguishes the number from an integer.
      std::string text = formatFloat(number);
      if (!std::isfinite(number) || text.contains('.')) return text;
      return text.contains('e') ? text.insert(text.find('e'), ".") : text + ".0";
    }
    std::string operator()(std::string text) const {
      std::ranges::replace(text, '\n', ' ');
      return text.empty() ? "\"\"" : text;
    }
    std::string operator()(const Value::Sequence& items) const {
      return "(" + absl::StrJoin(items, ", ", [](std::string* out, const Value& item) { *out += formatValue(item); }) +
             ")";
    }
    std::string operator()(const TensorLiteral& tensor) const {
      if (tensor.shape.empty()) return std::format("{} {}", tensor.dtype.getDisplayName(), tensor.elements);
      return std::format("{} {} {}", tensor.dtype.getDisplayName(), formatShape(tensor.shape), tensor.elements);
    }
  };
  return std::visit(FormatVisitor(), value.data);
}

AttributeSet::AttributeSet(std::vector<Attribute> attributes) : attributes_(std::move(attributes)) {
  std::ranges::sort(attributes_, {}, &Attribute::key);
  for (const auto& [key, value] : attributes_)
    fingerprint_ = combineFingerprints(fingerprint_, computeFingerprint(key), computeFingerprint(value));
}

const Value* AttributeSet::find(std::string_view key) const {
  const auto found = std::ranges::find(attributes_, key, &Attribute::key);
  return found == attributes_.end() ? nullptr : &found->value;
}

}  // namespace passlens
