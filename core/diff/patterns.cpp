#include "core/diff/patterns.h"

#include <algorithm>
#include <map>

#include "core/diff/details.h"
#include "core/ops/operators.h"

namespace passlens {
namespace {

/// Counts operators and keeps their order of first occurrence.
class OperatorCounter {
 public:
  void addOperator(std::string_view op) {
    if (counts_[op]++ == 0) order_.push_back(op);
  }
  [[nodiscard]] bool empty() const { return order_.empty(); }

  /// Formats the counts, such as `Cast + 2 TransData`.
  [[nodiscard]] std::string formatAll() const { return formatOperators(order_); }

  [[nodiscard]] std::string formatMostFrequent(size_t maxOperatorCount) const {
    std::vector<std::string_view> ops = order_;
    std::ranges::stable_sort(ops, std::greater(), [this](std::string_view op) { return counts_.at(op); });
    ops.resize(std::min(maxOperatorCount, ops.size()));
    return formatOperators(ops) + (ops.size() < order_.size() ? " + …" : "");
  }

  /// Returns a fingerprint of the counts that does not depend on insertion order.
  [[nodiscard]] Fingerprint computeKey() const {
    Fingerprint computeKey = 0;
    for (const auto& [op, count] : counts_) computeKey = combineFingerprints(computeKey, computeFingerprint(op), count);
    return computeKey;
  }

 private:
  [[nodiscard]] std::string formatOperators(const std::vector<std::string_view>& ops) const {
    std::string formatAll;
    for (const std::string_view op : ops) {
      if (!formatAll.empty()) formatAll += " + ";
      if (counts_.at(op) > 1) formatAll += std::to_string(counts_.at(op)) + " ";
      formatAll += op;
    }
    return formatAll;
  }

  std::map<std::string_view, size_t> counts_;
  std::vector<std::string_view> order_;
};

class PatternFinder {
 public:
  explicit PatternFinder(const Diff& diff) : diff_(&diff) {}

  void addRewrite(Rewrite rewrite) {
    Sides<OperatorCounter> counters = countEditedOperators(rewrite, true);
    const bool hasOnlyStructuralOps = counters.before.empty() && counters.after.empty();
    if (hasOnlyStructuralOps) counters = countEditedOperators(rewrite, false);
    if (counters.before.empty() && counters.after.empty()) {
      addRewiring(std::move(rewrite));
      return;
    }
    Message summary = makeMessage("%1 → %2", counters.before.formatAll(), counters.after.formatAll());
    if (counters.before.empty()) summary = makeMessage("%1 inserted", counters.after.formatAll());
    if (counters.after.empty()) summary = makeMessage("%1 removed", counters.before.formatAll());
    addToPattern(DiffPattern::Kind::Replacement,
                 combineFingerprints(counters.before.computeKey(), counters.after.computeKey()), std::move(summary),
                 hasOnlyStructuralOps, std::move(rewrite));
  }

  void addFusionGroup(const FusionGroup& group) {
    OperatorCounter counter;
    Rewrite rewrite;
    bool isNew = false;
    for (const NodeId member : group.members) {
      const EntryId id = rewrite.entries.emplace_back(diff_->findEntry(Side::After, member));
      counter.addOperator(diff_->getNode(id).op);
      isNew |= (*diff_)[id].node.before && findFusionId(diff_->getNode(id, Side::Before)) != group.id;
    }
    if (isNew)
      addToPattern(DiffPattern::Kind::Grouping, counter.computeKey(), makeMessage("%1 grouped", counter.formatAll()),
                   false, std::move(rewrite));
  }

  void addDetails(EntryId id) {
    const DiffEntry& entry = (*diff_)[id];
    const Node& node = diff_->getNode(id);
    const auto addDetail = [&](Message summary) {
      const Fingerprint key = computeFingerprint(summary.renderEnglish());
      addToPattern(DiffPattern::Kind::Detail, key, std::move(summary), node.isCall() && !isKernel(node), {{id}});
    };
    if (node.isParameter() && entry.isAddedOrRemoved() &&
        diff_->getChangeCounts().getLevel() != ChangeLevel::Structure) {
      addDetail(entry.status == DiffStatus::Added ? makeMessage("unused parameter added")
                                                  : makeMessage("unused parameter removed"));
    }
    if (entry.status != DiffStatus::Changed) return;
    const DetailChanges changes = compareDetails(diff_->getNode(id, Side::Before), node);
    if (changes.isHostTypeChanged)
      addDetail(node.isCall() ? makeMessage("host type changed") : makeMessage("parameter's host type changed"));
    if (changes.isDeviceTypeChanged && !node.isCall()) addDetail(makeMessage("parameter's device type changed"));
    if (changes.isDeviceTypeChanged && node.isCall()) {
      addDetail(diff_->getNode(id, Side::Before).kernel ? makeMessage("device type changed")
                                                        : makeMessage("kernel selected"));
    }
    for (const auto& [key, value] : changes.attributes) {
      if ((key == kFusionIdKey || key == kFusionScopeKey) && findFusionId(node)) continue;
      if (value.before == nullptr) {
        addDetail(makeMessage("attribute %1 set", key));
      } else {
        addDetail(value.after == nullptr ? makeMessage("attribute %1 erased", key)
                                         : makeMessage("attribute %1 changed", key));
      }
    }
  }

  void addFullRewrite() {
    constexpr size_t kMaxListedOperatorCount = 4;
    Rewrite rewrite;
    for (const EntryId id : diff_->getEntries().getIds()) {
      if ((*diff_)[id].status != DiffStatus::Same && diff_->getNode(id).isCall()) rewrite.entries.push_back(id);
    }
    const Sides<OperatorCounter> counters = countEditedOperators(rewrite, true);
    const auto formatSide = [&](Side side) {
      return counters[side].empty() ? "–" : counters[side].formatMostFrequent(kMaxListedOperatorCount);
    };
    addToPattern(DiffPattern::Kind::FullRewrite, 0,
                 makeMessage("wholesale rewrite (graphs: %1 → %2): %3 → %4",
                             diff_->getGraph(Side::Before).countSubgraphsWithBody(),
                             diff_->getGraph(Side::After).countSubgraphsWithBody(), formatSide(Side::Before),
                             formatSide(Side::After)),
                 false, std::move(rewrite));
  }

  std::vector<DiffPattern> takePatterns() && {
    for (DiffPattern& pattern : patterns_) {
      if (pattern.kind != DiffPattern::Kind::Detail) continue;
      std::ranges::stable_partition(pattern.rewrites,
                                    [this](const Rewrite& r) { return isKernel(diff_->getNode(r.entries[0])); });
    }
    std::ranges::stable_sort(patterns_, {}, [](const DiffPattern& pattern) {
      return std::tuple(pattern.kind == DiffPattern::Kind::Detail, pattern.hasOnlyStructuralOps, pattern.kind,
                        -std::ssize(pattern.rewrites));
    });
    return std::move(patterns_);
  }

 private:
  /// Counts the operators that `rewrite` removed and added. A kernel that received the operands of another is counted
  /// on both sides.
  [[nodiscard]] Sides<OperatorCounter> countEditedOperators(const Rewrite& rewrite, bool kernelsOnly) const {
    const bool editsKernel = std::ranges::any_of(rewrite.entries, [this](EntryId id) {
      return (*diff_)[id].isAddedOrRemoved() && isKernel(diff_->getNode(id));
    });
    Sides<OperatorCounter> counters;
    for (const EntryId id : rewrite.entries) {
      const DiffEntry& entry = (*diff_)[id];
      const Node& node = diff_->getNode(id);
      if (kernelsOnly && !isKernel(node)) continue;
      if (entry.isAddedOrRemoved()) {
        counters[entry.getLatestSide()].addOperator(node.op);
      } else if (editsKernel && diff_->getNode(id, Side::Before).operands.size() != node.operands.size()) {
        for (const Side side : kSides) counters[side].addOperator(node.op);
      }
    }
    return counters;
  }

  void addRewiring(Rewrite rewrite) {
    const EntryId id = rewrite.entries.front();
    const Node& node = diff_->getNode(id);
    const auto collectProducers = [&](Side side) {
      std::vector<EntryId> producers;
      for (const Operand& operand : diff_->getNode(id, side).operands) {
        if (const EntryId producer = diff_->findEntry(side, operand.node)) producers.push_back(producer);
      }
      return producers;
    };
    Message summary = makeMessage("%1 rewired", node.op);
    if (collectProducers(Side::Before) == collectProducers(Side::After))
      summary = makeMessage("%1 has other constant operands", node.op);
    const Fingerprint key = computeFingerprint(summary.renderEnglish());
    addToPattern(DiffPattern::Kind::Rewiring, key, std::move(summary), !isKernel(node), std::move(rewrite));
  }

  void addToPattern(DiffPattern::Kind kind, Fingerprint patternKey, Message summary, bool hasOnlyStructuralOps,
                    Rewrite rewrite) {
    const auto [iterator, isNew] = indices_.try_emplace({kind, patternKey}, patterns_.size());
    if (isNew) patterns_.push_back({.kind = kind, .summary = std::move(summary), .hasOnlyStructuralOps = true});
    DiffPattern& pattern = patterns_[iterator->second];
    pattern.hasOnlyStructuralOps &= hasOnlyStructuralOps;
    pattern.rewrites.push_back(std::move(rewrite));
  }

  const Diff* diff_;
  std::vector<DiffPattern> patterns_;
  std::map<std::pair<DiffPattern::Kind, Fingerprint>, size_t> indices_;
};

}  // namespace

std::vector<DiffPattern> findPatterns(const Diff& diff, std::span<const Fusion> fusions) {
  PatternFinder finder(diff);
  if (diff.getChangeCounts().isFullRewrite) {
    finder.addFullRewrite();
  } else if (diff.getChangeCounts().getLevel() != ChangeLevel::None) {
    for (Rewrite& rewrite : findRewrites(diff, fusions)) finder.addRewrite(std::move(rewrite));
    for (const FusionGroup& group : collectFusionGroups(diff.getGraph(Side::After))) finder.addFusionGroup(group);
    for (const EntryId id : diff.getEntries().getIds()) finder.addDetails(id);
  }
  return std::move(finder).takePatterns();
}

}  // namespace passlens
