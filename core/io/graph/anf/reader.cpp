#include "core/io/graph/anf/reader.h"

#include <absl/strings/str_replace.h>

#include "anf.pb.h"
#include "core/io/dtype_ids.h"
#include "core/io/graph/model_graph_builder.h"
#include "core/io/literals.h"
#include "core/io/protobuf.h"
#include "core/ir/device_format.h"
#include "core/ops/operators.h"

namespace passlens::anf {
namespace {

namespace wire = schema::anf;
using std::string_view;

constexpr string_view kModelPrefix = "\x08\x01\x22";
/// A type-valued attribute has the id of `Int`, `UInt` or `Float`, because MindSpore omits its bit width.
constexpr auto kDtypeIds = std::to_array<DTypeId>({
    {1, DType::Bool},
    {2, DType::Int8},
    {3, DType::Int16},
    {4, DType::Int32},
    {5, DType::Int64},
    {6, DType::UInt8},
    {7, DType::UInt16},
    {8, DType::UInt32},
    {9, DType::UInt64},
    {10, DType::Float16},
    {11, DType::Float32},
    {12, DType::Float64},
    {13, DType::Unknown, "String"},
    {36, DType::Unknown, "Int"},
    {37, DType::Unknown, "UInt"},
    {38, DType::Unknown, "Float"},
    {46, DType::BFloat16},
});

/// The type ids that need special handling.
enum Kind : uint8_t { String = 13, Tuple = 31, List = 32, Ref = 42, UMonad = 43, IoMonad = 44 };

DType convertDtype(int typeId) { return convertDtypeId(kDtypeIds, typeId); }

TypePtr convertType(const wire::Type& type) {
  if (type.has_tensor()) {
    Shape shape;
    for (const auto& dimension : type.tensor().shape().dimensions()) shape.push_back(dimension.size());
    return makeTensorType(convertDtype(type.tensor().dtype()), std::move(shape));
  }
  if (type.kind() == UMonad || type.kind() == IoMonad) return makeMonadType(type.kind() == UMonad ? "U" : "IO");
  if (type.kind() != Tuple && type.kind() != List) {
    const DType dtype = convertDtype(type.kind());
    return dtype.isNumeric() ? makeScalarType(dtype) : std::make_shared<const Type>();
  }
  std::vector<TypePtr> elements;
  for (const wire::Type& elementType : type.sequence().elements()) {
    Type element = *convertType(elementType);
    if (element.shape == Shape()) element.shape.reset();
    elements.push_back(std::make_shared<const Type>(std::move(element)));
  }
  return makeTupleType(std::move(elements));
}

StoredTensor convertTensor(const wire::Tensor& tensor) {
  if (!tensor.has_debugger_dtype())
    return {convertDtype(tensor.dtype()), {tensor.dims().begin(), tensor.dims().end()}, {}};
  return {convertDtype(tensor.debugger_dtype()),
          {tensor.debugger_dims().begin(), tensor.debugger_dims().end()},
          tensor.debugger_content()};
}

Value convertValue(const wire::Value& value) {
  if (value.has_truth()) return {value.truth()};
  if (value.has_integer()) return {value.integer()};
  if (value.has_natural()) return {static_cast<int64_t>(value.natural())};
  if (value.has_narrow_real()) return passlens::makeValue(value.narrow_real());
  if (value.has_real()) return {value.real()};
  if (value.has_text()) return {value.text()};
  if (value.has_tensor()) return {makeTensorLiteral(convertTensor(value.tensor()))};
  if (value.has_type()) {
    const DType dtype = convertDtype(value.type().has_tensor() ? value.type().tensor().dtype() : value.type().kind());
    return {std::string(dtype.getName())};
  }
  if (value.kind() != Tuple && value.kind() != List) return {};
  Value::Sequence items;
  for (const wire::Value& item : value.items()) items.push_back(convertValue(item));
  return {std::move(items)};
}

/// Infers the kernel signature of a TransData from its format attributes, the only device formats in the file. Returns
/// null for any other `node`, or if a device shape cannot be computed.
std::shared_ptr<const KernelSignature> inferKernelSignature(const Node& node) {
  if (node.op != "TransData" || !node.type->shape) return nullptr;
  KernelSignature kernel;
  for (const auto& [key, ports] : {std::pair("src_format", &kernel.inputs), {"dst_format", &kernel.outputs}}) {
    const Value* formatName = node.findAttribute(key);
    if (formatName == nullptr) return nullptr;
    const Format format = Format::fromName(formatValue(*formatName));
    const auto shape = computeDeviceShape(format, *node.type->shape);
    if (!shape) return nullptr;
    ports->push_back({node.type->dtype, format, *shape});
  }
  return std::make_shared<const KernelSignature>(std::move(kernel));
}

Node convertCall(const wire::Node& node) {
  // MindSpore serializes a subgraph call as an empty node.
  if (node.op_type().empty()) {
    Node graphCall{.op = "call"};
    graphCall.operands.push_back({.kind = Operand::Kind::Callee});
    return graphCall;
  }
  Node call{.op = std::string(getCanonicalOperator(node.op_type())),
            .name = node.full_name(),
            .printedScope = !node.full_name().contains('/') ? node.scope() : "",
            .type = node.op_type() == "UpdateState" ? makeMonadType("U") : convertType(node.type())};
  std::vector<Attribute> attributes;
  for (const wire::NamedValue& attribute : node.attributes()) {
    if (!attribute.name().empty()) attributes.push_back({attribute.name(), convertValue(attribute.value())});
  }
  setAttributes(call, AttributeBlock::Primitive, std::move(attributes));
  call.kernel = inferKernelSignature(call);
  return call;
}

Graph buildGraph(const wire::Graph& source) {
  if (source.nodes().empty() && source.outputs().empty()) throw Error(makeMessage("the file contains no graph"));
  ModelGraphBuilder builder;
  const SubgraphId top = builder.addSubgraph(source.name());
  absl::flat_hash_map<std::string, NodeId> values;
  for (const wire::Port& parameter : source.parameters()) {
    const bool isWeight = parameter.type().kind() == Ref || parameter.name().contains('.');
    values[parameter.name()] = builder.addParameter(
        top, {.isWeight = isWeight, .name = parameter.name(), .type = convertType(parameter.type())});
  }
  for (const wire::NamedValue& constant : source.constants()) {
    const wire::Value& value = constant.value();
    const bool isMonad = (value.text() == "U" || value.text() == "IO") && value.kind() != String;
    values[constant.name()] =
        value.has_tensor() ? builder.addStoredTensor(convertTensor(value.tensor()))
                           : builder.addConstant(convertValue(value), isMonad ? makeMonadType(value.text()) : nullptr);
  }
  const auto findValueByName = [&](const std::string& name) {
    if (!values[name]) builder.getData().addWarning(0, makeMessage("the operand %1 is not defined", name));
    return values[name];
  };
  for (int nodeNumber = 0; const wire::Node& node : source.nodes()) {
    std::vector<NodeId> inputs;
    for (const auto& input : node.inputs()) inputs.push_back(findValueByName(input.name()));
    if (node.op_type() == "Load" && !inputs.empty() && inputs[0])
      builder[inputs[0]].isWeight = builder[inputs[0]].isParameter();
    if (node.op_type().empty()) inputs.clear();
    values[std::to_string(++nodeNumber)] = builder.addCall(top, convertCall(node), inputs);
  }
  std::vector<NodeId> results;
  for (const wire::Port& output : source.outputs()) results.push_back(findValueByName(output.name()));
  builder.setResults(top, results);
  return std::move(builder).buildGraph();
}

}  // namespace

bool matchesHeader(string_view header) {
  // A graph without a model wrapper starts with a node, whose first field is an input or a name.
  const auto* const length =
      std::find_if(header.begin() + (header.empty() ? 0 : 1), header.end(), [](char c) { return (c & 0x80) == 0; });
  const bool isBare = header.starts_with('\x0A') && header.end() - length > 2 &&
                      (length[1] == '\x0A' || length[1] == '\x12') && header.substr(0, 256).contains('\x1A');
  return header.starts_with(kModelPrefix) || isBare;
}

Graph readGraph(string_view bytes) {
  if (!bytes.starts_with(kModelPrefix)) return buildGraph(parseProtobuf<wire::Graph>(bytes, "protobuf"));
  if (wire::Model model; tryParseProtobuf(bytes, model)) return buildGraph(model.graph());
  // On Windows, MindSpore writes the file in text mode, which turns each LF byte into CRLF.
  return buildGraph(
      parseProtobuf<wire::Model>(absl::StrReplaceAll(std::string(bytes), {{"\r\n", "\n"}}), "protobuf").graph());
}

}  // namespace passlens::anf
