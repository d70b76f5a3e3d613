#include "core/io/graph/model_graph_builder.h"

#include <algorithm>

#include "core/io/literals.h"
#include "core/ir/post_order.h"

namespace passlens {
namespace {

TypePtr inferConstantType(const Value& value) {
  if (const auto* tensor = value.getIf<TensorLiteral>()) return makeTensorType(tensor->dtype, tensor->shape);
  if (value.getIf<bool>() != nullptr) return makeScalarType(DType::Bool);
  if (value.getIf<int64_t>() != nullptr) return makeScalarType(DType::Int64);
  return value.getIf<double>() != nullptr ? makeScalarType(DType::Float32) : nullptr;
}

/// Returns the node ids in output order: non-call nodes first, then the calls of each subgraph in post-order.
std::vector<NodeId> computeNodeOrder(const Graph::GraphData& data) {
  std::vector<NodeId> order;
  order.reserve(data.nodes.size());
  std::ranges::copy_if(data.nodes.getIds(), std::back_inserter(order),
                       [&](NodeId id) { return !data.nodes[id].isCall(); });
  const ptrdiff_t leafCount = std::ssize(order);
  PostOrderTraversal traversal(data.nodes);
  for (const NodeId id : data.nodes.getIds()) {
    traversal.traverseFrom(id, [&](NodeId visited) {
      if (data.nodes[visited].isCall()) order.push_back(visited);
    });
  }
  std::ranges::stable_sort(order.begin() + leafCount, order.end(), {}, [&](NodeId id) {
    const SubgraphId owner = data.nodes[id].owner;
    return std::pair(owner, id == data.subgraphs[owner].result);
  });
  return order;
}

void assignNodeIds(Graph::GraphData& data) {
  IndexedVector<SubgraphId, size_t> callCounts(data.subgraphs.size());
  size_t parameterCount = 0;
  for (const NodeId id : data.nodes.getIds()) {
    Node& node = data.nodes[id];
    if (node.isConstant()) node.id = "const" + std::to_string(id.value);
    if (node.isParameter()) node.id = "%para" + std::to_string(++parameterCount);
    if (!node.isCall()) continue;
    if (node.id.empty())
      node.id = id == data.subgraphs[node.owner].result ? "return" : "%" + std::to_string(callCounts[node.owner]++);
    if (node.owner != data.entry) node.id.insert(0, "g" + std::to_string(node.owner.value) + ":");
  }
}

}  // namespace

SubgraphId ModelGraphBuilder::addSubgraph(std::string name) {
  const SubgraphId id = data_.subgraphs.add({.name = std::move(name)});
  data_.subgraphs[id].value =
      data_.nodes.add({.kind = Node::Kind::GraphValue, .owner = id, .id = "g" + std::to_string(id.value)});
  data_.subgraphs[id].hasBody = true;
  if (!data_.entry) data_.entry = id;
  return id;
}

NodeId ModelGraphBuilder::addParameter(SubgraphId owner, Node parameter) {
  parameter.kind = Node::Kind::Parameter;
  parameter.owner = owner;
  return data_.subgraphs[owner].parameters.emplace_back(data_.nodes.add(std::move(parameter)));
}

NodeId ModelGraphBuilder::addConstant(Value value, TypePtr type) {
  if (!type) type = inferConstantType(value);
  return data_.nodes.add({.kind = Node::Kind::Constant,
                          .type = std::move(type),
                          .value = std::make_shared<const Value>(std::move(value))});
}

NodeId ModelGraphBuilder::addStoredTensor(StoredTensor tensor) {
  if (TensorLiteral literal = makeTensorLiteral(tensor); !literal.isElided() || !hasExpectedByteCount(tensor))
    return addConstant({std::move(literal)});
  Node weight{.isWeight = true,
              .name = "constant" + std::to_string(data_.nodes.size()),
              .type = makeTensorType(tensor.dtype, tensor.shape)};
  weight.data = std::make_shared<const StoredTensor>(std::move(tensor));
  return addParameter(data_.entry, std::move(weight));
}

NodeId ModelGraphBuilder::addCall(SubgraphId owner, Node call, std::span<const NodeId> inputs) {
  call.owner = owner;
  for (const NodeId input : inputs) call.operands.push_back({.node = input});
  return data_.nodes.add(std::move(call));
}

NodeId ModelGraphBuilder::getOrAddOutput(NodeId call, size_t index) {
  const TypePtr type = data_.nodes[call].type;
  if (!data_.nodes[call].isCall() || (index == 0 && (!type || !type->isSequence()))) return call;
  NodeId& item = tupleGetItems_[{call, index}];
  if (item) return item;
  const NodeId indexConstant = addConstant({static_cast<int64_t>(index)});
  return item = addCall(
             data_.nodes[call].owner,
             {.op = "TupleGetItem", .type = type && index < type->elements.size() ? type->elements[index] : nullptr},
             std::array{call, indexConstant});
}

void ModelGraphBuilder::setResults(SubgraphId owner, std::span<const NodeId> results) {
  NodeId result = results.empty() ? NodeId() : results.front();
  if (results.size() != 1) {
    std::vector<TypePtr> types;
    for (const NodeId id : results)
      types.push_back(id && data_.nodes[id].type ? data_.nodes[id].type : std::make_shared<const Type>());
    result = addCall(owner, {.op = "MakeTuple", .type = makeTupleType(std::move(types))}, results);
  }
  data_.subgraphs[owner].result = addCall(owner, {.op = "Return"}, std::array{result});
}

Graph ModelGraphBuilder::buildGraph() && {
  if (!data_.entry) throw Error(makeMessage("the file contains no graph"));
  IndexedVector<NodeId, NodeId> newIds(data_.nodes.size());
  IndexedVector<NodeId, Node> orderedNodes;
  orderedNodes.reserve(data_.nodes.size());
  for (const NodeId id : computeNodeOrder(data_)) newIds[id] = orderedNodes.add(std::move(data_.nodes[id]));
  data_.nodes = std::move(orderedNodes);

  const auto remapId = [&](NodeId& id) { id = id ? newIds[id] : id; };
  for (Node& node : data_.nodes) {
    for (Operand& operand : node.operands) remapId(operand.node);
  }
  for (Subgraph& subgraph : data_.subgraphs) {
    remapId(subgraph.value);
    remapId(subgraph.result);
    std::ranges::for_each(subgraph.parameters, remapId);
  }
  std::ranges::for_each(data_.inferenceStack, remapId);
  assignNodeIds(data_);
  return Graph(std::move(data_));
}

void setAttributes(Node& node, AttributeBlock block, std::vector<Attribute> attributes) {
  if (!attributes.empty())
    node.attributeBlocks[static_cast<size_t>(block)] = std::make_shared<const AttributeSet>(std::move(attributes));
}

}  // namespace passlens
