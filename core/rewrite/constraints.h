// Constraints that many rules share. A `bindingRef` parameter names a binding of the rule's pattern.
#pragma once

#include "core/rewrite/rule.h"

namespace passlens {

/// A binding name and its description in messages, such as `conv` and "input 1".
struct BindingRef {
  std::string name;
  Message description;

  /// Refers to the root of the pattern.
  BindingRef(const char* root)
      : name(root), description(makeMessage("the node")) {}  // NOLINT(google-explicit-constructor)
  BindingRef(std::string binding, Message text) : name(std::move(binding)), description(std::move(text)) {}
  BindingRef(std::string binding, size_t inputNumber)
      : name(std::move(binding)), description(makeMessage("input %1", inputNumber)) {}
};

/// Returns a constraint that matches the rule's pattern at the root and binds its names.
Constraint requirePatternMatch(Message requirement);
/// Returns a constraint that fails with `failureReason` unless `isMet`. Use it for a condition that does not depend on
/// the node, such as an option.
Constraint requireCondition(Message requirement, bool isMet, Message failureReason);
/// Returns a constraint that calls `test` once, on the pass's input graph, and caches the result.
Constraint requireGraphProperty(Message requirement, std::function<MatchResult(const Graph&)> test);

Constraint requireCall(const BindingRef& bindingRef);
Constraint requireKernel(const BindingRef& bindingRef);
Constraint requireNoFusionId(const BindingRef& bindingRef);
Constraint requireOperator(const BindingRef& bindingRef, std::string op);

/// Fails if the attributes of `node` mark it as having a dynamic shape or, without such attributes, if an input or
/// output has an unknown dimension. `Nodes` is a `Graph` or a `Rewriter`.
template <class Nodes>
MatchResult checkStaticShape(const Nodes& graph, const Node& node);

}  // namespace passlens
