#include "core/diff/fusion.h"

#include <algorithm>
#include <deque>
#include <map>
#include <ranges>

#include <absl/container/flat_hash_map.h>

#include "core/ops/operators.h"

namespace passlens {
namespace {

bool containsEntry(const std::vector<EntryId>& entries, EntryId entry) {
  return std::ranges::find(entries, entry) != entries.end();
}

class FusionRecovery {
 public:
  explicit FusionRecovery(const Diff& diff) : diff_(&diff), isAssigned_(diff.getEntries().size(), false) {}

  std::vector<Fusion> recover() && {
    for (const NodeId id : diff_->getGraph(Side::After).getCalls()) {
      const EntryId fused = diff_->findEntry(Side::After, id);
      if ((*diff_)[fused].status != DiffStatus::Added || !isFusion(diff_->getNode(fused))) continue;
      std::vector<EntryId> members = getFusedOperators(diff_->getNode(fused).op).empty()
                                         ? findMembersByName(fused)
                                         : findMembersByOperators(fused);
      if (members.empty()) continue;
      for (const EntryId member : members) isAssigned_[member] = true;
      std::ranges::sort(members, {}, [this](EntryId member) { return (*diff_)[member].node.before; });
      fusionIndices_[fused] = fusions_.size();
      fusions_.push_back({fused, std::move(members)});
    }
    return std::move(fusions_);
  }

 private:
  /// Returns the non-monad producers of `entry` on `side`. Skips TupleGetItem nodes, because fusion recreates them.
  [[nodiscard]] std::vector<EntryId> collectProducers(EntryId entry, Side side) const {
    const Graph& graph = diff_->getGraph(side);
    std::vector<EntryId> found;
    for (const Operand& operand : diff_->getNode(entry, side).operands) {
      const bool isItem = operand.node && findTupleItemIndex(graph, graph[operand.node]);
      const EntryId producer = diff_->findEntry(side, isItem ? graph[operand.node].operands[0].node : operand.node);
      if (producer && !diff_->getNode(producer, side).isMonad()) found.push_back(producer);
    }
    return found;
  }

  /// Returns the removed kernels that read a node of the first graph.
  [[nodiscard]] std::deque<EntryId> findRemovedReaders(EntryId entry) const {
    const Graph& graph = diff_->getGraph(Side::Before);
    std::deque<EntryId> found;
    const auto addIfUnassigned = [&](NodeId user) {
      const EntryId userEntry = diff_->findEntry(Side::Before, user);
      if ((*diff_)[userEntry].status == DiffStatus::Removed && isKernel(graph[user])) found.push_back(userEntry);
    };
    for (const Use use : graph.getUsers((*diff_)[entry].node.before)) {
      addIfUnassigned(use.user);
      if (!findTupleItemIndex(graph, graph[use.user])) continue;
      for (const Use indirectUse : graph.getUsers(use.user)) addIfUnassigned(indirectUse.user);
    }
    return found;
  }

  /// Returns a view of the removed readers of `entry` that are not yet in any fusion. The readers are cached, because
  /// thousands of fusions may read one node.
  [[nodiscard]] auto collectUnassignedUsers(EntryId entry) const {
    const auto [cached, isNew] = removedReaders_.try_emplace(entry);
    std::deque<EntryId>& readers = cached->second;
    if (isNew) readers = findRemovedReaders(entry);
    while (!readers.empty() && isAssigned_[readers.front()]) readers.pop_front();
    return readers | std::views::filter([this](EntryId userEntry) { return !isAssigned_[userEntry]; });
  }

  /// Returns the before-side nodes that correspond to the operands of the FusionOp `fused`.
  [[nodiscard]] std::vector<EntryId> collectOperandSources(EntryId fused) const {
    std::vector<EntryId> sources;
    for (const EntryId producer : collectProducers(fused, Side::After)) {
      if ((*diff_)[producer].node.before) {
        sources.push_back(producer);
      } else if (const auto previousFusion = fusionIndices_.find(producer); previousFusion != fusionIndices_.end()) {
        std::ranges::copy(fusions_[previousFusion->second].members, std::back_inserter(sources));
      }
    }
    return sources;
  }

  /// Returns the group that starts at `seed`, has exactly the operators in `remainingOperators` and uses only
  /// `sources`, or an empty vector if there is none.
  [[nodiscard]] std::vector<EntryId> growGroup(EntryId seed, std::vector<std::string_view> remainingOperators,
                                               std::vector<EntryId> sources) const {
    std::vector<EntryId> members;
    const auto tryAddMember = [&](EntryId candidate) {
      const Node& node = diff_->getNode(candidate);
      const auto op = std::ranges::find(remainingOperators, node.op);
      const auto isAvailable = [&](EntryId producer) { return containsEntry(sources, producer); };
      if (op == remainingOperators.end() || containsEntry(members, candidate) ||
          findFusionId(node) != findFusionId(diff_->getNode(seed)) ||
          !std::ranges::all_of(collectProducers(candidate, Side::Before), isAvailable)) {
        return false;
      }
      remainingOperators.erase(op);
      members.push_back(candidate);
      sources.push_back(candidate);
      return true;
    };
    for (bool hasGrown = tryAddMember(seed); hasGrown && !remainingOperators.empty();) {
      // Members are at the end of `sources`, and their users are the most likely further members, so search in reverse.
      const std::vector<EntryId> reachable(sources.rbegin(), sources.rend());
      hasGrown = std::ranges::any_of(
          reachable, [&](EntryId source) { return std::ranges::any_of(collectUnassignedUsers(source), tryAddMember); });
    }
    return remainingOperators.empty() ? members : std::vector<EntryId>();
  }

  /// Returns the matching group that uses the largest number of the operands of `fused`.
  [[nodiscard]] std::vector<EntryId> findMembersByOperators(EntryId fused) const {
    const std::vector<EntryId> sources = collectOperandSources(fused);
    std::vector<EntryId> best;
    ptrdiff_t maxUsedSourceCount = 0;
    const ptrdiff_t maxReadCount =
        std::ranges::count_if(sources, [this](EntryId source) { return !collectUnassignedUsers(source).empty(); });
    for (const EntryId source : sources) {
      for (const EntryId seed : collectUnassignedUsers(source)) {
        std::vector<EntryId> members = growGroup(seed, getFusedOperators(diff_->getNode(fused).op), sources);
        const ptrdiff_t usedSourceCount = std::ranges::count_if(sources, [&](EntryId candidateSource) {
          return std::ranges::any_of(
              members, [&](EntryId m) { return containsEntry(collectProducers(m, Side::Before), candidateSource); });
        });
        if (usedSourceCount == maxReadCount) return members;
        if (usedSourceCount <= maxUsedSourceCount) continue;
        maxUsedSourceCount = usedSourceCount;
        best = std::move(members);
      }
    }
    return best;
  }

  /// Returns the members of `fused` from its list of original names, which Graph Engine records.
  std::vector<EntryId> findMembersByName(EntryId fused) {
    for (const EntryId id :
         diff_->getEntries().getIds() | std::views::take(removedByName_.empty() ? diff_->getEntries().size() : 0)) {
      if ((*diff_)[id].status != DiffStatus::Removed || !isKernel(diff_->getNode(id))) continue;
      removedByName_[diff_->getNode(id).name] = id;
      for (const std::string_view name : getOriginalOperatorNames(diff_->getNode(id)))
        removedByName_.try_emplace(name, id);
    }
    std::vector<EntryId> members;
    for (const std::string_view name : getOriginalOperatorNames(diff_->getNode(fused))) {
      const auto member = removedByName_.find(name);
      if (member != removedByName_.end() && !containsEntry(members, member->second)) members.push_back(member->second);
    }
    return members;
  }

  const Diff* diff_;
  absl::flat_hash_map<std::string_view, EntryId> removedByName_;
  mutable std::map<EntryId, std::deque<EntryId>> removedReaders_;
  IndexedVector<EntryId, bool> isAssigned_;
  std::vector<Fusion> fusions_;
  absl::flat_hash_map<EntryId, size_t> fusionIndices_;
};

}  // namespace

std::vector<FusionGroup> collectFusionGroups(const Graph& graph) {
  std::map<std::pair<int64_t, SubgraphId>, std::vector<NodeId>> members;
  for (const NodeId id : graph.getCalls()) {
    if (const auto group = findFusionId(graph[id])) members[{*group, graph[id].owner}].push_back(id);
  }
  std::vector<FusionGroup> groups;
  groups.reserve(members.size());
  for (auto& [key, nodes] : members) groups.push_back({key.first, std::move(nodes)});
  return groups;
}

std::vector<Fusion> recoverFusions(const Diff& diff) { return FusionRecovery(diff).recover(); }

}  // namespace passlens
