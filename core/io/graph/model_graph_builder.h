// Builds a graph from nodes that arrive in any order and without ids, as in model files.
#pragma once

#include <absl/container/flat_hash_map.h>

#include "core/ir/graph.h"

namespace passlens {

class ModelGraphBuilder {
 public:
  /// Adds a subgraph named `name`. The first subgraph added becomes the entry graph.
  SubgraphId addSubgraph(std::string name);
  NodeId addParameter(SubgraphId owner, Node parameter);
  /// Adds a constant. If `type` is null, infers the type from `value`.
  NodeId addConstant(Value value, TypePtr type = nullptr);
  /// Adds `tensor` as a constant if it is small or its data is incomplete. Otherwise adds it as a weight of the entry
  /// graph, because a literal would elide its elements.
  NodeId addStoredTensor(StoredTensor tensor);
  NodeId addCall(SubgraphId owner, Node call, std::span<const NodeId> inputs = {});
  /// Returns the node for output `index` of `call`: `call` itself unless it produces a tuple, and otherwise a
  /// TupleGetItem, as in text IR.
  NodeId getOrAddOutput(NodeId call, size_t index);
  /// Adds the Return of `owner`. Wraps `results` in a MakeTuple unless there is exactly one.
  void setResults(SubgraphId owner, std::span<const NodeId> results);

  Node& operator[](NodeId id) { return data_.nodes[id]; }
  Subgraph& operator[](SubgraphId id) { return data_.subgraphs[id]; }
  /// Returns the graph data, for adding diagnostics and the inference stack.
  Graph::GraphData& getData() { return data_; }

  /// Orders calls after their operands, except within cycles, and assigns ids in that order. Throws an `Error` if no
  /// subgraph was added.
  Graph buildGraph() &&;

 private:
  Graph::GraphData data_;
  absl::flat_hash_map<std::pair<NodeId, size_t>, NodeId> tupleGetItems_;
};

/// Replaces attribute block `block` of `node` with `attributes`. Does nothing if `attributes` is empty.
void setAttributes(Node& node, AttributeBlock block, std::vector<Attribute> attributes);

}  // namespace passlens
