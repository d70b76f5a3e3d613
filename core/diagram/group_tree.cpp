#include "core/diagram/group_tree.h"

#include <algorithm>

#include <absl/container/flat_hash_map.h>

#include <queue>

#include "core/ops/operators.h"

namespace passlens {
namespace {

constexpr size_t kTargetNodeCount = 45;
constexpr size_t kMinGroupKernelCount = 3;

std::string_view getLastPathComponent(std::string_view cell) { return cell.substr(cell.rfind('.') + 1); }

bool isNumbered(const GroupTree::NodeGroup& group) {
  return !group.cell.empty() &&
         getLastPathComponent(group.cell).find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace

GroupTree::GroupTree(const Diff& diff) : innermostGroups_(diff.getEntries().size()), scopes_(diff.getEntries().size()) {
  const Sides<NodeScopes> scopes{diff.getChangeCounts().removedCount + diff.getChangeCounts().parameterCount > 0
                                     ? inferNodeScopes(diff.getGraph(Side::Before))
                                     : NodeScopes(),
                                 inferNodeScopes(diff.getGraph(Side::After))};
  absl::flat_hash_map<std::string, NodeGroupId> byKey;
  const auto getOrAddGroup = [&](NodeGroupId parent, const std::string& key, TrainingPhase phase,
                                 std::string_view cell) {
    const auto [iterator, isNew] = byKey.try_emplace(key, groups_.size());
    if (isNew) groups_.add({.key = key, .cell = std::string(cell), .phase = phase, .parent = parent});
    return iterator->second;
  };
  for (const EntryId id : diff.getEntries().getIds()) {
    const Side side = diff[id].getLatestSide();
    const Node& node = diff.getNode(id);
    if (node.kind == Node::Kind::GraphValue) continue;
    const auto& [phase, cell, forwardNode] = scopes_[id] = scopes[side][diff[id].node[side]];
    const Graph& graph = diff.getGraph(side);
    const EntryId frame = diff.findEntry(side, graph[node.owner].value);
    std::string key = node.owner == graph.getEntry() && diff[frame].node.after ? "" : std::to_string(frame.value);
    NodeGroupId group = getOrAddGroup({}, key, phase, "");
    if (getStructuralOpKind(node) != StructuralOpKind::Return && (node.isCall() || node.isWeight)) {
      group = getOrAddGroup(group, key += "/" + std::to_string(static_cast<int>(phase)) + "/", phase, "");
      for (size_t end = 0; end < cell.size();) {
        end = std::min(cell.find('.', end + 1), cell.size());
        group = getOrAddGroup(group, key + cell.substr(0, end), phase, std::string_view(cell).substr(0, end));
      }
    }
    innermostGroups_[id] = group;

    for (; group && isKernel(node); group = groups_[group].parent) {
      ++groups_[group].kernelCount;
      groups_[group].contentFingerprint += computeFingerprint(node.op);
    }
  }
  removeTrivialGroups();
  for (const EntryId id : diff.getEntries().getIds()) {
    if (isKernel(diff.getNode(id))) ++groups_[innermostGroups_[id]].directKernelCount;
  }
  for (const NodeGroupId id : groups_.getIds()) groupRepeatedBlocks(id);
}

/// Merges into its parent each group that has fewer than `kMinGroupKernelCount` kernels or all of the parent's kernels.
void GroupTree::removeTrivialGroups() {
  IndexedVector<NodeGroupId, NodeGroupId> replacements(groups_.size());
  for (const NodeGroupId id : groups_.getIds()) {
    NodeGroup& group = groups_[id];
    replacements[id] = id;
    if (!group.parent) continue;
    NodeGroup& parent = groups_[group.parent = replacements[group.parent]];
    if (group.kernelCount == parent.kernelCount) parent.cell = group.cell;
    if (group.kernelCount < kMinGroupKernelCount || group.kernelCount == parent.kernelCount) {
      replacements[id] = group.parent;
    } else {
      parent.children.push_back(id);
    }
  }
  for (NodeGroupId& group : innermostGroups_) group = group ? replacements[group] : group;
}

void GroupTree::groupRepeatedBlocks(NodeGroupId parent) {
  const std::vector<NodeGroupId> blocks = std::exchange(groups_[parent].children, {});
  for (auto first = blocks.begin(); first != blocks.end();) {
    const auto end = std::find_if(first + 1, blocks.end(), [&](NodeGroupId id) {
      return !isNumbered(groups_[*first]) || !isNumbered(groups_[id]) ||
             groups_[id].contentFingerprint != groups_[*first].contentFingerprint;
    });
    const auto count = static_cast<size_t>(end - first);
    NodeGroupId child = *first;
    if (count > 1 && groups_[parent].repeatCount == 1) {
      NodeGroup repeatGroup = groups_[*first];
      repeatGroup.key += "…";
      repeatGroup.cell += "…" + std::string(getLastPathComponent(groups_[end[-1]].cell));
      repeatGroup.children.assign(first, end);
      repeatGroup.directKernelCount = 0;
      repeatGroup.kernelCount *= count;
      repeatGroup.repeatCount = count;
      child = groups_.add(std::move(repeatGroup));
      for (const NodeGroupId block : std::span(first, end)) groups_[block].parent = child;
    }
    groups_[parent].children.push_back(child);
    first = end;
  }
}

void GroupTree::expandLargestGroups(NodeGroupId root, IndexedVector<NodeGroupId, bool>& isExpanded) const {
  const bool isSmall = groups_[root].kernelCount <= kMaxUncollapsedKernelCount;
  std::priority_queue<std::pair<size_t, NodeGroupId>> collapsed;
  collapsed.emplace(0, root);
  for (size_t nodeCount = 1; !collapsed.empty();) {
    const NodeGroupId id = collapsed.top().second;
    const NodeGroup& group = groups_[id];
    collapsed.pop();
    const size_t expandedNodeCount = nodeCount - 1 + group.directKernelCount + group.children.size();
    const bool isBlock =
        group.repeatCount > 1 || (isNumbered(group) && group.kernelCount * 4 < groups_[root].kernelCount);
    if (!isSmall && id != root &&
        (expandedNodeCount > kTargetNodeCount || isBlock || group.phase == TrainingPhase::Optimizer))
      continue;
    isExpanded[id] = true;
    nodeCount = expandedNodeCount;
    for (const NodeGroupId child : group.children) collapsed.emplace(groups_[child].kernelCount, child);
  }
}

IndexedVector<NodeGroupId, NodeGroupId> GroupTree::computeCollapsedAncestors(
    const GroupExpansionMap& expansions, std::span<const EntryId> visibleEntries) const {
  IndexedVector<NodeGroupId, bool> isExpanded(groups_.size(), false);
  for (const NodeGroupId id : groups_.getIds()) {
    if (!groups_[id].parent) expandLargestGroups(id, isExpanded);
  }
  for (const NodeGroupId id : groups_.getIds()) {
    if (const auto expansion = expansions.find(groups_[id].key); expansion != expansions.end() && groups_[id].parent)
      isExpanded[id] = expansion->second;
  }
  for (const EntryId entry : visibleEntries) {
    for (NodeGroupId id = innermostGroups_[entry]; id; id = groups_[id].parent) isExpanded[id] = true;
  }
  IndexedVector<NodeGroupId, NodeGroupId> collapsed(groups_.size());
  for (const NodeGroupId id : groups_.getIds()) {
    for (NodeGroupId ancestor = id; ancestor; ancestor = groups_[ancestor].parent)
      collapsed[id] = isExpanded[ancestor] ? collapsed[id] : ancestor;
  }
  return collapsed;
}

}  // namespace passlens
