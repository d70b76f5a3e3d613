#include "core/rewrite/driver.h"

#include <algorithm>

#include <queue>

#include "core/ops/operators.h"
#include "core/rewrite/verifier.h"

namespace passlens {

std::vector<NodeId> AppliedMatch::collectMembers() const {
  std::vector<NodeId> nodes;
  for (const Binding& binding : bindings) {
    if (binding.isMember) nodes.insert(nodes.end(), binding.nodes.begin(), binding.nodes.end());
  }
  std::ranges::sort(nodes);
  nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
  return nodes;
}

void RewriteDriver::applyRule(const Rule& rule) {
  pattern_ = std::make_shared<const NodePattern>(rule.pattern);
  if (rule.order == Rule::Order::FromOutput && !rule.collectRoots) {
    traverseFromOutput(rule);
  } else {
    traverseInOrder(rule);
  }
  recordUnvisitedCandidates(rule);
}

void RewriteDriver::traverseFromOutput(const Rule& rule) {
  std::queue<NodeId> queue;
  // A wrapped node is reached again as an input of its wrapper, and only then are its own inputs enqueued.
  enum class State : uint8_t { Unvisited, Wrapped, Visited };
  std::vector<State> states;
  const auto enqueueInputs = [&](NodeId call) {
    if (!call) return;
    if (const NodeId callee = rewriter_[call].getCallee()) queue.push(callee);
    for (const Operand& operand : rewriter_[call].getInputs()) queue.push(operand.node);
  };
  for (enqueueInputs(rewriter_[rewriter_.getOriginalGraph().getEntry()].result); !queue.empty(); queue.pop()) {
    const NodeId id = queue.front();
    states.resize(rewriter_.size());
    if (!id || states[id.value] == State::Visited || !rewriter_.isAlive(id)) continue;
    if (std::exchange(states[id.value], State::Visited) == State::Wrapped) {
      enqueueInputs(id);
    } else if (rewriter_[id].kind != Node::Kind::GraphValue) {
      visitNode(rule, id);
      if (rewriter_.getReplacement(id) != id) states[id.value] = State::Wrapped;
      enqueueInputs(rewriter_.getReplacement(id));
    } else if (const Subgraph& calledSubgraph = rewriter_[rewriter_[id].owner]; !calledSubgraph.isFusedKernel()) {
      enqueueInputs(calledSubgraph.result);
    }
  }
}

void RewriteDriver::traverseInOrder(const Rule& rule) {
  std::vector<NodeId> order = rule.collectRoots ? rule.collectRoots(rewriter_) : rewriter_.computeTopologicalOrder();
  if (rule.order == Rule::Order::Reverse) std::ranges::reverse(order);
  for (const NodeId id : order) {
    if (rewriter_.isAlive(id)) visitNode(rule, id);
  }
}

bool RewriteDriver::isCandidate(const Rule& rule, NodeId id) const {
  return id == queriedNode_ || rule.pattern.matchesOperator(rewriter_[id]);
}

void RewriteDriver::visitNode(const Rule& rule, NodeId id) {
  if (!isCandidate(rule, id)) return;
  Match match(rewriter_, rule.pattern, id);
  if (!checkGuards(rule, match, true)) return;

  const size_t firstEditIndex = rewriter_.getJournal().edits.size();
  const auto oldFusionId = findFusionId(rewriter_[id]);
  rule.rewrite(match, rewriter_);
  rewriter_.eraseDeadNodes();
  const auto newFusionId = findFusionId(rewriter_[id]);
  const AppliedMatch& appliedMatch = appliedMatches_.emplace_back(
      AppliedMatch{pattern_, id, std::move(match.bindings), newFusionId != oldFusionId ? newFusionId : std::nullopt,
                   std::move(match.remarks), firstEditIndex, rewriter_.getJournal().edits.size()});
  for (const NodeId member : appliedMatch.collectMembers()) {
    if (isCandidate(rule, member))
      recordCandidate({.node = member, .matchIndex = appliedMatches_.size() - 1, .passedGuardCount = SIZE_MAX});
  }
}

bool RewriteDriver::checkGuards(const Rule& rule, Match& match, bool isTraversal) {
  for (size_t passedCount = 0; const Guard& guard : rule.guards) {
    if (auto result = guard.constraint.test(match); !result) {
      recordCandidate({.node = match.getRoot(),
                       .guard = guard.label,
                       .reason = std::move(result).error(),
                       .passedGuardCount = passedCount});
      if (isTraversal && rule.onGuardFailure) rule.onGuardFailure(match, guard.label, rewriter_);
      return false;
    }
    ++passedCount;
  }
  return true;
}

void RewriteDriver::recordUnvisitedCandidates(const Rule& rule) {
  for (const NodeId id : rewriter_.getOriginalGraph().getNodes().getIds()) {
    if (!isCandidate(rule, id) || candidates_.contains(id)) continue;
    Match match(rewriter_, rule.pattern, id);
    const SubgraphId owner = rewriter_[id].owner;
    if (owner && rewriter_[owner].isFusedKernel()) {
      recordCandidate(
          {.node = id, .reason = makeMessage("the node is inside a fused kernel, which the pass does not traverse")});
    } else if (!rewriter_.isAlive(id)) {
      recordCandidate(
          {.node = id, .reason = makeMessage("another match erased the node before the traversal reached it")});
    } else if (checkGuards(rule, match, false)) {
      recordCandidate({.node = id, .reason = makeMessage("the node is not reachable from the entry graph's output")});
    }
  }
}

void RewriteDriver::recordCandidate(CandidateResult candidate) {
  if (candidate.node.value >= rewriter_.getOriginalGraph().getNodes().size()) return;
  const auto [iterator, isNew] = candidates_.try_emplace(candidate.node, candidate);
  if (!isNew && !iterator->second.matchIndex && candidate.passedGuardCount >= iterator->second.passedGuardCount)
    iterator->second = std::move(candidate);
}

RewriteResult RewriteDriver::takeResult() && {
  RewriteResult rewriteResult{.journal = std::move(rewriter_).getJournal(),
                              .appliedMatches = std::move(appliedMatches_)};
  rewriteResult.result = makeSnapshot(rewriteResult.journal, rewriteResult.journal.edits.size());
  for (auto& [id, candidate] : candidates_) rewriteResult.candidates.push_back(std::move(candidate));
  if (rewriteResult.journal.edits.empty()) return rewriteResult;
  // Real dumps can fail verification before any edit, for example because the operands of closures are ambiguous.
  if (const std::vector<Message> verifierErrors = verifyGraph(*rewriteResult.result.graph);
      !verifierErrors.empty() && verifierErrors.size() > verifyGraph(*rewriteResult.journal.original).size()) {
    const auto hasAmbiguousOperand = [](const Node& node) {
      return std::ranges::any_of(node.operands, &Operand::isAmbiguous);
    };
    if (std::ranges::any_of(rewriteResult.journal.original->getNodes(), hasAmbiguousOperand))
      throw Error(makeMessage(
          "verification failed after the pass, and the dump has ambiguous operands whose producers were inferred: %1",
          verifierErrors.back()));
    throw Error(
        makeMessage("verification failed after the pass, which is a bug in PassLens: %1", verifierErrors.back()));
  }
  return rewriteResult;
}

}  // namespace passlens
