#include "core/rewrite/node_pattern.h"

#include <algorithm>

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_join.h>

#include "core/ops/operators.h"

namespace passlens {
namespace {

class PatternMatcher {
 public:
  PatternMatcher(const Rewriter& graph, PatternBindings& bindings) : graph_(&graph), bindings_(&bindings) {}

  /// Matches `pattern` against the node `id`, reached through `use`. For the root, `use.user` is invalid.
  MatchResult matchNode(const NodePattern& pattern, NodeId id, Use use) {
    if (!id)
      return failMatch("input %1 of %2 is not connected", use.operandIndex + 1, getDisplayName((*graph_)[use.user]));
    const Node& node = (*graph_)[id];
    const auto failMismatch = [&](const auto& expected) {
      return use.user ? failMatch("input %1 of %2: expected %4, got %3", use.operandIndex + 1,
                                  getDisplayName((*graph_)[use.user]), getDisplayName(node), expected)
                      : failMatch("root node: expected %2, got %1", getDisplayName(node), expected);
    };
    if (pattern.kind == NodePattern::Kind::Call && !pattern.matchesOperator(node))
      return failMismatch(pattern.formatOperators());
    if (pattern.kind == NodePattern::Kind::Constant && (!node.value || *node.value != pattern.value))
      return failMismatch(formatValue(pattern.value));
    if (pattern.condition && !pattern.condition(node)) return failMismatch(pattern.conditionText);
    if (const NodeId previous = bindNodes(pattern, {id}); previous && !areEqual(previous, id))
      return failMismatch(getDisplayName((*graph_)[previous]));
    return pattern.kind == NodePattern::Kind::Call ? matchInputs(pattern, id) : MatchResult();
  }

 private:
  /// Binds the name of `pattern` to `nodes`. If the name is already bound, keeps that binding and returns its first
  /// node; otherwise returns an invalid id.
  NodeId bindNodes(const NodePattern& pattern, std::vector<NodeId> nodes) {
    const auto previous =
        pattern.name.empty() ? bindings_->end() : std::ranges::find(*bindings_, pattern.name, &Binding::name);
    if (previous != bindings_->end()) return previous->nodes.empty() ? NodeId() : previous->nodes.front();
    if (!pattern.name.empty() || pattern.isMember)
      bindings_->push_back({pattern.name, std::move(nodes), pattern.isMember});
    return {};
  }

  MatchResult matchInputs(const NodePattern& pattern, NodeId id) {
    const auto inputs = (*graph_)[id].getInputs();
    const auto variadicCount =
        static_cast<size_t>(std::ranges::count(pattern.inputs, NodePattern::Kind::Variadic, &NodePattern::kind));
    const size_t fixedCount = pattern.inputs.size() - variadicCount;
    if (variadicCount > 1) return failMatch("invalid pattern: expected at most one variadic input per call");
    if (inputs.size() < fixedCount || (variadicCount == 0 && inputs.size() > fixedCount)) {
      return failMatch("%1: expected %3 inputs, got %2", getDisplayName((*graph_)[id]), inputs.size(), fixedCount);
    }
    uint32_t operandIndex = 0;
    for (const NodePattern& input : pattern.inputs) {
      if (input.kind != NodePattern::Kind::Variadic) {
        if (auto result = matchNode(input, inputs[operandIndex].node, {id, operandIndex}); !result) return result;
        ++operandIndex;
        continue;
      }
      std::vector<NodeId> variadicInputs;
      for (; variadicInputs.size() < inputs.size() - fixedCount; ++operandIndex) {
        if (!variadicInputs.emplace_back(inputs[operandIndex].node)) return matchNode(input, {}, {id, operandIndex});
      }
      bindNodes(input, std::move(variadicInputs));
    }
    return {};
  }

  /// Returns true if `first` and `second` are the same node, equal constants, or calls of the same operator with equal
  /// operands.
  [[nodiscard]] bool areEqual(NodeId first, NodeId second) const {
    absl::flat_hash_set<std::pair<NodeId, NodeId>> visited;
    for (std::vector pending{std::pair(first, second)}; !pending.empty();) {
      const auto [x, y] = pending.back();
      pending.pop_back();
      if (x == y || !visited.emplace(x, y).second) continue;
      if (!x || !y) return false;
      const Node& a = (*graph_)[x];
      const Node& b = (*graph_)[y];
      if (a.isConstant() && b.isConstant() && *a.value == *b.value) continue;
      if (!a.isCall() || a.op != b.op || a.operands.size() != b.operands.size()) return false;
      for (size_t operandIndex = 0; operandIndex < a.operands.size(); ++operandIndex)
        pending.emplace_back(a.operands[operandIndex].node, b.operands[operandIndex].node);
    }
    return true;
  }

  const Rewriter* graph_;
  PatternBindings* bindings_;
};

}  // namespace

NodePattern NodePattern::bindTo(std::string binding) && {
  name = std::move(binding);
  return std::move(*this);
}

NodePattern NodePattern::markAsMember() && {
  isMember = true;
  return std::move(*this);
}

NodePattern NodePattern::setCondition(Message text, std::function<bool(const Node&)> predicate) && {
  conditionText = std::move(text);
  condition = std::move(predicate);
  return std::move(*this);
}

bool NodePattern::matchesOperator(const Node& node) const {
  if (operators.empty()) return node.isCall() && (!condition || condition(node));
  return std::ranges::contains(operators, node.op);
}

Message NodePattern::formatOperators() const {
  return operators.empty() ? conditionText : makeMessage("%1", absl::StrJoin(operators, " | "));
}

std::string NodePattern::formatPattern() const {
  if (kind == Kind::Constant) return formatValue(value);
  if (kind == Kind::Variadic) return name + "...";
  if (kind == Kind::Any) return name.empty() ? "*" : name;
  const auto appendInput = [](std::string* out, const NodePattern& input) { *out += input.formatPattern(); };
  return formatOperators().renderEnglish() + "(" + absl::StrJoin(inputs, ", ", appendInput) + ")";
}

NodePattern matchCallIf(Message text, std::function<bool(const Node&)> predicate, std::vector<NodePattern> inputs) {
  return matchAnyCall({}, std::move(inputs)).setCondition(std::move(text), std::move(predicate));
}

NodePattern matchCall(std::string op, std::vector<NodePattern> inputs) {
  return matchAnyCall({std::move(op)}, std::move(inputs));
}

NodePattern matchAnyCall(std::vector<std::string> operators, std::vector<NodePattern> inputs) {
  return {.kind = NodePattern::Kind::Call,
          .isMember = true,
          .operators = std::move(operators),
          .inputs = std::move(inputs)};
}

NodePattern matchAny(std::string name) { return {.kind = NodePattern::Kind::Any, .name = std::move(name)}; }
NodePattern matchVariadic(std::string name) { return {.kind = NodePattern::Kind::Variadic, .name = std::move(name)}; }
NodePattern matchConstant(Value value) { return {.kind = NodePattern::Kind::Constant, .value = std::move(value)}; }

MatchResult matchPattern(const NodePattern& pattern, const Rewriter& graph, NodeId root, PatternBindings& bindings) {
  return PatternMatcher(graph, bindings).matchNode(pattern, root, {});
}

std::string getDisplayName(const Node& node) {
  if (node.isConstant()) return formatValue(*node.value);
  // A Load may be named after its weight.
  const bool hasDescriptiveName = isKernel(node) ? !node.name.empty() : node.name.contains("-op");
  return hasDescriptiveName || !node.isCall() ? std::string(node.getShortName()) : node.op + " " + node.id;
}

}  // namespace passlens
