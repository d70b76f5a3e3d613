// A rewrite rule as data: a pattern, an ordered list of labeled guards, and an edit. The driver uses the same data to
// apply the rule and to explain rejections.
#pragma once

#include "core/rewrite/node_pattern.h"

namespace passlens {

/// A message for the user about one match.
struct Remark {
  enum class Kind : uint8_t {
    Info,
    Assumption,         ///< The result depends on an approximation of data that PassLens does not have.
    AvoidedMiscompile,  ///< A MindSpore release miscompiles this match, and this rewrite does not.
    Miscompile,         ///< This rewrite miscompiles the match, because it replays a MindSpore release.
  };

  Kind kind = Kind::Info;
  Message text;
};

/// The state of matching a rule against one root node.
class Match {
 public:
  Match(const Rewriter& graph, const NodePattern& pattern, NodeId root)
      : graph_(&graph), pattern_(&pattern), root_(root) {}

  [[nodiscard]] const Rewriter& getGraph() const { return *graph_; }
  [[nodiscard]] NodeId getRoot() const { return root_; }

  /// Returns the node bound to `name`. The root's name is always bound; other names are bound once the pattern has
  /// matched.
  NodeId operator[](std::string_view name) const {
    return name == pattern_->name ? root_ : getBoundNodes(name).front();
  }
  [[nodiscard]] const Node& getNode(std::string_view name) const { return (*graph_)[(*this)[name]]; }
  /// Returns the nodes bound to `name`. Throws `std::logic_error` if `name` is not bound.
  [[nodiscard]] const std::vector<NodeId>& getBoundNodes(std::string_view name) const;

  MatchResult matchRootPattern() { return matchPattern(*pattern_, *graph_, root_, bindings); }
  /// Binds `name` to `member`. For guards that find additional members of the match.
  void bindMember(std::string name, NodeId member) { bindings.push_back({std::move(name), {member}, true}); }
  void addRemark(Remark::Kind kind, Message text) { remarks.push_back({kind, std::move(text)}); }

  PatternBindings bindings;
  std::vector<Remark> remarks;

 private:
  const Rewriter* graph_;
  const NodePattern* pattern_;
  NodeId root_;
};

/// A requirement, and the test that checks it and returns the reason for a failure.
struct Constraint {
  Message requirement;
  std::function<MatchResult(Match&)> test;
};

struct Guard {
  std::string label;
  Constraint constraint;
};

struct Rule {
  enum class Order : uint8_t {
    FromOutput,   ///< Breadth first from the graph's output and into called graphs, like a MindSpore pattern pass.
    Topological,  ///< Inputs first, over the nodes that existed when the traversal started.
    Reverse,      ///< Reverse topological order.
  };

  Order order = Order::FromOutput;
  NodePattern pattern;
  /// The first guard that fails gives the reason for the rejection. The pattern is matched at the position of
  /// `requirePatternMatch()`.
  std::vector<Guard> guards;
  std::function<void(Match&, Rewriter&)> rewrite;
  /// Optional. Returns the nodes to try, for a pass with a custom traversal order.
  std::function<std::vector<NodeId>(const Rewriter&)> collectRoots;
  /// Optional. Called when `guard` fails, to replay a release that edits the graph before rejecting the match.
  std::function<void(const Match&, std::string_view guard, Rewriter&)> onGuardFailure;
};

}  // namespace passlens
