#include "core/io/graph/text_ir/printer.h"

#include <format>

#include <absl/strings/str_join.h>

#include "core/io/graph/text_ir/value_parser.h"
#include "core/io/text_scanning.h"
#include "core/support/strings.h"

namespace passlens::text_ir {
namespace {

template <class Range, class Print>
std::string joinPrinted(const Range& items, const char* separator, const Print& printItem) {
  return absl::StrJoin(items, separator, [&](std::string* out, const auto& item) { *out += printItem(item); });
}

/// Quotes `text`. Text IR has no escaping, so a string that contains quotes is printed unquoted if it round-trips that
/// way.
std::string printString(const std::string& text) {
  std::string quoted = '"' + text + '"';
  if (text.find('"') == kNotFound) return quoted;
  const AttributeSet parsed = parseAttributes("a: " + text + ", b: 0");
  const bool roundTripsUnquoted =
      parsed.find("b") != nullptr && *parsed.find("a") == Value{text} && splitTopLevel(text + ", b", ", ").size() == 2;
  return roundTripsUnquoted ? text : quoted;
}

std::string printTypeName(const Type& type) {
  if (type.kind == Type::Kind::NotInferred) return "null";
  if (type.isSequence()) {
    return (type.kind == Type::Kind::Tuple ? "Tuple[" : "List[") +
           joinPrinted(type.elements, ",", [](const TypePtr& element) { return printTypeName(*element); }) + "]";
  }
  const std::string dtypeName(type.dtype.getName());
  const std::string name = type.kind == Type::Kind::Tensor ? "Tensor[" + dtypeName + "]" : dtypeName;
  return type.isRef ? "Ref[" + name + "]" : name;
}

std::string printShape(const Type& type) {
  if (!type.isSequence()) return type.shape ? "(" + absl::StrJoin(*type.shape, ", ") + ")" : "NoShape";
  return (type.kind == Type::Kind::Tuple ? "TupleShape(" : "ListShape(") +
         joinPrinted(type.elements, ", ", [](const TypePtr& element) { return printShape(*element); }) + ")";
}

}  // namespace

std::string printValue(const Value& value, const Type* type) {
  const std::string_view typeAbbreviation =
      type != nullptr && type->kind == Type::Kind::Scalar ? type->dtype.getAbbreviation() : "";
  if (const auto* boolean = value.getIf<bool>()) return *boolean ? "Bool(1)" : "Bool(0)";
  if (const auto* integer = value.getIf<int64_t>())
    return std::format(
        "{}({})", typeAbbreviation.starts_with('I') || typeAbbreviation.starts_with('U') ? typeAbbreviation : "I64",
        *integer);
  if (const auto* floatingPoint = value.getIf<double>())
    return std::format("{}({})", typeAbbreviation.find('F') != kNotFound ? typeAbbreviation : "F32",
                       formatFloat(*floatingPoint));
  if (const auto* items = value.getIf<Value::Sequence>())
    return "(" + joinPrinted(*items, ", ", [](const Value& item) { return printValue(item); }) + ")";
  if (const auto* tensor = value.getIf<TensorLiteral>()) {
    return std::format("Tensor(shape=[{}], dtype={}, value={})", absl::StrJoin(tensor->shape, ", "),
                       tensor->dtype.getName(), tensor->elements);
  }
  const auto* text = value.getIf<std::string>();
  if (text == nullptr) return "None";
  return type != nullptr && type->kind == Type::Kind::Monad && (*text == "U" || *text == "IO")
             ? *text + "Monad[" + *text + "]"
             : printString(*text);
}

std::string printAttributes(const AttributeSet& attributes) {
  return joinPrinted(attributes, ", ",
                     [](const Attribute& attribute) { return attribute.key + ": " + printValue(attribute.value); });
}

std::string printType(const Type* type) {
  return type == nullptr || type->kind == Type::Kind::NotInferred
             ? "<null>"
             : "<" + printTypeName(*type) + ", " + printShape(*type) + ">";
}

std::string printDeviceTypes(const std::vector<DeviceType>& types) {
  return joinPrinted(types, ", ", [](const DeviceType& type) {
    return type.format.empty() ? std::format("<{}>", type.dtype.getName())
                               : std::format("<{}x{}[const vector]{{{}}}>", type.dtype.getName(), type.format.getName(),
                                             absl::StrJoin(type.shape, ", "));
  });
}

}  // namespace passlens::text_ir
