#include "core/diagram/visibility.h"

#include <algorithm>

namespace passlens {
namespace {

class VisibilityBuilder {
 public:
  VisibilityBuilder(const Diff& diff, const ContractedGraph& contractedGraph)
      : diff_(&diff), contractedGraph_(&contractedGraph), visibility_(diff.getEntries().size()) {}

  void includeEntireGraph(const DiagramOptions& options) {
    for (const EntryId id : options.focus) includeEntry(id, Visibility::Focus);
    for (const EntryId id : visibility_.getIds()) {
      if (options.phase && options.groupTree->getNodeScope(id).phase != options.phase) continue;
      const bool isUnusedParameter = diff_->getNode(id).isParameter() && contractedGraph_->getOutgoingEdges(id).empty();
      if (!isUnusedParameter || (*diff_)[id].status == DiffStatus::Changed) includeEntry(id, Visibility::Focus);
    }
  }

  void includeFocusAndContext(const DiagramOptions& options) {
    for (const EntryId id : options.focus) includeEntry(id, Visibility::Focus);
    for (const EntryId id : options.revealed) includeEntry(id, Visibility::Context);

    // The users that a rewrite rewired already are its context, so they are not expanded in the first hop.
    const bool hasEdits =
        std::ranges::any_of(options.focus, [this](EntryId id) { return (*diff_)[id].isAddedOrRemoved(); });
    size_t expandedCount = 0;
    for (int hop = 0; hop < options.hopCount && expandedCount < included_.size(); ++hop) {
      for (const size_t end = included_.size(); expandedCount < end; ++expandedCount) {
        const EntryId id = included_[expandedCount];
        const bool isUser = hasEdits && (*diff_)[id].status == DiffStatus::Rewired;
        if (hop > 0 || (visibility_[id] == Visibility::Focus && !isUser))
          includeNeighbors(id, options.maxNeighborCount);
      }
      if (hop == 0) expandedCount = 0;
    }
    for (const EntryId id : options.expandedEntries) {
      if (includeEntry(id, Visibility::Context)) includeNeighbors(id, SIZE_MAX);
    }
  }

  /// Includes all members of each of `groups` that has a member in the focus, so that its fusion cluster is complete.
  void completeFusionGroups(Side side, const std::vector<FusionGroup>& groups) {
    for (const FusionGroup& group : groups) {
      const auto isFocus = [&](NodeId member) {
        return visibility_[diff_->findEntry(side, member)] == Visibility::Focus;
      };
      if (!std::ranges::any_of(group.members, isFocus)) continue;
      for (const NodeId member : group.members) includeEntry(diff_->findEntry(side, member), Visibility::Context);
    }
  }

  IndexedVector<EntryId, Visibility> takeVisibility() && { return std::move(visibility_); }

 private:
  bool includeEntry(EntryId id, Visibility visibility) {
    if (!contractedGraph_->isDrawable(id)) return false;
    if (visibility_[id] == Visibility::Hidden) included_.push_back(id);
    visibility_[id] = std::max(visibility_[id], visibility);
    return true;
  }

  void includeNeighbors(EntryId id, size_t maxNeighborCount) {
    includeEndpoints(contractedGraph_->getIncomingEdges(id), &ContractedEdge::from, maxNeighborCount);
    includeEndpoints(contractedGraph_->getOutgoingEdges(id), &ContractedEdge::to, maxNeighborCount);
  }

  /// Includes up to `maxNeighborCount` hidden endpoints of `edges`. If there are more edges than that, changed edges
  /// have priority.
  void includeEndpoints(std::span<const ContractedEdge> edges, EntryId ContractedEdge::* end, size_t maxNeighborCount) {
    sortedEdges_.assign(edges.begin(), edges.end());
    if (sortedEdges_.size() > maxNeighborCount) {
      std::ranges::stable_partition(sortedEdges_,
                                    [](const ContractedEdge& edge) { return edge.status != DiffStatus::Same; });
    }
    for (const ContractedEdge& edge : sortedEdges_) {
      if (visibility_[edge.*end] != Visibility::Hidden) continue;
      if (maxNeighborCount-- == 0) break;
      includeEntry(edge.*end, Visibility::Context);
    }
  }

  const Diff* diff_;
  const ContractedGraph* contractedGraph_;
  IndexedVector<EntryId, Visibility> visibility_;
  std::vector<EntryId> included_;
  std::vector<ContractedEdge> sortedEdges_;
};

}  // namespace

IndexedVector<EntryId, Visibility> computeVisibility(const Comparison& comparison, const DiagramOptions& options,
                                                     const ContractedGraph& contractedGraph) {
  VisibilityBuilder builder(comparison.diff, contractedGraph);
  if (options.showsEntireGraph) {
    builder.includeEntireGraph(options);
  } else {
    builder.includeFocusAndContext(options);
    for (const Side side : kSides) builder.completeFusionGroups(side, comparison.fusionGroups[side]);
  }
  return std::move(builder).takeVisibility();
}

}  // namespace passlens
