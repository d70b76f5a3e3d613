#include "core/diagram/diagram.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/diagram/long_edges.h"
#include "core/diagram/visibility.h"

namespace passlens {
namespace {

/// A node with more used outputs than this shows them as one tuple.
constexpr size_t kMaxOutputCount = 5;

Message getGroupName(const GroupTree::NodeGroup& group) {
  const bool isEntirePhase = group.cell.empty();
  switch (group.phase) {
    case TrainingPhase::Forward:
      return isEntirePhase ? makeMessage("forward") : makeMessage("%1", group.cell);
    case TrainingPhase::Backward:
      return isEntirePhase ? makeMessage("backward") : makeMessage("∇ %1", group.cell);
    case TrainingPhase::Optimizer:
      return isEntirePhase ? makeMessage("optimizer") : makeMessage("optimizer %1", group.cell);
  }
  std::unreachable();
}

/// Returns the node of the collapsed `group`, titled with its cell and listing its main operators and change counts.
Diagram::DiagramNode makeGroupNode(const Diff& diff, const GroupTree::NodeGroup& group,
                                   std::span<const EntryId> entries, Message::Translator translate) {
  constexpr size_t kMaxListedOperatorCount = 2;
  Diagram::DiagramNode diagramNode{.entry = entries.front(),
                                   .category = OpCategory::Control,
                                   .title = getGroupName(group).render(translate) +
                                            (group.repeatCount > 1 ? "  × " + std::to_string(group.repeatCount) : "")};
  diagramNode.subtitle = "Σ " + std::to_string(entries.size());
  std::map<std::pair<OpCategory, std::string_view>, size_t> operators;
  std::map<DiffStatus, size_t> statuses;
  for (const EntryId id : entries) {
    ++operators[{getOpCategory(diff.getNode(id)), diff.getNode(id).op}];
    ++statuses[diff[id].status];
  }
  // Operator categories are declared in order of decreasing significance.
  for (const auto& [kind, count] : operators | std::views::take(kMaxListedOperatorCount))
    diagramNode.rows.push_back({std::string(kind.second), std::to_string(count)});
  const bool isEdited = statuses.contains(DiffStatus::Added) || statuses.contains(DiffStatus::Removed);
  for (const auto& [status, count] : statuses) {
    if (status != DiffStatus::Same && (status >= DiffStatus::Added || !isEdited))
      diagramNode.rows.push_back({.label = std::to_string(count), .status = status});
  }
  if (statuses.size() == 1) diagramNode.status = statuses.begin()->first;
  return diagramNode;
}

class DiagramBuilder {
 public:
  DiagramBuilder(const Comparison& comparison, const DiagramOptions& options, Message::Translator translate)
      : comparison_(&comparison),
        options_(&options),
        translate_(translate),
        diff_(&comparison.diff),
        contractedGraph_(*diff_, options),
        visibility_(computeVisibility(comparison, options, contractedGraph_)),
        frameIds_(visibility_.size()),
        diagram_{.nodeIds = IndexedVector<EntryId, LayoutNodeId>(visibility_.size())} {}

  Diagram build() && {
    const std::vector<NodeContent> contents = assignDiagramNodes();
    diagram_.nodes.reserve(contents.size());
    addFrames();
    for (const auto& [group, entries] : contents) {
      if (group) {
        addGroupNode(group, entries);
      } else {
        addEntryNode(entries.front());
      }
    }
    if (std::ranges::any_of(contents, [](const NodeContent& content) { return static_cast<bool>(content.group); }))
      mergeGroupEdges();
    addFusionClusters();
    if (options_->stubsLongEdges && contents.size() > kMaxUncollapsedKernelCount) replaceLongEdgesWithStubs(diagram_);
    return std::move(diagram_);
  }

 private:
  struct NodeContent {
    NodeGroupId group;
    absl::InlinedVector<EntryId, 1> entries;
  };

  std::vector<NodeContent> assignDiagramNodes() {
    const bool collapsesGroups = options_->showsEntireGraph && options_->groupExpansions;
    const auto collapsedAncestors =
        collapsesGroups ? options_->groupTree->computeCollapsedAncestors(*options_->groupExpansions, options_->focus)
                        : IndexedVector<NodeGroupId, NodeGroupId>();
    IndexedVector<NodeGroupId, LayoutNodeId> nodeIdsByGroup(collapsedAncestors.size());
    std::vector<NodeContent> contents;
    for (const EntryId id : visibility_.getIds()) {
      if (visibility_[id] == Visibility::Hidden) continue;
      const NodeGroupId group =
          collapsesGroups ? collapsedAncestors[options_->groupTree->getInnermostGroup(id)] : NodeGroupId();
      LayoutNodeId diagramNode = group ? nodeIdsByGroup[group] : LayoutNodeId();
      if (!diagramNode) {
        diagramNode = LayoutNodeId(contents.size());
        contents.emplace_back().group = group;
        if (group) nodeIdsByGroup[group] = diagramNode;
      }
      contents[(diagram_.nodeIds[id] = diagramNode).value].entries.push_back(id);
    }
    return contents;
  }

  void addGroupNode(NodeGroupId group, std::span<const EntryId> entries) {
    Diagram::DiagramNode diagramNode = makeGroupNode(*diff_, (*options_->groupTree)[group], entries, translate_);
    diagramNode.frame = frameIds_[contractedGraph_.getFrameEntry(diagramNode.entry)];
    diagramNode.group = group;
    const LayoutNodeId id = diagram_.nodes.add(std::move(diagramNode));
    for (const EntryId entry : entries) {
      for (const ContractedEdge& contractedEdge : contractedGraph_.getOutgoingEdges(entry)) {
        const LayoutNodeId to = diagram_.nodeIds[contractedEdge.to];
        if (to && to != id) diagram_.edges.push_back({id, 0, to, contractedEdge.status, contractedEdge.isControl});
      }
    }
  }

  /// Merges the parallel edges between a collapsed group and another node into one.
  void mergeGroupEdges() {
    const auto getEndpoints = [](const Diagram::DiagramEdge& edge) {
      return std::tuple(edge.from, edge.to, edge.outputIndex);
    };
    std::ranges::stable_sort(diagram_.edges, {}, getEndpoints);
    std::vector<Diagram::DiagramEdge> merged;
    for (const Diagram::DiagramEdge& edge : diagram_.edges) {
      if (merged.empty() || getEndpoints(merged.back()) != getEndpoints(edge)) merged.push_back(edge);
      if (merged.back().status != edge.status) merged.back().status = DiffStatus::Same;
      merged.back().isControl &= edge.isControl;
    }
    diagram_.edges = std::move(merged);
  }

  /// Adds one frame per drawn subgraph, with the entry graph first.
  void addFrames() {
    const Graph& graph = diff_->getGraph(Side::After);
    const EntryId entryFrame = diff_->findEntry(Side::After, graph[graph.getEntry()].value);
    for (const bool isEntryPass : {true, false}) {
      for (const EntryId id : visibility_.getIds()) {
        const EntryId frame = diagram_.nodeIds[id] ? contractedGraph_.getFrameEntry(id) : EntryId();
        if (!frame || frameIds_[frame] || (frame == entryFrame) != isEntryPass) continue;
        frameIds_[frame] = diagram_.frameTitles.add(
            formatNodeTitle(diff_->getGraph((*diff_)[frame].getLatestSide()), diff_->getNode(frame)));
      }
    }
    if (diagram_.frameTitles.size() == 1 && frameIds_[entryFrame]) diagram_.frameTitles[frameIds_[entryFrame]].clear();
  }

  [[nodiscard]] uint32_t countHiddenNeighbors(std::span<const ContractedEdge> contractedEdges,
                                              EntryId ContractedEdge::* end) const {
    uint32_t count = 0;
    for (EntryId previous; const ContractedEdge& contractedEdge : contractedEdges) {
      if (std::exchange(previous, contractedEdge.*end) != contractedEdge.*end && !diagram_.nodeIds[contractedEdge.*end])
        ++count;
    }
    return count;
  }

  /// Returns the sorted outputs of `id` that have drawn edges, or only `kEntireOutput` if there are none or more than
  /// `kMaxOutputCount`.
  [[nodiscard]] std::vector<int> collectUsedOutputs(EntryId id) const {
    std::vector<int> outputs;
    for (const ContractedEdge& contractedEdge : contractedGraph_.getOutgoingEdges(id)) {
      if (diagram_.nodeIds[contractedEdge.to]) outputs.push_back(contractedEdge.outputIndex);
    }
    std::ranges::sort(outputs);
    outputs.erase(std::ranges::unique(outputs).begin(), outputs.end());
    if (outputs.empty() || outputs.size() > kMaxOutputCount) outputs = {kEntireOutput};
    return outputs;
  }

  void addEntryNode(EntryId id) {
    const DiffEntry& entry = (*diff_)[id];
    const Node& node = diff_->getNode(id);
    Diagram::DiagramNode diagramNode{
        .entry = id,
        .frame = frameIds_[contractedGraph_.getFrameEntry(id)],
        .status = entry.status,
        .category = getOpCategory(node),
        .isContext = visibility_[id] == Visibility::Context,
        .hiddenProducerCount = countHiddenNeighbors(contractedGraph_.getIncomingEdges(id), &ContractedEdge::from),
        .hiddenUserCount = countHiddenNeighbors(contractedGraph_.getOutgoingEdges(id), &ContractedEdge::to),
        .title = formatNodeTitle(diff_->getGraph(entry.getLatestSide()), node),
        .subtitle = formatNodeSubtitle(node, options_->groupTree ? options_->groupTree->getNodeScope(id).cell : ""),
        .rows = makeNodeRows(*diff_, id, contractedGraph_.getInlineOperands(id))};

    const std::vector<int> outputs = collectUsedOutputs(id);
    if (node.type && !node.isMonad() && node.type->kind != Type::Kind::Other)
      addOutputCaptions(entry, outputs, diagramNode);
    for (const ContractedEdge& contractedEdge : contractedGraph_.getOutgoingEdges(id)) {
      if (!diagram_.nodeIds[contractedEdge.to]) continue;
      const auto output = std::ranges::find(outputs, contractedEdge.outputIndex) - outputs.begin();
      diagram_.edges.push_back({diagram_.nodeIds[id], static_cast<uint32_t>(output < std::ssize(outputs) ? output : 0),
                                diagram_.nodeIds[contractedEdge.to], contractedEdge.status, contractedEdge.isControl});
    }
    diagram_.nodes.add(std::move(diagramNode));
  }

  void addOutputCaptions(const DiffEntry& entry, std::span<const int> outputs,
                         Diagram::DiagramNode& diagramNode) const {
    const auto makeCaptions = [&](Side side) {
      return makeOutputCaptions(diff_->getGraph(side), entry.node[side], outputs);
    };
    const std::vector<OutputCaption> latestCaptions = makeCaptions(entry.getLatestSide());
    const bool mayDiffer = entry.status == DiffStatus::Changed || entry.status == DiffStatus::Rewired;
    const std::vector<OutputCaption> beforeCaptions =
        mayDiffer ? makeCaptions(Side::Before) : std::vector<OutputCaption>();
    for (size_t i = 0; i < outputs.size(); ++i)
      diagramNode.outputs.push_back({mayDiffer ? beforeCaptions[i] : latestCaptions[i], latestCaptions[i]});
  }

  void addFusionClusters() {
    for (const Side side : {Side::After, Side::Before}) {
      for (const FusionGroup& group : comparison_->fusionGroups[side]) {
        Diagram::FusionCluster cluster{.fusionId = group.id};
        bool isOnBothSides = true;
        for (const NodeId member : group.members) {
          const EntryId id = diff_->findEntry(side, member);
          isOnBothSides &= (*diff_)[id].node[getOppositeSide(side)] &&
                           findFusionId(diff_->getNode(id, getOppositeSide(side))) == group.id;
          if (diagram_.nodeIds[id] && !diagram_.nodes[diagram_.nodeIds[id]].group)
            cluster.members.push_back(diagram_.nodeIds[id]);
        }
        if (!isOnBothSides) cluster.status = side == Side::After ? DiffStatus::Added : DiffStatus::Removed;
        if (!cluster.members.empty() && (side == Side::After || !isOnBothSides))
          diagram_.fusionClusters.push_back(std::move(cluster));
      }
    }
  }

  const Comparison* comparison_;
  const DiagramOptions* options_;
  Message::Translator translate_;
  const Diff* diff_;
  ContractedGraph contractedGraph_;
  IndexedVector<EntryId, Visibility> visibility_;
  IndexedVector<EntryId, FrameId> frameIds_;
  Diagram diagram_;
};

}  // namespace

Diagram makeDiagram(const Comparison& comparison, const DiagramOptions& options, Message::Translator translate) {
  return DiagramBuilder(comparison, options, translate).build();
}

}  // namespace passlens
