#include "core/rewrite/constraints.h"

#include <algorithm>

#include "core/ops/attributes.h"
#include "core/ops/operators.h"

namespace passlens {
namespace {

const Type* findDynamicType(const TypePtr& type) {
  if (!type) return nullptr;
  if (type->shape && std::ranges::any_of(*type->shape, [](int64_t size) { return size < 0; })) return type.get();
  for (const TypePtr& element : type->elements) {
    if (const Type* dynamicElement = findDynamicType(element)) return dynamicElement;
  }
  return nullptr;
}

}  // namespace

Constraint requirePatternMatch(Message requirement) {
  return {std::move(requirement), [](Match& match) { return match.matchRootPattern(); }};
}

Constraint requireCondition(Message requirement, bool isMet, Message failureReason) {
  return {std::move(requirement), [result = isMet ? MatchResult() : std::unexpected(std::move(failureReason))](
                                      Match& /*match*/) { return result; }};
}

Constraint requireGraphProperty(Message requirement, std::function<MatchResult(const Graph&)> test) {
  return {std::move(requirement),
          [test = std::move(test), cachedResult = std::optional<MatchResult>()](Match& match) mutable {
            if (!cachedResult) cachedResult.emplace(test(match.getGraph().getOriginalGraph()));
            return *cachedResult;
          }};
}

Constraint requireCall(const BindingRef& bindingRef) {
  return {makeMessage("%1 is a call", bindingRef.description), [bindingRef](Match& match) -> MatchResult {
            const Node& node = match.getNode(bindingRef.name);
            if (node.isCall()) return {};
            return node.isParameter()
                       ? failMatch("%1 is the parameter %2", bindingRef.description, getDisplayName(node))
                       : failMatch("%1 is the constant %2", bindingRef.description, getDisplayName(node));
          }};
}

Constraint requireKernel(const BindingRef& bindingRef) {
  return {makeMessage("%1 is an executable kernel", bindingRef.description), [bindingRef](Match& match) -> MatchResult {
            if (isRealKernel(match.getNode(bindingRef.name))) return {};
            return failMatch("%1 is %2, which is not a kernel", bindingRef.description,
                             getDisplayName(match.getNode(bindingRef.name)));
          }};
}

Constraint requireNoFusionId(const BindingRef& bindingRef) {
  return {makeMessage("%1 has no fusion id", bindingRef.description), [bindingRef](Match& match) -> MatchResult {
            const auto id = findFusionId(match.getNode(bindingRef.name));
            if (!id) return {};
            return failMatch("%1 is already in fusion group %2", getDisplayName(match.getNode(bindingRef.name)), *id);
          }};
}

Constraint requireOperator(const BindingRef& bindingRef, std::string op) {
  Message requirement = makeMessage("%1 is a %2", bindingRef.description, op);
  return {std::move(requirement), [bindingRef, op = std::move(op)](Match& match) -> MatchResult {
            if (match.getNode(bindingRef.name).op == op) return {};
            return failMatch("%1: expected %3, got %2", bindingRef.description,
                             getDisplayName(match.getNode(bindingRef.name)), op);
          }};
}

template <class Nodes>
MatchResult checkStaticShape(const Nodes& graph, const Node& node) {
  bool hasDynamicShapeAttribute = false;
  for (const char* key : {"input_is_dynamic_shape", "output_is_dynamic_shape"}) {
    if (isAttributeTrue(node, key)) return failMatch("%1 has the attribute %2", getDisplayName(node), key);
    hasDynamicShapeAttribute |= node.findAttribute(key) != nullptr;
  }
  if (hasDynamicShapeAttribute) return {};
  const Type* dynamicType = findDynamicType(node.type);
  for (const Operand& operand : node.getInputs()) {
    if (dynamicType == nullptr && operand.node) dynamicType = findDynamicType(graph[operand.node].type);
  }
  if (dynamicType == nullptr) return {};
  return failMatch("%1 has the dynamic shape %2", getDisplayName(node), formatType(*dynamicType));
}

template MatchResult checkStaticShape(const Graph&, const Node&);
template MatchResult checkStaticShape(const Rewriter&, const Node&);

}  // namespace passlens
