// Node patterns with the semantics of MindSpore's pattern engine: operands are compared by index, left to right and
// depth first, without backtracking, commutativity or skipping of structural operators.
#pragma once

#include <functional>

#include "core/rewrite/rewriter.h"
#include "core/support/match_result.h"

namespace passlens {

struct NodePattern {
  enum class Kind : uint8_t { Call, Any, Variadic, Constant };

  Kind kind = Kind::Any;
  std::string name;       ///< The binding name. A repeated name must match the same node or an equal one.
  bool isMember = false;  ///< True if the bound node is a member of the match and not only an input.
  std::vector<std::string> operators;
  std::vector<NodePattern> inputs;
  Value value;
  std::function<bool(const Node&)> condition;
  /// A noun phrase that describes `condition`, used as the expected value in a mismatch message.
  Message conditionText;

  [[nodiscard]] NodePattern bindTo(std::string binding) &&;
  [[nodiscard]] NodePattern markAsMember() &&;
  [[nodiscard]] NodePattern setCondition(Message text, std::function<bool(const Node&)> predicate) &&;

  [[nodiscard]] bool matchesOperator(const Node& node) const;
  /// Formats the accepted operators, such as `Conv2D | Conv2DFusion`.
  [[nodiscard]] Message formatOperators() const;
  /// Formats the pattern, such as `ReluGrad(dy, ReLU(x))`.
  [[nodiscard]] std::string formatPattern() const;
};

NodePattern matchCall(std::string op, std::vector<NodePattern> inputs);
NodePattern matchAnyCall(std::vector<std::string> operators, std::vector<NodePattern> inputs);
/// Returns a pattern for a call of any operator that satisfies `predicate`. `text` describes the predicate.
NodePattern matchCallIf(Message text, std::function<bool(const Node&)> predicate, std::vector<NodePattern> inputs);
NodePattern matchAny(std::string name);
/// Returns a pattern for any number of consecutive inputs. The inputs after it are aligned from the right. A call
/// pattern with two variadic inputs never matches.
NodePattern matchVariadic(std::string name = {});
NodePattern matchConstant(Value value);

struct Binding {
  std::string name;
  std::vector<NodeId> nodes;  ///< Exactly one node, except for `matchVariadic`.
  bool isMember = false;
};

using PatternBindings = std::vector<Binding>;

/// Matches `pattern` at `root`. Appends to `bindings` up to the first mismatch, and fails with its reason.
MatchResult matchPattern(const NodePattern& pattern, const Rewriter& graph, NodeId root, PatternBindings& bindings);

/// Returns the name of `node` for messages: `Cast-op41`, `Load %7`, a parameter's name or a constant's value.
std::string getDisplayName(const Node& node);

}  // namespace passlens
