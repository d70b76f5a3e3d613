#include "core/rewrite/rewriter.h"

#include <algorithm>
#include <charconv>
#include <format>
#include <ranges>

#include "core/ir/post_order.h"
#include "core/ops/operators.h"

namespace passlens {
namespace {

/// Returns 12 for `Default/Conv2D-op12`, and 0 if `name` has no number.
uint64_t parseOpNumber(std::string_view name) {
  uint64_t number = 0;
  if (const size_t suffixOffset = name.rfind("-op"); suffixOffset != std::string_view::npos) {
    std::from_chars(name.data() + suffixOffset + 3, name.data() + name.size(), number);
  }
  return number;
}

void setAttributeBlock(Node& node, AttributeBlock block, std::vector<Attribute> attributes) {
  node.attributeBlocks[std::to_underlying(block)] =
      attributes.empty() ? nullptr : std::make_shared<const AttributeSet>(std::move(attributes));
}

}  // namespace

Rewriter::Rewriter(GraphPtr original)
    : journal_{.original = std::move(original)},
      nodes_(*journal_.original),
      users_(nodes_.size()),
      isDead_(nodes_.size(), false) {
  for (const NodeId id : journal_.original->getCalls()) {
    for (uint32_t operandIndex = 0; operandIndex < nodes_[id].operands.size(); ++operandIndex)
      addUse({id, operandIndex});
    lastFusionId_ = std::max(lastFusionId_, findFusionId(nodes_[id]).value_or(0));
    nextOpNumber_ = std::max(nextOpNumber_, parseOpNumber(nodes_[id].name) + 1);
  }
}

NodeId Rewriter::getInput(NodeId call, size_t operandIndex) const {
  const auto inputs = nodes_[call].getInputs();
  return operandIndex < inputs.size() ? inputs[operandIndex].node : NodeId();
}

std::vector<NodeId> Rewriter::computeTopologicalOrder() const {
  std::vector<NodeId> order;
  PostOrderTraversal traversal(nodes_);
  traversal.traverseFrom((*this)[getOriginalGraph().getEntry()].result, [&](NodeId id) { order.push_back(id); },
                         [&](const Node& node) {
                           const bool isCalled =
                               node.kind == Node::Kind::GraphValue && !(*this)[node.owner].isFusedKernel();
                           return isCalled ? (*this)[node.owner].result : NodeId();
                         });
  return order;
}

NodeId Rewriter::getReplacement(NodeId id) const {
  const auto iterator = replacements_.find(id);
  return iterator == replacements_.end() ? id : iterator->second;
}

void Rewriter::recordEdit(Journal::Edit edit) { nodes_.applyEdit(journal_.edits.emplace_back(std::move(edit))); }

void Rewriter::addUse(Use use) {
  const NodeId producer = nodes_[use.user].operands[use.operandIndex].node;
  if (producer && !nodes_[producer].isConstant()) users_[producer].push_back(use);
}

void Rewriter::removeUse(Use use) {
  const NodeId producer = nodes_[use.user].operands[use.operandIndex].node;
  if (!producer) return;
  auto& uses = users_[producer];
  const auto found = std::ranges::find(uses | std::views::reverse, use);
  if (found.base() != uses.begin()) uses.erase(std::prev(found.base()));
  deadCandidates_.push_back(producer);
}

NodeId Rewriter::appendNode(Node node) {
  const NodeId id = users_.add({});
  isDead_.add(false);
  if (node.id.empty()) node.id = "new" + std::to_string(id.value);
  recordEdit(Journal::SetNode{id, std::make_shared<const Node>(std::move(node))});
  for (uint32_t operandIndex = 0; operandIndex < nodes_[id].operands.size(); ++operandIndex) addUse({id, operandIndex});
  deadCandidates_.push_back(id);
  return id;
}

NodeId Rewriter::appendCall(NewCall call, Node node, std::string_view scope) {
  for (const NodeId producer : call.inputs) node.operands.push_back({.node = producer});
  if (call.body) node.operands.push_back({.node = (*this)[call.body].value, .kind = Operand::Kind::Callee});
  node.op = call.body ? "call" : call.op;
  const std::string baseName =
      call.body ? "GraphKernel_" + formatValue(*(*this)[call.body].attributes.find("graph_kernel")) : call.op;
  node.name = call.name.empty()
                  ? std::format("{}/{}-op{}", scope.empty() ? "Default" : scope, baseName, nextOpNumber_++)
                  : call.name;
  node.type = std::move(call.type);
  if (call.kernel) node.kernel = std::make_shared<const KernelSignature>(std::move(*call.kernel));
  setAttributeBlock(node, AttributeBlock::Primitive, std::move(call.attributes));
  setAttributeBlock(node, AttributeBlock::Node, std::move(call.nodeAttributes));
  return appendNode(std::move(node));
}

NodeId Rewriter::createCall(NewCall call, NodeId templateId) {
  const Node& templateNode = nodes_[templateId];
  return appendCall(std::move(call),
                    {.owner = templateNode.owner, .label = templateNode.label, .source = templateNode.source},
                    templateNode.getScope());
}

NodeId Rewriter::createConstant(Value value, TypePtr type) {
  return appendNode({.kind = Node::Kind::Constant,
                     .type = std::move(type),
                     .value = std::make_shared<const Value>(std::move(value))});
}

SubgraphId Rewriter::createBody(std::vector<Attribute> attributes) {
  const SubgraphId id(journal_.getSubgraphCount());
  journal_.newSubgraphs.push_back({.name = "fused_" + std::to_string(nextOpNumber_++),
                                   .value = appendNode({.kind = Node::Kind::GraphValue, .owner = id}),
                                   .attributes = AttributeSet(std::move(attributes)),
                                   .hasBody = true});
  return id;
}

NodeId Rewriter::createParameter(SubgraphId body, TypePtr type) {
  std::vector<NodeId>& parameters =
      journal_.newSubgraphs[body.value - getOriginalGraph().getSubgraphs().size()].parameters;
  return parameters.emplace_back(appendNode({.kind = Node::Kind::Parameter,
                                             .owner = body,
                                             .name = "input" + std::to_string(parameters.size()),
                                             .type = std::move(type)}));
}

NodeId Rewriter::createCallInBody(SubgraphId body, NewCall call) {
  return appendCall(std::move(call), {.owner = body}, {});
}

void Rewriter::setResult(SubgraphId body, NodeId value) {
  journal_.newSubgraphs[body.value - getOriginalGraph().getSubgraphs().size()].result =
      createCallInBody(body, {.op = "Return", .inputs = {value}});
}

void Rewriter::replaceAllUsesWith(NodeId oldNode, NodeId replacement) {
  replacements_[oldNode] = replacement;
  deadCandidates_.push_back(oldNode);
  // The use list is cleared first, so that no use has to be searched for.
  for (const Use use : std::exchange(users_[oldNode], {})) {
    if (use.user != replacement) recordEdit(Journal::Rewire{use, replacement});
    addUse(use);
  }
}

void Rewriter::replaceUsesWithWrapper(NodeId oldNode, const std::vector<Use>& uses, NodeId wrapper) {
  if (!uses.empty()) replacements_[oldNode] = wrapper;
  for (const Use use : uses) setInput(use, wrapper);
}

void Rewriter::setInput(Use use, NodeId producer) {
  removeUse(use);
  recordEdit(Journal::Rewire{use, producer});
  addUse(use);
}

template <class Modifier>
void Rewriter::modifyNode(NodeId id, const Modifier& modify) {
  const auto node = std::make_shared<Node>(nodes_[id]);
  modify(*node);
  recordEdit(Journal::SetNode{id, node});
}

void Rewriter::setInputs(NodeId call, const std::vector<NodeId>& inputs) {
  for (uint32_t operandIndex = 0; operandIndex < nodes_[call].operands.size(); ++operandIndex)
    removeUse({call, operandIndex});
  modifyNode(call, [&](Node& node) {
    node.operands.clear();
    for (const NodeId producer : inputs) node.operands.push_back({.node = producer});
  });
  for (uint32_t operandIndex = 0; operandIndex < inputs.size(); ++operandIndex) addUse({call, operandIndex});
}

void Rewriter::setAttribute(NodeId id, const std::string& key, Value value) {
  modifyNode(id, [&](Node& node) {
    setAttributeBlock(node, AttributeBlock::Primitive,
                      mergeAttributes(copyAttributes(node), {{key, std::move(value)}}));
  });
}

void Rewriter::removeAttribute(NodeId id, std::string_view key) {
  modifyNode(id, [key](Node& node) {
    for (const AttributeBlock block : {AttributeBlock::Primitive, AttributeBlock::Node}) {
      std::vector<Attribute> attributes = copyAttributes(node, block);
      std::erase_if(attributes, [key](const Attribute& attribute) { return attribute.key == key; });
      setAttributeBlock(node, block, std::move(attributes));
    }
  });
}

void Rewriter::setType(NodeId id, TypePtr type) {
  modifyNode(id, [&](Node& node) { node.type = std::move(type); });
}

void Rewriter::setKernel(NodeId id, KernelSignature kernel) {
  modifyNode(id, [&](Node& node) { node.kernel = std::make_shared<const KernelSignature>(std::move(kernel)); });
}

int64_t Rewriter::assignFusionId(const std::vector<NodeId>& members) {
  ++lastFusionId_;
  for (const NodeId member : members) setAttribute(member, std::string(kFusionIdKey), {lastFusionId_});
  return lastFusionId_;
}

void Rewriter::eraseDeadNodes() {
  while (!deadCandidates_.empty()) {
    const NodeId id = deadCandidates_.back();
    deadCandidates_.pop_back();
    const Node& node = nodes_[id];
    if (isDead_[id] || !node.isCall() || !users_[id].empty() || id == (*this)[node.owner].result) continue;
    isDead_[id] = true;
    for (uint32_t operandIndex = 0; operandIndex < node.operands.size(); ++operandIndex) removeUse({id, operandIndex});
  }
}

std::vector<Attribute> copyAttributes(const Node& node, AttributeBlock block) {
  const auto& set = node.attributeBlocks[std::to_underlying(block)];
  return set ? std::vector<Attribute>(set->begin(), set->end()) : std::vector<Attribute>();
}

std::vector<Attribute> mergeAttributes(std::vector<Attribute> attributes, std::vector<Attribute> overrides) {
  for (Attribute& newAttribute : overrides) {
    std::erase_if(attributes, [&](const Attribute& attribute) { return attribute.key == newAttribute.key; });
    attributes.push_back(std::move(newAttribute));
  }
  return attributes;
}

}  // namespace passlens
