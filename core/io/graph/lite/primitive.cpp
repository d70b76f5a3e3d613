#include "core/io/graph/lite/primitive.h"

#include "core/io/graph/lite/operator_table.h"
#include "core/io/literals.h"
#include "core/io/text_scanning.h"
#include "core/support/strings.h"

namespace passlens::lite {
namespace {

using std::string_view;
using text_ir::parseNumber;

Value readField(const FlatTable& table, size_t fieldIndex, string_view type, double defaultValue) {
  const auto integerDefault = static_cast<int32_t>(defaultValue);
  if (type.empty()) return makeValue(table.getScalar<int64_t>(fieldIndex, integerDefault));
  if (type == "i32") return makeValue(table.getScalar<int32_t>(fieldIndex, integerDefault));
  if (type == "f") return makeValue(table.getScalar<float>(fieldIndex, static_cast<float>(defaultValue)));
  if (type == "b") return {table.getScalar<uint8_t>(fieldIndex, static_cast<uint8_t>(integerDefault)) != 0};
  if (type == "s") return {std::string(table.getBytes(fieldIndex))};
  if (type == "I") return makeSequenceValue(table.getNumbers<int64_t>(fieldIndex));
  if (type == "I32") return makeSequenceValue(table.getNumbers<int32_t>(fieldIndex));
  if (type == "F") return makeSequenceValue(table.getNumbers<float>(fieldIndex));
  if (type == "V") {
    Value::Sequence rows;
    for (const FlatTable& row : table.getTable(fieldIndex).getTables(0))
      rows.push_back(makeSequenceValue(row.getNumbers<int64_t>(0)));
    return {std::move(rows)};
  }
  return makeEnumeratorValue(type, type == "format"
                                       ? table.getScalar<int32_t>(fieldIndex, integerDefault)
                                       : table.getScalar<int8_t>(fieldIndex, static_cast<int8_t>(integerDefault)));
}

}  // namespace

Value makeEnumeratorValue(string_view enumeration, int64_t number) {
  const std::vector<string_view> names = splitString(getEnumeratorNames(enumeration), ' ');
  return number >= 0 && number < std::ssize(names) ? Value{std::string(names[static_cast<size_t>(number)])}
                                                   : Value{number};
}

Primitive readPrimitive(const FlatTable& primitive) {
  const auto tag = primitive.getScalar<uint8_t>(0);
  const std::vector<string_view> tokens = splitString(getOperatorDescriptor(tag), ' ');
  if (tokens.empty()) return {.op = "Lite" + std::to_string(tag)};
  const FlatTable table = primitive.getTable(1);
  std::vector<Attribute> attributes;
  for (size_t fieldIndex = 0; fieldIndex + 1 < tokens.size(); ++fieldIndex) {
    const std::vector<string_view> declarationAndDefault = splitString(tokens[fieldIndex + 1], '=');
    const std::vector<string_view> declaration = splitString(declarationAndDefault.front(), ':');
    const string_view type = declaration.size() > 1 ? declaration.back() : "";
    const double defaultValue =
        declarationAndDefault.size() > 1 ? parseNumber<double>(declarationAndDefault.back()).value_or(0) : 0;
    if (type != "-")
      attributes.push_back({std::string(declaration.front()), readField(table, fieldIndex, type, defaultValue)});
  }
  return {std::string(tokens.front()), AttributeSet(std::move(attributes))};
}

}  // namespace passlens::lite
