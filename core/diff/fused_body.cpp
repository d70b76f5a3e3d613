#include "core/diff/fused_body.h"

#include <algorithm>

#include "core/ops/operators.h"
#include "core/ops/ports.h"

namespace passlens {
namespace {

bool matchesFusionOp(const FusedBody& body, const Graph& graph, NodeId fused) {
  const auto isData = [&](const Operand& input) { return input.node && !graph[input.node].isMonad(); };
  const auto isCompatible = [&](const FusedBody::Output& output, const PortTypes& port) {
    const DeviceType* memberType = getOutputPortTypes(*body.graph, output.member)[output.index].device;
    // Graph Engine may dump no step between format selection and fusion.
    return memberType == nullptr || port.device == nullptr || *memberType == *port.device ||
           getFusedOperators(graph[fused].op).empty();
  };
  return std::ranges::count_if(graph[fused].getInputs(), isData) == std::ssize(body.inputs) &&
         std::ranges::equal(body.outputs, getOutputPortTypes(graph, fused), isCompatible);
}

/// Copies one `FusedBody` into a new subgraph of a graph under construction.
class BodySubgraphBuilder {
 public:
  BodySubgraphBuilder(const FusedBody& body, Graph::GraphData& data)
      : body_(&body), data_(&data), subgraph_(data.subgraphs.size()) {}

  /// Adds the subgraph with the name `name`, and returns its `GraphValue` node.
  NodeId build(const std::string& name) && {
    Subgraph subgraph{.name = name,
                      .value = addNode({.kind = Node::Kind::GraphValue}),
                      .attributes = AttributeSet({{"graph_kernel", {name}}}),
                      .hasBody = true};
    for (const NodeId input : body_->inputs) {
      const Node& producer = (*body_->graph)[input];
      subgraph.parameters.push_back(
          copiedIds_[input] =
              addNode({.kind = Node::Kind::Parameter, .type = producer.type, .kernel = producer.kernel}));
    }
    for (const NodeId member : body_->members) copyMember(member);
    Node tuple{.op = "MakeTuple"};
    for (const FusedBody::Output& output : body_->outputs) tuple.operands.push_back({addOutput(output)});
    const NodeId returned = tuple.operands.size() == 1 ? tuple.operands.front().node : addNode(std::move(tuple));
    subgraph.result = addNode({.op = "Return", .operands = {{returned}}});
    return data_->subgraphs[data_->subgraphs.add(std::move(subgraph))].value;
  }

 private:
  NodeId addNode(Node node) {
    node.owner = node.isConstant() ? SubgraphId() : subgraph_;
    return data_->nodes.add(std::move(node));
  }

  /// Also copies the TupleGetItems of `member`, since they have the shapes that a tuple type may lack.
  void copyMember(NodeId member) {
    const Graph& graph = *body_->graph;
    Node copy = graph[member];
    copy.operands.clear();
    for (const Operand& input : graph[member].getInputs()) {
      if (input.node && !graph[input.node].isMonad()) copy.operands.push_back({copiedIds_[input.node]});
    }
    const NodeId tuple = copiedIds_[member] = addNode(std::move(copy));
    for (const Use use : graph.getUsers(member)) {
      if (const auto index = findTupleItemIndex(graph, graph[use.user]))
        copiedIds_[use.user] = addTupleItem(tuple, *index, graph[use.user].type);
    }
  }

  NodeId addTupleItem(NodeId tuple, size_t index, TypePtr type) {
    const NodeId constant =
        addNode({.kind = Node::Kind::Constant, .value = std::make_shared<const Value>(static_cast<int64_t>(index))});
    return addNode({.op = "TupleGetItem", .operands = {{tuple}, {constant}}, .type = std::move(type)});
  }

  NodeId addOutput(const FusedBody::Output& output) {
    const TypePtr& type = (*body_->graph)[output.member].type;
    const bool isTuple = type ? type->isAnySequence() : output.index > 0;
    return isTuple ? addTupleItem(copiedIds_[output.member], output.index, nullptr) : copiedIds_[output.member];
  }

  const FusedBody* body_;
  Graph::GraphData* data_;
  SubgraphId subgraph_;
  std::map<NodeId, NodeId> copiedIds_;  ///< By the id in the graph of the body.
};

}  // namespace

FusedBodies computeFusedBodies(const Diff& diff, std::span<const Fusion> fusions) {
  FusedBodies bodies;
  for (const Fusion& fusion : fusions) {
    std::vector<NodeId> members;
    members.reserve(fusion.members.size());
    for (const EntryId member : fusion.members) members.push_back(diff[member].node.before);
    const NodeId fused = diff[fusion.fused].node.after;
    for (const UpdateStatePolicy stateUsers : {UpdateStatePolicy::Detach, UpdateStatePolicy::KeepAsOutput}) {
      FusedBody body{computeFusionBoundary(diff.getGraph(Side::Before), members, stateUsers),
                     diff.getGraphPtr(Side::Before), members};
      if (matchesFusionOp(body, diff.getGraph(Side::After), fused)) bodies.emplace(fused, std::move(body));
    }
  }
  return bodies;
}

Graph attachFusedBodies(const Graph& graph, const FusedBodies& bodies) {
  Graph::GraphData data = graph.getData();
  for (const auto& [fusionOp, body] : bodies) {
    const NodeId callee = BodySubgraphBuilder(body, data).build(graph[fusionOp].op);
    data.nodes[fusionOp].operands.push_back({.node = callee, .kind = Operand::Kind::Callee});
  }
  return Graph(std::move(data));
}

}  // namespace passlens
