// Applies rules to a graph and records the result for each candidate node: the applied match, or the guard that
// rejected it.
#pragma once

#include <map>

#include "core/rewrite/rule.h"

namespace passlens {

/// A match that was rewritten. Its node ids are working ids.
struct AppliedMatch {
  std::shared_ptr<const NodePattern> pattern;
  NodeId root;
  PatternBindings bindings;
  std::optional<int64_t> fusionId;
  std::vector<Remark> remarks;
  size_t firstEditIndex = 0;
  size_t endEditIndex = 0;

  /// Returns the member nodes of the match, sorted by id. Nodes that are only inputs are excluded.
  [[nodiscard]] std::vector<NodeId> collectMembers() const;
};

struct CandidateResult {
  NodeId node;                       ///< An id in the original graph.
  std::optional<size_t> matchIndex;  ///< The index of the applied match that contains the node.
  std::string guard;  ///< The label of the failed guard. Empty if the node matched or the traversal did not reach it.
  Message reason;
  size_t passedGuardCount = 0;
};

struct RewriteResult {
  Journal journal;
  GraphSnapshot result;
  std::vector<AppliedMatch> appliedMatches;
  /// One result for each node with the pattern's root operator and for the queried node, in file order.
  std::vector<CandidateResult> candidates;
};

class RewriteDriver {
 public:
  /// `queriedNode` is treated as a candidate regardless of its operator.
  explicit RewriteDriver(GraphPtr graph, NodeId queriedNode = {})
      : rewriter_(std::move(graph)), queriedNode_(queriedNode) {}

  [[nodiscard]] const Rewriter& getRewriter() const { return rewriter_; }

  /// Applies `rule` in one traversal. If several rules reject a node, it keeps the result with the highest
  /// `passedGuardCount`.
  void applyRule(const Rule& rule);
  /// Returns the result of all applied rules. Throws an `Error` if the edited graph has more verifier errors than the
  /// original.
  RewriteResult takeResult() &&;

 private:
  void traverseFromOutput(const Rule& rule);
  void traverseInOrder(const Rule& rule);
  [[nodiscard]] bool isCandidate(const Rule& rule, NodeId id) const;
  void visitNode(const Rule& rule, NodeId id);
  void recordUnvisitedCandidates(const Rule& rule);
  /// Returns true if `match` passes all guards of `rule`. Otherwise records the failed guard and returns false.
  bool checkGuards(const Rule& rule, Match& match, bool isTraversal);
  void recordCandidate(CandidateResult candidate);

  Rewriter rewriter_;
  NodeId queriedNode_;
  std::shared_ptr<const NodePattern> pattern_;  ///< The pattern of the current rule.
  std::vector<AppliedMatch> appliedMatches_;
  std::map<NodeId, CandidateResult> candidates_;
};

}  // namespace passlens
