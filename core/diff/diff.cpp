#include "core/diff/diff.h"

#include <algorithm>

#include "core/diff/details.h"
#include "core/diff/matcher/matcher.h"
#include "core/ops/operators.h"

namespace passlens {
namespace {

void updateChangeCounts(ChangeCounts& counts, const Node& node, const DiffEntry& entry) {
  if (node.isParameter() && entry.status != DiffStatus::Same) ++counts.parameterCount;
  if (!node.isCall()) return;
  counts.addedCount += entry.status == DiffStatus::Added ? 1 : 0;
  counts.removedCount += entry.status == DiffStatus::Removed ? 1 : 0;
  counts.rewiredCount += entry.status == DiffStatus::Rewired ? 1 : 0;
  counts.changedCount += entry.status == DiffStatus::Changed ? 1 : 0;
  counts.replacedKernelCount += entry.isAddedOrRemoved() && isKernel(node) ? 1 : 0;
}

/// Returns true if the step replaces many subgraphs and most calls. Inlining and specialization do so; a pass over a
/// single graph does not.
bool isFullRewrite(const Diff& diff) {
  constexpr int kMinReplacedSubgraphCount = 8;
  const auto replacedSubgraphCount = std::ranges::count_if(diff.getEntries().getIds(), [&](EntryId id) {
    const Node& getNode = diff.getNode(id);
    return diff[id].isAddedOrRemoved() && getNode.kind == Node::Kind::GraphValue &&
           !diff.getGraph(diff[id].getLatestSide())[getNode.owner].isFusedKernel();
  });
  const size_t callCount = diff.getGraph(Side::After).getCalls().size() + diff.getChangeCounts().removedCount;
  return replacedSubgraphCount >= kMinReplacedSubgraphCount &&
         2 * (diff.getChangeCounts().addedCount + diff.getChangeCounts().removedCount) > callCount;
}

}  // namespace

ChangeLevel ChangeCounts::getLevel() const {
  if (addedCount + removedCount + rewiredCount > 0) return ChangeLevel::Structure;
  return changedCount + parameterCount > 0 ? ChangeLevel::Attributes : ChangeLevel::None;
}

Diff::Diff(const GraphPtr& before, const GraphPtr& after) : Diff(before, after, matchNodes(*before, *after)) {}

Diff::Diff(GraphPtr before, GraphPtr after, NodeMapping mapping)
    : graphs_{std::move(before), std::move(after)}, mapping_(std::move(mapping)) {
  for (const Side side : kSides) entryIds_[side] = IndexedVector<NodeId, EntryId>(getGraph(side).getNodes().size());
  entries_.reserve(getGraph(Side::After).getNodes().size());

  const auto& beforeNodes = getGraph(Side::Before).getNodes();
  const auto addRemovedFrom = [&](size_t first) {
    for (NodeId id(first); id.value < beforeNodes.size() && !mapping_.getMappedNode(Side::Before, id); ++id.value) {
      if (!beforeNodes[id].isConstant()) addEntry({id, {}});
    }
  };
  addRemovedFrom(0);
  for (const NodeId id : getGraph(Side::After).getNodes().getIds()) {
    if (getGraph(Side::After)[id].isConstant()) continue;
    const NodeId mappedNode = mapping_.getMappedNode(Side::After, id);
    addEntry({mappedNode, id});
    if (mappedNode) addRemovedFrom(mappedNode.value + 1);
  }
  counts_.isFullRewrite = counts_.addedCount + counts_.removedCount > 0 && isFullRewrite(*this);
}

void Diff::addEntry(Sides<NodeId> nodes) {
  const EntryId id = entries_.add({nodes, computeStatus(nodes)});
  for (const Side side : kSides) {
    if (nodes[side]) entryIds_[side][nodes[side]] = id;
  }
  if (entries_[id].status != DiffStatus::Same) updateChangeCounts(counts_, getNode(id), entries_[id]);
}

DiffStatus Diff::computeStatus(Sides<NodeId> nodes) const {
  if (!nodes.before) return DiffStatus::Added;
  if (!nodes.after) return DiffStatus::Removed;
  if (graphs_.before == graphs_.after) return DiffStatus::Same;
  if (!mapping_.hasSameOperands(nodes.before, nodes.after)) return DiffStatus::Rewired;
  return compareDetails(getGraph(Side::Before)[nodes.before], getGraph(Side::After)[nodes.after]).hasChanges()
             ? DiffStatus::Changed
             : DiffStatus::Same;
}

}  // namespace passlens
