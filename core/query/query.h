// The query language of the search box, described in docs/find.md.
#pragma once

#include <functional>
#include <optional>

#include "core/ir/graph.h"
#include "core/rewrite/node_pattern.h"

namespace passlens {

class Query {
 public:
  /// Parses `text`. Throws an `Error` that describes the syntax error if it is malformed.
  explicit Query(std::string_view text);

  /// Returns the matching calls and parameters of `graph`, in file order. An empty query matches no node.
  [[nodiscard]] std::vector<NodeId> findNodes(const GraphPtr& graph) const;

  /// Returns true if every plain keyword of the query occurs in the operator or short name of `node`. Such a match
  /// ranks higher.
  [[nodiscard]] bool matchesOperatorOrName(const Node& node) const;

  using Predicate = std::function<bool(const Graph&, NodeId)>;

 private:
  void addTerm(std::string_view term);

  std::vector<std::string> words_;
  /// Each predicate with its expected result, which is false for a negated term.
  std::vector<std::pair<Predicate, bool>> predicates_;
  std::vector<std::pair<NodePattern, bool>> patterns_;
};

}  // namespace passlens
