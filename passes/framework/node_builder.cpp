#include "passes/framework/node_builder.h"

#include <absl/strings/str_join.h>

#include "core/ir/post_order.h"
#include "core/ops/attributes.h"
#include "core/support/strings.h"
#include "passes/framework/host_types.h"

namespace passlens {

NodeId NodeBuilder::createCall(std::string op, std::vector<NodeId> inputs, TypePtr type,
                               std::vector<Attribute> attributes) {
  return rewriter_->createCall(
      {.op = std::move(op), .inputs = std::move(inputs), .type = std::move(type), .attributes = std::move(attributes)},
      prototype_);
}

NodeId NodeBuilder::replaceWithCall(std::string op, std::vector<NodeId> inputs, TypePtr type,
                                    std::vector<Attribute> attributes) {
  const NodeId replacement = createCall(std::move(op), std::move(inputs), std::move(type), std::move(attributes));
  rewriter_->replaceAllUsesWith(prototype_, replacement);
  return replacement;
}

NodeId NodeBuilder::clonePrototype() {
  const Node& prototypeNode = (*rewriter_)[prototype_];
  std::vector<NodeId> inputs;
  std::ranges::transform(prototypeNode.getInputs(), std::back_inserter(inputs), &Operand::node);
  return createCall(prototypeNode.op, std::move(inputs), prototypeNode.type, copyAttributes(prototypeNode));
}

NodeId NodeBuilder::createTupleGetItem(NodeId tuple, size_t index) {
  return createCall("TupleGetItem", {tuple, createIntConstant(static_cast<int64_t>(index))},
                    inferHostType(*rewriter_, OutputRef{tuple, index}));
}

std::vector<NodeId> NodeBuilder::unpackTuple(NodeId tuple) {
  std::vector<NodeId> tupleItems;
  for (const TypePtr& type : inferResultTypes(*rewriter_, tuple))
    tupleItems.push_back(createCall("TupleGetItem", {tuple, createIntConstant(std::ssize(tupleItems))}, type));
  return tupleItems;
}

NodeId NodeBuilder::createTuple(std::vector<NodeId> elements) {
  std::vector<TypePtr> types;
  types.reserve(elements.size());
  for (const NodeId element : elements) types.push_back(inferHostType(*rewriter_, element));
  return createCall("MakeTuple", std::move(elements), makeTupleType(std::move(types)));
}

std::vector<NodeId> NodeBuilder::createSplit(NodeId input, int64_t axis, const std::vector<int64_t>& sizes,
                                             const DType& dtype) {
  Shape shape = inferHostShape(*rewriter_, input);
  shape.resize(std::max(shape.size(), static_cast<size_t>(axis) + 1));
  std::vector<TypePtr> types;
  for (const int64_t size : sizes) {
    shape[static_cast<size_t>(axis)] = size;
    types.push_back(makeTensorType(dtype, shape));
  }
  return unpackTuple(createCall(
      "SplitV", {input}, makeTupleType(std::move(types)),
      {{"size_splits", makeIntegerSequence(sizes)}, {"split_dim", {axis}}, {"num_split", {std::ssize(sizes)}}}));
}

NodeId NodeBuilder::createDepend(NodeId value, NodeId dependency) {
  return createCall("Depend", {value, dependency}, inferHostType(*rewriter_, value),
                    {{"side_effect_propagate", {int64_t{1}}}});
}

NodeId NodeBuilder::createIntConstant(int64_t number) {
  static const TypePtr kInt64 = makeScalarType(DType::Int64);
  return rewriter_->createConstant({number}, kInt64);
}

NodeId NodeBuilder::createIntTuple(const std::vector<int64_t>& numbers) {
  return rewriter_->createConstant(makeIntegerSequence(numbers),
                                   makeTupleType(std::vector(numbers.size(), makeScalarType(DType::Int64))));
}

NodeId NodeBuilder::createTensorConstant(const DType& dtype, Shape shape, const Value::Sequence& elements) {
  std::vector<std::string> elementTexts;
  for (const Value& element : elements) {
    const bool* boolValue = element.getIf<bool>();
    elementTexts.push_back(boolValue == nullptr ? formatValue(element)
                                                : std::array{"False", "True"}[*boolValue ? 1 : 0]);
  }
  if (elementTexts.size() == 1)
    elementTexts.resize(static_cast<size_t>(computeElementCount(shape).value_or(1)), std::string(elementTexts.front()));
  const std::string text =
      std::string(shape.size(), '[') + absl::StrJoin(elementTexts, " ") + std::string(shape.size(), ']');
  TypePtr type = makeTensorType(dtype, shape);
  return rewriter_->createConstant({TensorLiteral{dtype, std::move(shape), text}}, std::move(type));
}

std::vector<Attribute> copyAttributesByName(const Node& node, std::string_view keys) {
  std::vector<Attribute> attributes;
  for (const std::string_view key : splitString(keys, ' ')) {
    if (const Value* value = node.findAttribute(key)) attributes.push_back({std::string(key), *value});
  }
  return attributes;
}

std::vector<Use> copyUses(const Rewriter& graph, NodeId node) {
  return {graph.getUsers(node).begin(), graph.getUsers(node).end()};
}

std::vector<Use> collectDataUses(const Rewriter& graph, NodeId node) {
  std::vector<Use> uses = copyUses(graph, node);
  std::erase_if(uses, [&](Use use) { return isControlUse(graph[use.user], use.operandIndex); });
  return uses;
}

bool dependsOnAny(const Rewriter& graph, std::span<const NodeId> values, std::span<const NodeId> nodes) {
  bool isFound = false;
  PostOrderTraversal traversal(graph);
  for (const NodeId value : values)
    traversal.traverseFrom(value, [&](NodeId id) { isFound |= std::ranges::contains(nodes, id); });
  return isFound;
}

}  // namespace passlens
