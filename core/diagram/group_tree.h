// Organizes the nodes of a diff as a tree of collapsible groups: by phase, then by cell, with consecutive identical
// blocks in one group.
#pragma once

#include <map>
#include <memory>

#include "core/analysis/node_scopes.h"
#include "core/diff/diff.h"

namespace passlens {

using NodeGroupId = Index<struct NodeGroupTag>;

/// Maps a group's key to true if the user expanded it, and false if the user collapsed it. Keys are stable across
/// steps.
using GroupExpansionMap = std::map<std::string, bool>;

class GroupTree {
 public:
  struct NodeGroup {
    std::string key;
    std::string cell;
    TrainingPhase phase = TrainingPhase::Forward;
    NodeGroupId parent;  ///< Invalid for the root group of a subgraph, which is never collapsed.
    std::vector<NodeGroupId> children;
    size_t directKernelCount = 0;  ///< Kernels that belong to no child group.
    size_t kernelCount = 0;        ///< Includes the kernels of child groups.
    size_t repeatCount = 1;        ///< The number of consecutive identical blocks in the group.
    Fingerprint contentFingerprint = 0;
  };

  explicit GroupTree(const Diff& diff);

  const NodeGroup& operator[](NodeGroupId id) const { return groups_[id]; }
  [[nodiscard]] size_t size() const { return groups_.size(); }
  /// Returns the innermost group that contains `entry`.
  [[nodiscard]] NodeGroupId getInnermostGroup(EntryId entry) const { return innermostGroups_[entry]; }
  [[nodiscard]] const NodeScope& getNodeScope(EntryId entry) const { return scopes_[entry]; }

  /// Returns, for each group, its outermost collapsed ancestor including itself, or an invalid id. By default the
  /// largest groups are expanded up to a target node count. `expansions` overrides the default, and groups that contain
  /// `visibleEntries` are always expanded.
  [[nodiscard]] IndexedVector<NodeGroupId, NodeGroupId> computeCollapsedAncestors(
      const GroupExpansionMap& expansions, std::span<const EntryId> visibleEntries) const;

 private:
  void removeTrivialGroups();
  void groupRepeatedBlocks(NodeGroupId parent);
  void expandLargestGroups(NodeGroupId root, IndexedVector<NodeGroupId, bool>& isExpanded) const;

  IndexedVector<NodeGroupId, NodeGroup> groups_;
  IndexedVector<EntryId, NodeGroupId> innermostGroups_;
  IndexedVector<EntryId, NodeScope> scopes_;
};

using GroupTreePtr = std::shared_ptr<const GroupTree>;

/// A subgraph with at most this many kernels is fully expanded.
inline constexpr size_t kMaxUncollapsedKernelCount = 150;

}  // namespace passlens
