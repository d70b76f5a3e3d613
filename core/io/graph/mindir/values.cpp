#include "core/io/graph/mindir/values.h"

#include "core/io/dtype_ids.h"
#include "core/io/literals.h"
#include "core/io/text_scanning.h"

namespace passlens::mindir {
namespace {

using std::string_view;

constexpr auto kDtypeIds = std::to_array<DTypeId>({
    {1, DType::Float32},
    {2, DType::UInt8},
    {3, DType::Int8},
    {4, DType::UInt16},
    {5, DType::Int16},
    {6, DType::Int32},
    {7, DType::Int64},
    {8, DType::Unknown, "String"},
    {9, DType::Bool},
    {10, DType::Float16},
    {11, DType::Float64},
    {12, DType::UInt32},
    {13, DType::UInt64},
    {14, DType::Complex64},
    {15, DType::Complex128},
    {16, DType::BFloat16},
    {17, DType::Float64},
});

/// The attribute type ids that need special handling.
enum Kind : uint8_t {
  String = 8,
  Bool = 9,
  Tuple = 20,
  List = 21,
  UMonad = 23,
  IoMonad = 24,
  FirstClosure = 26,
  LastClosure = 29,
  Scalar = 39
};

constexpr int kMaxLayoutDepth = 32;

/// Rebuilds nested sequences from flat lists. Up to release 1.6, a `layout` such as `Tuple[value1,Tuple[value2,],]`
/// describes the nesting.
template <class Item, class Leaf, class Join>
Item unflattenItems(string_view layout, const Leaf& readNextLeaf, const Join& joinItems, int depth = 0) {
  layout.remove_prefix(std::min(layout.find('['), layout.size()));
  const auto content = text_ir::consumeGroup(layout);
  if (!content || depth > kMaxLayoutDepth) return readNextLeaf();
  std::vector<Item> items;
  for (const string_view itemLayout : text_ir::splitTopLevel(*content, ",")) {
    if (!itemLayout.empty()) items.push_back(unflattenItems<Item>(itemLayout, readNextLeaf, joinItems, depth + 1));
  }
  return joinItems(std::move(items));
}

/// Returns scalar `index` of `attribute`. The scalars of a sequence are stored in the repeated fields.
Value convertScalar(const wire::Attribute& attribute, int index) {
  const auto makeIntegerValue = [&](int64_t number) {
    return attribute.type() == Bool ? Value{number != 0} : Value{number};
  };
  if (index < attribute.ints_size()) return makeIntegerValue(attribute.ints(index));
  if (index < attribute.floats_size()) return passlens::makeValue(attribute.floats(index));
  if (index < attribute.doubles_size()) return {attribute.doubles(index)};
  if (index < attribute.strings_size()) return {attribute.strings(index)};
  if (index < attribute.tensors_size()) {
    const wire::Tensor& tensor = attribute.tensors(index);
    const DType dtype = convertDtypeId(kDtypeIds, tensor.data_type());
    if (!tensor.has_raw_data()) return {std::string(dtype.getName())};
    return {makeTensorLiteral({dtype, {tensor.dims().begin(), tensor.dims().end()}, tensor.raw_data()})};
  }
  if (attribute.has_i()) return makeIntegerValue(attribute.i());
  if (attribute.has_f()) return passlens::makeValue(attribute.f());
  if (attribute.has_d()) return {attribute.d()};
  return attribute.has_s() || attribute.type() == String ? Value{attribute.s()} : Value();
}

TypePtr makeOtherType(string_view name) {
  return std::make_shared<const Type>(Type{.kind = Type::Kind::Other, .dtype = DType::fromName(name)});
}

}  // namespace

StoredTensor extractTensor(wire::Tensor& tensor) {
  return {convertDtypeId(kDtypeIds, tensor.data_type()),
          {tensor.dims().begin(), tensor.dims().end()},
          std::move(*tensor.mutable_raw_data())};
}

TypePtr convertType(const wire::Tensor& tensor) {
  return makeTensorType(convertDtypeId(kDtypeIds, tensor.data_type()), {tensor.dims().begin(), tensor.dims().end()});
}

TypePtr findMonadType(const wire::Attribute& attribute) {
  const auto layoutContains = [&](string_view monad) { return attribute.layout().contains(monad); };
  if (attribute.type() == UMonad || layoutContains(":UMonad")) return makeMonadType("U");
  return attribute.type() == IoMonad || layoutContains(":IOMonad") ? makeMonadType("IO") : nullptr;
}

Value convertValue(const wire::Attribute& attribute) {
  if (const TypePtr monad = findMonadType(attribute)) return {monad->dtype.getName() == "UMonad" ? "U" : "IO"};
  if (attribute.type() == Tuple || attribute.type() == List) {
    Value::Sequence items;
    for (const wire::Attribute& item : attribute.values()) items.push_back(convertValue(item));
    return {std::move(items)};
  }
  int nextIndex = 0;
  return unflattenItems<Value>(
      attribute.layout(), [&] { return convertScalar(attribute, nextIndex++); },
      [](Value::Sequence items) { return Value{std::move(items)}; });
}

bool isOutputType(const wire::Attribute& attribute) {
  // BroadcastTo has an ordinary attribute named `shape`, which contains numbers.
  const auto hasNumber = [](const wire::Attribute& item) { return item.ints_size() > 0 || item.has_i(); };
  return attribute.layout().starts_with("shape:") || (attribute.name() == "shape" && attribute.layout().empty() &&
                                                      std::ranges::none_of(attribute.values(), hasNumber));
}

TypePtr convertType(const wire::Attribute& attribute) {
  if (TypePtr monad = findMonadType(attribute)) return monad;
  if (attribute.type() >= FirstClosure && attribute.type() <= LastClosure) return makeOtherType("Func");
  if (attribute.sequence().has_dynamic_length()) return makeOtherType("DynamicTuple");
  if (attribute.type() == Tuple || attribute.type() == List) {
    std::vector<TypePtr> elements;
    for (const wire::Attribute& element : attribute.values()) elements.push_back(convertType(element));
    return makeTupleType(std::move(elements));
  }
  int nextIndex = 0;
  const auto readNextLeaf = [&] {
    if (nextIndex >= attribute.tensors_size()) return std::make_shared<const Type>();
    const TypePtr tensor = convertType(attribute.tensors(nextIndex++));
    return attribute.type() == Scalar ? makeScalarType(tensor->dtype) : tensor;
  };
  return unflattenItems<TypePtr>(attribute.layout(), readNextLeaf, makeTupleType);
}

TypePtr convertType(const wire::Input& input) {
  if (input.has_type()) return convertType(input.type());
  if (input.denotation().contains("Monad")) return makeMonadType(input.denotation().starts_with('U') ? "U" : "IO");
  return input.tensors_size() == 1 ? convertType(input.tensors(0)) : nullptr;
}

}  // namespace passlens::mindir
