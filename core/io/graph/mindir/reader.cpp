#include "core/io/graph/mindir/reader.h"

#include "core/io/graph/external_data.h"
#include "core/io/graph/mindir/values.h"
#include "core/io/graph/model_graph_builder.h"
#include "core/io/literals.h"
#include "core/io/protobuf.h"
#include "core/io/text_scanning.h"
#include "core/ops/operators.h"

namespace passlens::mindir {
namespace {

using std::string_view;
using Attributes = google::protobuf::RepeatedPtrField<wire::Attribute>;

bool isEncrypted(string_view header) {
  return header.size() >= 4 && header.substr(1, 3) == "\x5E\x3A\x7F" && header[0] >= '\xD8' && header[0] <= '\xDA';
}

/// Returns `x` for `graph:x`.
std::string stripGraphPrefix(const std::string& name) { return name.substr(name.find(':') + 1); }

/// Converts `attributes`. If `outputType` is not null, stores the output type there; only a node's own attribute list
/// contains one.
std::vector<Attribute> convertAttributes(const Attributes& attributes, TypePtr* outputType = nullptr) {
  std::vector<Attribute> converted;
  for (const wire::Attribute& attribute : attributes) {
    if (outputType != nullptr && isOutputType(attribute)) {
      *outputType = convertType(attribute);
    } else if (!attribute.name().empty()) {
      converted.push_back({attribute.name(), convertValue(attribute)});
    }
  }
  return converted;
}

class Reader {
 public:
  explicit Reader(wire::Model model) : model_(std::move(model)) {}

  Graph readGraph() && {
    for (const wire::Primitive& primitive : model_.primitives()) {
      Node& prototype = primitives_[primitive.name()] = {.op = std::string(getCanonicalOperator(primitive.op_type()))};
      setAttributes(prototype, AttributeBlock::Primitive, convertAttributes(primitive.attributes()));
    }
    std::vector graphs{model_.mutable_graph()};
    for (wire::Graph& function : *model_.mutable_functions()) graphs.push_back(&function);
    // Declare all functions first, because a function can use the values of a later one.
    for (wire::Graph* graph : graphs) declareSubgraph(*graph);
    for (const auto& [id, node] : calls_) connectCall(id, *node);
    for (size_t i = 0; i < graphs.size(); ++i) {
      std::vector<NodeId> results;
      for (const wire::Input& output : graphs[i]->outputs()) results.push_back(findValueByName(output.name()));
      builder_.setResults(SubgraphId(i), results);
    }
    return std::move(builder_).buildGraph();
  }

 private:
  void declareSubgraph(wire::Graph& graph) {
    const SubgraphId owner = builder_.addSubgraph(graph.name());
    builder_[owner].attributes = AttributeSet(convertAttributes(graph.attributes()));
    values_[graph.name()] = builder_[owner].value;
    for (const wire::Input& input : graph.inputs())
      values_[input.name()] =
          builder_.addParameter(owner, {.name = stripGraphPrefix(input.name()), .type = convertType(input)});
    for (wire::Tensor& weight : *graph.mutable_weights()) values_[weight.name()] = addWeight(owner, weight);
    for (wire::Node& node : *graph.mutable_nodes()) {
      const NodeId id =
          node.op_type() == "Constant" ? addConstant(node) : builder_.addCall(owner, {.name = node.full_name()});
      if (builder_[id].isCall()) calls_.emplace_back(id, &node);
      if (node.outputs_size() > 0) values_[node.outputs(0)] = id;
    }
  }

  NodeId addWeight(SubgraphId owner, wire::Tensor& stored) {
    Type type = *convertType(stored);
    type.isRef = true;
    Node weight{.isWeight = true,
                .name = stripGraphPrefix(stored.name()),
                .type = std::make_shared<const Type>(std::move(type))};
    if (stored.has_external_data()) {
      setExternalDataLocation(weight, stored.external_data().location(), stored.external_data().offset());
    } else if (StoredTensor tensor = extractTensor(stored); hasExpectedByteCount(tensor) && stored.compression() == 0) {
      weight.data = std::make_shared<const StoredTensor>(std::move(tensor));
    }
    return builder_.addParameter(owner, std::move(weight));
  }

  NodeId addConstant(wire::Node& node) {
    const auto value = std::ranges::find_if_not(*node.mutable_attributes(), isOutputType);
    if (value == node.mutable_attributes()->end()) return builder_.addConstant({});
    if (value->tensors_size() == 1 && value->tensors(0).has_raw_data() && !value->layout().contains('['))
      return builder_.addStoredTensor(extractTensor(*value->mutable_tensors(0)));
    return builder_.addConstant(convertValue(*value), findMonadType(*value));
  }

  NodeId findValueByName(const std::string& name) {
    const auto found = values_.find(name);
    if (found != values_.end()) return found->second;
    builder_.getData().addWarning(0, makeMessage("the operand %1 is not defined", name));
    return {};
  }

  void connectCall(NodeId id, const wire::Node& node) {
    Node& call = builder_[id];
    for (const std::string& input : node.inputs()) call.operands.push_back({.node = findValueByName(input)});
    setAttributes(call, AttributeBlock::Primitive, convertAttributes(node.attributes(), &call.type));
    setAttributes(call, AttributeBlock::Node, convertAttributes(node.node_attributes()));
    setAttributes(call, AttributeBlock::Primal, convertAttributes(node.primal_attributes()));

    string_view op = node.op_type();
    const bool isReference = text_ir::consumePrefix(op, "REF::");
    if (const auto primitive = primitives_.find(op); isReference && primitive != primitives_.end()) {
      call.op = primitive->second.op;
      call.attributeBlocks.front() = primitive->second.attributeBlocks.front();
    } else if (const auto callee = values_.find(op); isReference && callee != values_.end()) {
      call.op = "call";
      call.operands.push_back({.node = callee->second, .kind = Operand::Kind::Callee});
    } else {
      call.op = getCanonicalOperator(op);
    }
  }

  wire::Model model_;
  ModelGraphBuilder builder_;
  absl::flat_hash_map<string_view, NodeId> values_;
  absl::flat_hash_map<string_view, Node> primitives_;
  std::vector<std::pair<NodeId, const wire::Node*>> calls_;
};

}  // namespace

bool matchesHeader(string_view header) {
  // A model starts with the format version, such as `0.1.0`.
  const size_t length = header.size() > 2 && header[0] == '\x0A' ? static_cast<unsigned char>(header[1]) : 0;
  return isEncrypted(header) ||
         (length >= 3 && length <= 8 && header.substr(2, length).find_first_not_of("0123456789.") == string_view::npos);
}

Graph readGraph(string_view bytes) {
  if (isEncrypted(bytes)) throw Error(makeMessage("the model is encrypted; export it without a key"));
  auto model = parseProtobuf<wire::Model>(bytes, "MindIR");
  if (!model.has_graph()) throw Error(makeMessage("the file contains no graph"));
  if (!model.little_endian())
    throw Error(makeMessage("unsupported byte order: expected a little-endian model, got a big-endian one"));
  return Reader(std::move(model)).readGraph();
}

}  // namespace passlens::mindir
