// Creates the nodes of one rewrite in the subgraph and scope of a prototype node, usually the node that they replace.
#pragma once

#include "core/rewrite/rewriter.h"

namespace passlens {

class NodeBuilder {
 public:
  NodeBuilder(Rewriter& rewriter, NodeId prototype) : rewriter_(&rewriter), prototype_(prototype) {}

  NodeId createCall(std::string op, std::vector<NodeId> inputs, TypePtr type, std::vector<Attribute> attributes = {});
  /// Creates a call as `createCall` does, and replaces all uses of the prototype with it.
  NodeId replaceWithCall(std::string op, std::vector<NodeId> inputs, TypePtr type,
                         std::vector<Attribute> attributes = {});
  /// Creates a call with the operator, inputs, type and attributes of the prototype.
  NodeId clonePrototype();
  NodeId createTupleGetItem(NodeId tuple, size_t index);
  /// Creates a TupleGetItem for each result of `tuple`, and returns them in order.
  std::vector<NodeId> unpackTuple(NodeId tuple);
  NodeId createTuple(std::vector<NodeId> elements);
  /// Creates a SplitV of `input` along `axis` into `sizes`, and returns a TupleGetItem for each output.
  std::vector<NodeId> createSplit(NodeId input, int64_t axis, const std::vector<int64_t>& sizes, const DType& dtype);
  /// Creates a Depend that returns `value` after `dependency` has been computed.
  NodeId createDepend(NodeId value, NodeId dependency);

  NodeId createIntConstant(int64_t number);
  NodeId createIntTuple(const std::vector<int64_t>& numbers);
  /// Creates a tensor constant from `elements`. A single element is broadcast to `shape`.
  NodeId createTensorConstant(const DType& dtype, Shape shape, const Value::Sequence& elements);

 private:
  Rewriter* rewriter_;
  NodeId prototype_;
};

/// Returns the attributes of `node` that are named in `keys`, a space-separated list. Missing attributes are skipped.
std::vector<Attribute> copyAttributesByName(const Node& node, std::string_view keys);

/// Returns a copy of the uses of `node`, which stays valid while new users are added.
std::vector<Use> copyUses(const Rewriter& graph, NodeId node);

/// Returns the uses that read the value of `node`, excluding control dependencies.
std::vector<Use> collectDataUses(const Rewriter& graph, NodeId node);

/// Returns true if any of `values` is in `nodes` or transitively depends on one of them.
bool dependsOnAny(const Rewriter& graph, std::span<const NodeId> values, std::span<const NodeId> nodes);

}  // namespace passlens
