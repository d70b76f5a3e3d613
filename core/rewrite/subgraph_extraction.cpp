#include "core/rewrite/subgraph_extraction.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/ops/ports.h"

namespace passlens {
namespace {

class SubgraphExtractor {
 public:
  SubgraphExtractor(const Graph& graph, const FusedBodies& bodies) : graph_(&graph), bodies_(&bodies) {
    data_.entry = data_.subgraphs.add({.name = "cutout", .hasBody = true});
    data_.subgraphs[data_.entry].value =
        data_.nodes.add({.kind = Node::Kind::GraphValue, .owner = data_.entry, .id = "g0"});
  }

  Graph extract(std::vector<NodeId> kernels) && {
    std::ranges::sort(kernels);
    for (const NodeId id : kernels) {
      std::vector<NodeId> inputs;
      for (const Operand& input : (*graph_)[id].getInputs()) inputs.push_back(mapOperand(input.node));
      const auto body = bodies_->find(id);
      copies_[id] = body == bodies_->end() ? addCall((*graph_)[id], inputs) : inlineFusedBody(body->second, inputs);
    }
    std::vector<NodeId> results;
    for (const NodeId id : kernels) {
      if (!usedKernels_.contains(id)) results.push_back(copies_[id]);
    }
    data_.subgraphs[data_.entry].result = addCall({.op = "Return"}, {addTuple(results)});
    return Graph(std::move(data_));
  }

 private:
  NodeId addNode(Node node) {
    node.owner = node.isConstant() ? SubgraphId() : data_.entry;
    node.id = "%" + std::to_string(data_.nodes.size());
    return data_.nodes.add(std::move(node));
  }

  NodeId addCall(Node call, const std::vector<NodeId>& inputs) {
    call.operands.clear();
    for (const NodeId input : inputs) call.operands.push_back({.node = input});
    return addNode(std::move(call));
  }

  NodeId addTuple(const std::vector<NodeId>& elements) {
    std::vector<TypePtr> types;
    for (const NodeId id : elements)
      types.push_back(id && data_.nodes[id].type ? data_.nodes[id].type : std::make_shared<const Type>());
    return addCall({.op = "MakeTuple", .type = makeTupleType(std::move(types))}, elements);
  }

  NodeId addTupleGetItem(NodeId tuple, size_t index, const PortTypes& port) {
    const NodeId indexConstant = addNode({.kind = Node::Kind::Constant,
                                          .type = makeScalarType(DType::Int64),
                                          .value = std::make_shared<const Value>(Value{static_cast<int64_t>(index)})});
    return addCall({.op = "TupleGetItem", .type = copyHostType(port)}, {tuple, indexConstant});
  }

  static TypePtr copyHostType(const PortTypes& port) {
    return port.host != nullptr ? std::make_shared<const Type>(*port.host) : nullptr;
  }

  static PortTypes getPortTypesOrDefault(const Graph& graph, OutputRef source) {
    const std::vector<PortTypes> ports = getOutputPortTypes(graph, source.node);
    return source.getOutputIndex() < ports.size() ? ports[source.getOutputIndex()] : PortTypes();
  }

  /// Returns the node of the new graph that provides `operand`. Structural operators are dropped, together with the
  /// execution order that they imposed.
  NodeId mapOperand(NodeId operand) {
    if (!operand) return {};
    const OutputRef source = findProducer(*graph_, operand);
    const Node& node = (*graph_)[source.node];
    if (node.isMonad())
      return addNode(
          {.kind = Node::Kind::Constant, .type = node.type, .value = std::make_shared<const Value>(Value{"U"})});
    if (node.isConstant()) return addNode(node);
    const auto [iterator, isNew] = values_.try_emplace({source.node, source.tupleIndex});
    if (!isNew) return iterator->second;
    if (node.op == "MakeTuple") {
      std::vector<NodeId> elements;
      for (const Operand& element : node.getInputs()) elements.push_back(mapOperand(element.node));
      return iterator->second = addTuple(elements);
    }
    if (!copies_.contains(source.node)) return iterator->second = addParameter(source);
    usedKernels_.insert(source.node);
    return iterator->second = source.tupleIndex ? addTupleGetItem(copies_[source.node], *source.tupleIndex,
                                                                  getPortTypesOrDefault(*graph_, source))
                                                : copies_[source.node];
  }

  NodeId addParameter(OutputRef source) {
    Node parameter = (*graph_)[source.node];
    if (!parameter.isParameter()) {
      const PortTypes port = getPortTypesOrDefault(*graph_, source);
      const std::string name = parameter.name.empty() ? parameter.op + "_" + std::to_string(source.node.value)
                                                      : std::string(parameter.getShortName());
      parameter = {.kind = Node::Kind::Parameter,
                   .name = name + (source.tupleIndex ? "." + std::to_string(*source.tupleIndex) : ""),
                   .type = copyHostType(port)};
      if (port.device != nullptr)
        parameter.kernel = std::make_shared<const KernelSignature>(KernelSignature{.outputs = {*port.device}});
    }
    return data_.subgraphs[data_.entry].parameters.emplace_back(addNode(std::move(parameter)));
  }

  NodeId inlineFusedBody(const FusedBody& body, const std::vector<NodeId>& operands) {
    const Graph& graph = *body.graph;
    std::map<NodeId, NodeId> copies;
    for (size_t i = 0; i < std::min(body.inputs.size(), operands.size()); ++i) copies[body.inputs[i]] = operands[i];
    const auto mapMemberOutput = [&](NodeId member, size_t index) {
      return graph[member].type && graph[member].type->isSequence()
                 ? addTupleGetItem(copies[member], index, getPortTypesOrDefault(graph, {member, index}))
                 : copies[member];
    };
    for (const NodeId member : body.members) {
      std::vector<NodeId> inputs;
      for (const Operand& input : graph[member].getInputs()) {
        if (!input.node || graph[input.node].isMonad()) continue;
        const OutputRef source = findProducer(graph, input.node);
        inputs.push_back(copies.contains(input.node) ? copies[input.node]
                                                     : mapMemberOutput(source.node, source.getOutputIndex()));
      }
      copies[member] = addCall(graph[member], inputs);
    }
    std::vector<NodeId> results;
    for (const auto& [member, index] : body.outputs) results.push_back(mapMemberOutput(member, index));
    return results.size() == 1 ? results.front() : addTuple(results);
  }

  const Graph* graph_;
  const FusedBodies* bodies_;
  Graph::GraphData data_;
  std::map<NodeId, NodeId> copies_;
  std::map<std::pair<NodeId, std::optional<size_t>>, NodeId> values_;
  std::set<NodeId> usedKernels_;
};

}  // namespace

Graph extractSubgraph(const Graph& graph, std::span<const NodeId> kernels, const FusedBodies& bodies) {
  return SubgraphExtractor(graph, bodies).extract({kernels.begin(), kernels.end()});
}

}  // namespace passlens
