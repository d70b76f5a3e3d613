#include "core/diff/rewrites.h"

#include <algorithm>

#include "core/ops/operators.h"

namespace passlens {
namespace {

/// A structural operator with more operands than this combines unrelated values.
constexpr size_t kMaxLocalOperandCount = 12;

class RewriteFinder {
 public:
  explicit RewriteFinder(const Diff& diff)
      : diff_(&diff), sets_(diff.getEntries().size()), isInFusion_(diff.getEntries().size(), false) {}

  std::vector<Rewrite> find(std::span<const Fusion> fusions) && {
    for (const Fusion& fusion : fusions) joinFusion(fusion);
    for (const EntryId id : diff_->getEntries().getIds()) {
      if (isEdited(id)) joinOperands(id);
      if ((*diff_)[id].status == DiffStatus::Rewired) joinReplacements(id);
    }
    for (const EntryId id : diff_->getEntries().getIds()) {
      if (isEdited(id) && isHub(id)) attachHub(id);
    }
    return collectRewrites();
  }

 private:
  /// Returns true if `id` is an added or removed call or subgraph.
  [[nodiscard]] bool isEdited(EntryId id) const {
    return id && (*diff_)[id].isAddedOrRemoved() && !diff_->getNode(id).isParameter();
  }

  /// Returns true for an UpdateState or a wide tuple. These are adjacent to every rewrite of a step and would merge
  /// them all.
  [[nodiscard]] bool isHub(EntryId id) const {
    const Node& node = diff_->getNode(id);
    return getStructuralOpKind(node) == StructuralOpKind::UpdateState ||
           (!isKernel(node) && node.operands.size() > kMaxLocalOperandCount);
  }

  void joinEntries(EntryId a, EntryId b) {
    const auto canJoin = [this](EntryId id) { return isEdited(id) && !isInFusion_[id] && !isHub(id); };
    if (canJoin(a) && canJoin(b)) sets_.mergeSets(a, b);
  }

  void joinFusion(const Fusion& fusion) {
    const auto addToFusion = [&](EntryId id) {
      isInFusion_[id] = true;
      sets_.mergeSets(id, fusion.fused);
    };
    std::vector<EntryId> kernels = fusion.members;
    kernels.push_back(fusion.fused);
    for (const EntryId kernel : kernels) {
      addToFusion(kernel);
      const Side side = (*diff_)[kernel].getLatestSide();
      for (const Use use : diff_->getGraph(side).getUsers((*diff_)[kernel].node[side])) {
        const EntryId user = diff_->findEntry(side, use.user);
        if (isEdited(user) && getStructuralOpKind(diff_->getNode(user)) == StructuralOpKind::TupleGetItem)
          addToFusion(user);
      }
    }
  }

  void joinOperands(EntryId id) {
    const Side side = (*diff_)[id].getLatestSide();
    const Node& node = diff_->getNode(id);
    for (const Operand& operand : node.operands) joinEntries(id, diff_->findEntry(side, operand.node));
    // A subgraph is added or removed together with its body.
    joinEntries(id, diff_->findEntry(side, diff_->getGraph(side)[node.owner].value));
  }

  /// Joins the old and the new operands of `user` into one rewrite.
  void joinReplacements(EntryId user) {
    const auto& before = diff_->getNode(user, Side::Before).operands;
    const auto& after = diff_->getNode(user, Side::After).operands;
    if (before.size() == after.size()) {
      for (size_t operandIndex = 0; operandIndex < before.size(); ++operandIndex) {
        joinEntries(diff_->findEntry(Side::Before, before[operandIndex].node),
                    diff_->findEntry(Side::After, after[operandIndex].node));
      }
    } else if (!isHub(user)) {
      const std::vector<EntryId> edited = collectEditedOperands(user);
      for (const EntryId operand : edited) joinEntries(operand, edited.front());
    }
  }

  [[nodiscard]] std::vector<EntryId> collectEditedOperands(EntryId id) const {
    std::vector<EntryId> edited;
    for (const Side side : kSides) {
      if (!(*diff_)[id].node[side]) continue;
      for (const Operand& operand : diff_->getNode(id, side).operands) {
        if (const EntryId entry = diff_->findEntry(side, operand.node); isEdited(entry)) edited.push_back(entry);
      }
    }
    return edited;
  }

  /// Joins `hub` to at most one adjacent rewrite.
  void attachHub(EntryId hub) {
    const std::vector<EntryId> edited = collectEditedOperands(hub);
    const auto owner = std::ranges::find_if(edited, [this](EntryId operand) { return !isHub(operand); });
    if (owner != edited.end()) sets_.mergeSets(hub, *owner);
  }

  std::vector<Rewrite> collectRewrites() {
    IndexedVector<EntryId, Rewrite> bySet(diff_->getEntries().size());
    for (const EntryId id : diff_->getEntries().getIds()) {
      if (!diff_->getNode(id).isCall()) continue;
      if (isEdited(id)) bySet[sets_.findRepresentative(id)].entries.push_back(id);
      if ((*diff_)[id].status != DiffStatus::Rewired) continue;
      std::vector<EntryId> owners = collectEditedOperands(id);
      if (owners.empty()) owners.push_back(id);
      for (const EntryId owner : owners) {
        std::vector<EntryId>& entries = bySet[sets_.findRepresentative(owner)].entries;
        if (entries.empty() || entries.back() != id) entries.push_back(id);
      }
    }
    std::vector<Rewrite> rewrites;
    for (Rewrite& rewrite : bySet) {
      if (!rewrite.entries.empty() && !splitChain(rewrite, rewrites)) rewrites.push_back(std::move(rewrite));
    }
    return rewrites;
  }

  /// If `rewrite` replaces several nodes of one operator one-for-one with nodes of another, appends one rewrite per
  /// replacement to `rewrites` and returns true. Such nodes are connected, but were rewritten separately.
  bool splitChain(const Rewrite& rewrite, std::vector<Rewrite>& rewrites) const {
    Sides<std::vector<EntryId>> edited;
    for (const EntryId id : rewrite.entries) {
      if (!isEdited(id)) continue;
      std::vector<EntryId>& sameOperatorEntries = edited[(*diff_)[id].getLatestSide()];
      if (!sameOperatorEntries.empty() && diff_->getNode(sameOperatorEntries.front()).op != diff_->getNode(id).op)
        return false;
      sameOperatorEntries.push_back(id);
    }
    if (edited.before.size() < 2 || edited.before.size() != edited.after.size()) return false;
    for (size_t i = 0; i < edited.before.size(); ++i) {
      Rewrite& replacement = rewrites.emplace_back(Rewrite{{edited.before[i], edited.after[i]}});
      for (const Use use : diff_->getGraph(Side::After).getUsers((*diff_)[edited.after[i]].node.after)) {
        const EntryId user = diff_->findEntry(Side::After, use.user);
        if ((*diff_)[user].status == DiffStatus::Rewired && replacement.entries.back() != user)
          replacement.entries.push_back(user);
      }
      std::ranges::sort(replacement.entries);
    }
    return true;
  }

  const Diff* diff_;
  DisjointSets<EntryId> sets_;
  IndexedVector<EntryId, bool> isInFusion_;
};

}  // namespace

std::vector<Rewrite> findRewrites(const Diff& diff, std::span<const Fusion> fusions) {
  return RewriteFinder(diff).find(fusions);
}

}  // namespace passlens
