#include "core/rewrite/journal.h"

#include "core/ir/post_order.h"

namespace passlens {
namespace {

class SnapshotBuilder {
 public:
  SnapshotBuilder(const Journal& journal, size_t editCount)
      : journal_(&journal),
        nodes_(*journal.original),
        callsBySubgraph_(journal.getSubgraphCount()),
        isKept_(journal.getSubgraphCount(), false) {
    for (const Journal::Edit& edit : std::span(journal.edits).first(editCount)) nodes_.applyEdit(edit);
    snapshotIds_ = IndexedVector<NodeId, NodeId>(nodes_.size());
  }

  GraphSnapshot build() && {
    findLiveNodes();
    data_.nodes.reserve(nodes_.size());
    for (const SubgraphId id : isKept_.getIds())
      newSubgraphIds_.add(isKept_[id] ? data_.subgraphs.add(journal_->getSubgraph(id)) : SubgraphId());
    data_.entry = newSubgraphIds_[getOriginalGraph().getEntry()];
    for (const SubgraphId id : isKept_.getIds()) {
      if (isKept_[id]) addSubgraph(id);
    }
    for (const NodeId id : data_.nodes.getIds()) {
      // NOLINTNEXTLINE(modernize-loop-convert): copying a node may reallocate the vector
      for (size_t operandIndex = 0; operandIndex < data_.nodes[id].operands.size(); ++operandIndex) {
        const NodeId producer = getOrCopyNode(data_.nodes[id].operands[operandIndex].node);
        data_.nodes[id].operands[operandIndex].node = producer;
      }
    }
    return {std::make_shared<const Graph>(std::move(data_)), std::move(snapshotIds_)};
  }

 private:
  [[nodiscard]] const Graph& getOriginalGraph() const { return *journal_->original; }

  /// Finds the live nodes: those that the entry graph depends on, and those that the dump listed without any user.
  void findLiveNodes() {
    std::vector<NodeId> roots;
    const auto keepSubgraph = [&](SubgraphId id) {
      if (isKept_[id]) return;
      isKept_[id] = true;
      roots.push_back(journal_->getSubgraph(id).result);
    };
    keepSubgraph(getOriginalGraph().getEntry());
    for (const SubgraphId id : getOriginalGraph().getSubgraphs().getIds()) {
      if (getOriginalGraph().getUsers(getOriginalGraph()[id].value).empty()) keepSubgraph(id);
    }
    for (const NodeId id : getOriginalGraph().getCalls()) {
      if (getOriginalGraph().getUsers(id).empty() && id != getOriginalGraph()[getOriginalGraph()[id].owner].result)
        roots.push_back(id);
    }
    PostOrderTraversal order(nodes_);
    for (size_t next = 0; next < roots.size(); ++next) {  // NOLINT(modernize-loop-convert): `roots` grows
      order.traverseFrom(roots[next], [&](NodeId id) {
        if (nodes_[id].owner) keepSubgraph(nodes_[id].owner);
        if (nodes_[id].isCall()) callsBySubgraph_[nodes_[id].owner].push_back(id);
      });
    }
  }

  void addSubgraph(SubgraphId id) {
    Subgraph& subgraph = data_.subgraphs[newSubgraphIds_[id]];
    const std::string name = "g" + std::to_string(newSubgraphIds_[id].value);
    const std::string prefix = id == getOriginalGraph().getEntry() ? "" : name + ":";
    data_.nodes[subgraph.value = getOrCopyNode(subgraph.value)].id = name;
    for (NodeId& parameter : subgraph.parameters) parameter = getOrCopyNode(parameter);
    for (size_t number = 0; const NodeId call : callsBySubgraph_[id]) {
      data_.nodes[getOrCopyNode(call)].id =
          prefix + (call == subgraph.result ? "return" : "%" + std::to_string(number++));
    }
    subgraph.result = getOrCopyNode(subgraph.result);
  }

  /// Returns the snapshot id of `workingId`, copying the node into the snapshot on first use.
  NodeId getOrCopyNode(NodeId workingId) {
    if (!workingId || snapshotIds_[workingId]) return workingId ? snapshotIds_[workingId] : workingId;
    Node& node = data_.nodes[snapshotIds_[workingId] = data_.nodes.add(nodes_[workingId])];
    if (node.owner) node.owner = newSubgraphIds_[node.owner];
    node.line = node.lastLine = 0;
    return snapshotIds_[workingId];
  }

  const Journal* journal_;
  WorkingCopy nodes_;
  IndexedVector<SubgraphId, std::vector<NodeId>> callsBySubgraph_;
  IndexedVector<SubgraphId, bool> isKept_;
  IndexedVector<SubgraphId, SubgraphId> newSubgraphIds_;
  IndexedVector<NodeId, NodeId> snapshotIds_;
  Graph::GraphData data_;
};

}  // namespace

const Subgraph& Journal::getSubgraph(SubgraphId id) const {
  const size_t originalCount = original->getSubgraphs().size();
  return id.value < originalCount ? (*original)[id] : newSubgraphs[id.value - originalCount];
}

WorkingCopy::WorkingCopy(const Graph& original) : editable_(original.getNodes().size()) {
  current_.reserve(original.getNodes().size());
  for (const Node& node : original.getNodes()) current_.add(&node);
}

void WorkingCopy::applyEdit(const Journal::Edit& edit) {
  if (const auto* setNode = std::get_if<Journal::SetNode>(&edit)) {
    if (setNode->id.value == size()) {
      current_.add(nullptr);
      editable_.add(nullptr);
    }
    current_[setNode->id] = setNode->node.get();
    editable_[setNode->id] = nullptr;
    return;
  }
  const auto& [use, producer] = std::get<Journal::Rewire>(edit);
  if (editable_[use.user] == nullptr)
    current_[use.user] = editable_[use.user] = &copies_.emplace_back(*current_[use.user]);
  Operand& operand = editable_[use.user]->operands[use.operandIndex];
  operand = {.node = producer, .kind = operand.kind};
}

GraphSnapshot makeSnapshot(const Journal& journal, size_t editCount) {
  if (editCount > 0) return SnapshotBuilder(journal, editCount).build();
  GraphSnapshot unchanged{.graph = journal.original};
  for (const NodeId id : journal.original->getNodes().getIds()) unchanged.snapshotIds.add(id);
  return unchanged;
}

Diff diffSnapshots(const GraphSnapshot& before, const GraphSnapshot& after) {
  NodeMapping mapping(*before.graph, *after.graph);
  for (const NodeId workingId : before.snapshotIds.getIds()) {
    const Sides<NodeId> node{before.findSnapshotId(workingId), after.findSnapshotId(workingId)};
    if (node.before && node.after && !(*after.graph)[node.after].isConstant())
      mapping.addPair(node.before, node.after, MatcherKind::Exact);
  }
  return {before.graph, after.graph, std::move(mapping)};
}

}  // namespace passlens
