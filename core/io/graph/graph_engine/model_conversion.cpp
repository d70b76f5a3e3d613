#include "core/io/graph/graph_engine/model_conversion.h"

#include <format>

#include "core/io/graph/external_data.h"
#include "core/io/graph/model_graph_builder.h"
#include "core/io/graph_engine_dtypes.h"
#include "core/io/literals.h"
#include "core/io/text_scanning.h"
#include "core/ops/attributes.h"
#include "core/ops/operators.h"
#include "core/support/strings.h"

namespace passlens::graph_engine {
namespace {

using std::string_view;
using Descriptors = google::protobuf::RepeatedPtrField<wire::Descriptor>;

constexpr int kControlOutputIndex = -1;

/// Returns attribute `key` of `owner`, or an empty value if it is missing.
template <class Owner>
const wire::Value& getAttribute(const Owner& owner, string_view key) {
  const auto found = std::ranges::find(owner.attr(), key, &wire::Attribute::key);
  return found == owner.attr().end() ? wire::Value::default_instance() : found->value();
}

/// Converts `id`. An unsupported dtype keeps Graph Engine's name, such as `DT_QINT8`.
DType convertDtype(wire::DataType id) {
  const bool isUnsupported = id != wire::DT_UNDEFINED && !std::ranges::contains(kDtypeIds, id, &DTypeId::id);
  return isUnsupported ? DType::fromName(wire::DataType_Name(id)) : convertDtypeId(kDtypeIds, id);
}

DeviceType convertDeviceType(const wire::Descriptor& port) {
  return {convertDtype(port.dtype()),
          port.layout().empty() ? Format::ND : Format::fromName(port.layout()),
          {port.shape().dim().begin(), port.shape().dim().end()}};
}

/// Returns the host type of `port`. The descriptor's fields give the device type, and its attributes the host type.
TypePtr convertHostType(const wire::Descriptor& port) {
  wire::DataType dtype = wire::DT_UNDEFINED;
  wire::DataType_Parse(getAttribute(port, "origin_data_type").s(), &dtype);
  Type type{.kind = Type::Kind::Tensor, .dtype = convertDtype(dtype == wire::DT_UNDEFINED ? port.dtype() : dtype)};
  if (const auto& origin = getAttribute(port, "origin_shape").list().i(); !origin.empty()) {
    type.shape.emplace(origin.begin(), origin.end());
  } else if (port.has_shape() && !Format::fromName(port.layout()).isBlocked()) {
    type.shape = convertDeviceType(port).shape;
  }
  return std::make_shared<const Type>(std::move(type));
}

TypePtr convertHostType(const Descriptors& outputs) {
  std::vector<TypePtr> types;
  for (const wire::Descriptor& port : outputs) types.push_back(convertHostType(port));
  return types.size() == 1 ? types.front() : makeTupleType(std::move(types));
}

Value convertValue(const wire::Value& value) {
  if (value.has_s()) return {value.s()};
  if (value.has_i() || value.has_dt()) return {value.has_i() ? value.i() : value.dt()};
  if (value.has_f()) return passlens::makeValue(value.f());
  if (value.has_b()) return {value.b()};
  if (value.has_bt()) return {std::format("{} bytes, {:016x}", value.bt().size(), computeFingerprint(value.bt()))};
  if (value.has_t()) {
    const DeviceType type = convertDeviceType(value.t().desc());
    return {makeTensorLiteral({type.dtype, type.shape, value.t().data()})};
  }
  if (value.has_list_list_int()) {
    Value::Sequence rows;
    for (const auto& row : value.list_list_int().list_list_i()) rows.push_back(makeSequenceValue(row.list_i()));
    return {std::move(rows)};
  }
  const wire::Value::List& list = value.list();
  if (list.s_size() > 0) return makeSequenceValue(list.s());
  if (list.f_size() > 0) return makeSequenceValue(list.f());
  if (list.b_size() > 0) return makeSequenceValue(list.b());
  return value.has_list() ? makeSequenceValue(list.i_size() > 0 ? list.i() : list.dt()) : Value();
}

std::vector<Attribute> convertAttributes(const wire::Operator& op) {
  std::vector<Attribute> attributes;
  for (const wire::Attribute& attribute : op.attr()) {
    // The key of the kernel name starts with the operator's name. Remove that prefix so that all nodes use one key.
    const bool isKernelName = attribute.key() == op.name() + "_kernelname";
    if (!attribute.key().empty())
      attributes.push_back({isKernelName ? "_kernelname" : attribute.key(), convertValue(attribute.value())});
  }
  if (op.stream_id() != 0) attributes.push_back({"stream_id", {op.stream_id()}});
  // The descriptors determine a convolution's axis order, regardless of `data_format`.
  if (op.type().contains("Conv2D") && op.input_desc_size() > 1) {
    for (const auto& [key, operandIndex] : {std::pair(kImageOrderKey, 0), {kFilterOrderKey, 1}})
      attributes.push_back({std::string(key), {getAttribute(op.input_desc(operandIndex), "origin_format").s()}});
  }
  return attributes;
}

class ModelConverter {
 public:
  explicit ModelConverter(std::span<const LineSpan> lines) : lines_(lines) {}

  Graph buildGraph(wire::Model& model, const std::optional<Diagnostic>& parseError) && {
    if (parseError) {
      if (model.graph().empty() || model.graph(0).op_size() < 2) throw Error(*parseError);
      builder_.getData().markTruncated(parseError->line, parseError->cause);
    }
    for (const wire::Graph& graph : model.graph())
      subgraphsByName_.try_emplace(graph.name(), builder_.addSubgraph(graph.name()));
    for (int i = 0; i < model.graph_size(); ++i)
      addOperators(*model.mutable_graph(i), SubgraphId(static_cast<size_t>(i)));
    return std::move(builder_).buildGraph();
  }

 private:
  void addOperators(wire::Graph& graph, SubgraphId owner) {
    nodesByName_.clear();
    std::vector<NodeId> ids;
    for (wire::Operator& op : *graph.mutable_op())
      nodesByName_[op.name()] = ids.emplace_back(declareOperator(op, owner));
    std::vector<NodeId> results;
    for (size_t i = 0; const wire::Operator& op : graph.op()) {
      if (builder_[ids[i]].isCall()) connectOperands(ids[i], op);
      if (op.type() == "NetOutput") results.push_back(ids[i]);
      ++i;
    }
    for (int i = 0; i < graph.output_size() && (i > 0 || results.empty()); ++i)
      results.push_back(resolveOperand(graph.output(i), 0).node);
    builder_.setResults(owner, results);
  }

  NodeId declareOperator(wire::Operator& op, SubgraphId owner) {
    const LineSpan lines = nextLineSpanIndex_ < lines_.size() ? lines_[nextLineSpanIndex_++] : LineSpan();
    Node node{.isWeight = containsListItem("Const Constant Variable FileConstant", ' ', op.type()),
              .line = lines.first,
              .lastLine = std::max(lines.first, lines.last),
              .name = op.name(),
              .type = convertHostType(op.output_desc())};
    const bool isLeaf = node.isWeight || containsListItem("Data RefData AippData", ' ', op.type());
    KernelSignature kernel;
    for (int i = 0; i < std::min(countDataInputs(op), op.input_desc_size()) && !isLeaf; ++i)
      kernel.inputs.push_back(convertDeviceType(op.input_desc(i)));
    for (const wire::Descriptor& port : op.output_desc()) kernel.outputs.push_back(convertDeviceType(port));
    if (!kernel.outputs.empty()) node.kernel = std::make_shared<const KernelSignature>(std::move(kernel));
    if (!isLeaf) {
      node.op = op.type();
      if (node.op == "NetOutput") node.type = convertHostType(op.input_desc());
      setAttributes(node, AttributeBlock::Primitive, convertAttributes(op));
      return builder_.addCall(owner, std::move(node));
    }
    if (node.isWeight) setWeightData(op, node);
    return builder_.addParameter(owner, std::move(node));
  }

  static void setWeightData(const wire::Operator& op, Node& weight) {
    const wire::Tensor& value = getAttribute(op, "value").t();
    const DeviceType stored = convertDeviceType(value.desc());
    if (const wire::Value& location = getAttribute(value.desc(), "location"); location.has_s())
      setExternalDataLocation(weight, location.s(), 0);
    // Skip constants that were folded into a blocked device format: the simulator expects host element order.
    if (StoredTensor tensor{stored.dtype, stored.shape, value.data()};
        hasExpectedByteCount(tensor) && !stored.format.isBlocked())
      weight.data = std::make_shared<const StoredTensor>(std::move(tensor));
  }

  /// Returns the number of data inputs of `op`, excluding trailing control edges and unconnected optional inputs.
  static int countDataInputs(const wire::Operator& op) {
    int count = op.input_size();
    while (count > 0 && (op.input(count - 1).empty() || op.input(count - 1).ends_with(":-1"))) --count;
    return count;
  }

  /// Resolves `reference`, which is `name:2` for an output or `name:-1` for a control edge. Returns an unconnected
  /// operand if it is empty or undefined.
  Operand resolveOperand(string_view reference, int line) {
    if (reference.empty()) return {};
    const int outputIndex = text_ir::parseNumber<int>(reference.substr(reference.rfind(':') + 1)).value_or(0);
    const auto producer = nodesByName_.find(reference.substr(0, reference.rfind(':')));
    if (producer == nodesByName_.end()) {
      builder_.getData().addWarning(line, makeMessage("the operand %1 is not defined", reference));
      return {};
    }
    if (outputIndex <= kControlOutputIndex) return {.node = producer->second, .kind = Operand::Kind::Control};
    return {.node = builder_.getOrAddOutput(producer->second, static_cast<size_t>(outputIndex))};
  }

  void connectOperands(NodeId id, const wire::Operator& op) {
    decltype(Node::operands) operands;
    for (int i = 0; i < op.input_size(); ++i) {
      if (const Operand operand = resolveOperand(op.input(i), builder_[id].line);
          operand.node || i < countDataInputs(op))
        operands.push_back(operand);
    }
    for (const std::string& name : op.subgraph_name()) {
      if (const auto body = subgraphsByName_.find(name); body != subgraphsByName_.end())
        operands.push_back({.node = builder_[body->second].value});
    }
    std::ranges::stable_sort(operands, {}, &Operand::kind);
    builder_[id].operands = std::move(operands);
  }

  ModelGraphBuilder builder_;
  std::span<const LineSpan> lines_;
  size_t nextLineSpanIndex_ = 0;
  absl::flat_hash_map<string_view, SubgraphId> subgraphsByName_;
  absl::flat_hash_map<string_view, NodeId> nodesByName_;
};

}  // namespace

Graph convertModel(wire::Model model, std::span<const LineSpan> lines, const std::optional<Diagnostic>& parseError) {
  return ModelConverter(lines).buildGraph(model, parseError);
}

}  // namespace passlens::graph_engine
