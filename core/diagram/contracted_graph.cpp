#include "core/diagram/contracted_graph.h"

#include <algorithm>

#include "core/ops/operators.h"
#include "core/ops/ports.h"

namespace passlens {
namespace {

bool isDrawableByDefault(const Node& node) {
  if (node.isParameter()) return !node.isWeight && !node.isMonad();
  return isKernel(node) || getStructuralOpKind(node) == StructuralOpKind::Return;
}

IndexedVector<EntryId, bool> computeDrawableEntries(const Diff& diff, const DiagramOptions& options) {
  IndexedVector<EntryId, bool> isDrawable(diff.getEntries().size(), false);
  const auto markDrawable = [&](EntryId id) {
    isDrawable[id] = diff.getNode(id).kind != Node::Kind::GraphValue && (diff[id].node.after || !options.omitsRemoved);
  };
  for (const EntryId id : diff.getEntries().getIds()) {
    if (options.showsEveryNode || isDrawableByDefault(diff.getNode(id))) markDrawable(id);
  }
  std::ranges::for_each(options.revealed, markDrawable);
  return isDrawable;
}

struct Origin {
  NodeId node;
  int outputIndex = kEntireOutput;
};

/// Resolves the operands of one graph through the structural operators that are not drawable.
class OriginFinder {
 public:
  OriginFinder(const Diff& diff, Side side, const IndexedVector<EntryId, bool>& isDrawable)
      : diff_(&diff), side_(side), isDrawable_(&isDrawable), lastExpandingUser_(getGraph().getNodes().size()) {
    for (const NodeId id : getGraph().getNodes().getIds()) aliases_.add({id});
    for (const NodeId id : getGraph().getCalls()) {
      if (isHidden(id)) aliases_[id] = resolveAlias(id);
    }
  }

  /// Calls `visitOrigin(source)` for each value that `operand` resolves to. A tuple that `user` uses twice is expanded
  /// once.
  template <class Visitor>
  void forEachOrigin(NodeId operand, NodeId user, const Visitor& visitOrigin) {
    for (pending_ = {operand}; !pending_.empty();) {
      const Origin source = pending_.back() ? aliases_[pending_.back()] : Origin();
      pending_.pop_back();
      if (!source.node) continue;
      if (!isHidden(source.node)) {
        visitOrigin(source);
      } else if (getStructuralOpKind(getGraph()[source.node]) == StructuralOpKind::MakeTuple &&
                 std::exchange(lastExpandingUser_[source.node], user) != user) {
        for (const Operand& member : getGraph()[source.node].operands | std::views::reverse)
          pending_.push_back(member.node);
      }
    }
  }

 private:
  [[nodiscard]] const Graph& getGraph() const { return diff_->getGraph(side_); }
  [[nodiscard]] bool isHidden(NodeId id) const {
    return getGraph()[id].isCall() && !(*isDrawable_)[diff_->findEntry(side_, id)];
  }

  [[nodiscard]] Origin resolveAlias(NodeId id) const {
    const Node& node = getGraph()[id];
    const StructuralOpKind structuralKind = getStructuralOpKind(node);
    if (structuralKind == StructuralOpKind::MakeTuple) return {id};
    if (structuralKind == StructuralOpKind::UpdateState || node.operands.empty() || !node.operands[0].node) return {};
    const Origin forwarded = aliases_[node.operands[0].node];
    const auto index = findTupleItemIndex(getGraph(), node);
    if (!index || !forwarded.node || forwarded.outputIndex != kEntireOutput) return forwarded;
    if (!isHidden(forwarded.node)) return {forwarded.node, static_cast<int>(*index)};
    const auto& members = getGraph()[forwarded.node].operands;
    return *index < members.size() && members[*index].node ? aliases_[members[*index].node] : Origin();
  }

  const Diff* diff_;
  Side side_;
  const IndexedVector<EntryId, bool>* isDrawable_;
  IndexedVector<NodeId, Origin> aliases_;
  IndexedVector<NodeId, NodeId> lastExpandingUser_;
  std::vector<NodeId> pending_;
};

bool isControlEdge(const Node& user, size_t operandIndex, const Node& producer) {
  return producer.isMonad() || isControlUse(user, static_cast<uint32_t>(operandIndex)) ||
         user.operands[operandIndex].kind == Operand::Kind::Control;
}

/// Deduplicates `edges` from index `first` on, which all end at one node, keeping one per source value. An edge that
/// exists in both graphs gets the status Same.
void mergeSides(std::vector<ContractedEdge>& edges, size_t first) {
  const auto getSource = [](const ContractedEdge& edge) { return std::pair(edge.from, edge.outputIndex); };
  std::ranges::sort(std::span(edges).subspan(first), {}, getSource);
  size_t writeIndex = first;
  for (size_t i = first; i < edges.size(); ++i) {
    if (writeIndex == first || getSource(edges[writeIndex - 1]) != getSource(edges[i])) {
      edges[writeIndex++] = edges[i];
      continue;
    }
    if (edges[writeIndex - 1].status != edges[i].status) edges[writeIndex - 1].status = DiffStatus::Same;
    edges[writeIndex - 1].isControl &= edges[i].isControl;
  }
  edges.resize(writeIndex);
}

}  // namespace

ContractedGraph::ContractedGraph(const Diff& diff, const DiagramOptions& options)
    : diff_(&diff), isDrawable_(computeDrawableEntries(diff, options)) {
  std::array finders{OriginFinder(diff, Side::Before, isDrawable_), OriginFinder(diff, Side::After, isDrawable_)};
  std::vector<ContractedEdge> edges;
  std::vector<std::pair<EntryId, InlineOperand>> inlineOperands;
  const auto connectOperands = [&](EntryId id, Side side) {
    const Node& user = diff.getNode(id, side);
    const DiffStatus singleSideStatus = side == Side::Before ? DiffStatus::Removed : DiffStatus::Added;
    for (size_t operandIndex = 0; operandIndex < user.operands.size(); ++operandIndex) {
      finders[static_cast<size_t>(side)].forEachOrigin(
          user.operands[operandIndex].node, diff[id].node[side], [&](Origin source) {
            const EntryId from = diff.findEntry(side, source.node);
            const Node& producer = diff.getGraph(side)[source.node];
            if (from && from != id && isDrawable_[from] && getFrameEntry(from) == getFrameEntry(id)) {
              edges.push_back({from, source.outputIndex, id, options.omitsRemoved ? DiffStatus::Same : singleSideStatus,
                               isControlEdge(user, operandIndex, producer)});
            } else if (!producer.isMonad()) {
              inlineOperands.emplace_back(id, InlineOperand{side, source.node});
            }
          });
    }
  };
  for (const EntryId id : diff.getEntries().getIds()) {
    if (!isDrawable_[id]) continue;
    const size_t first = edges.size();
    if (diff[id].node.before && !options.omitsRemoved) connectOperands(id, Side::Before);
    if (diff[id].node.after) connectOperands(id, Side::After);
    mergeSides(edges, first);
  }

  const auto groupEdgesBy = [&](EntryId ContractedEdge::* end) {
    return IndexedLists<EntryId, ContractedEdge>(isDrawable_.size(), [&](const auto& add) {
      for (const ContractedEdge& edge : edges) add(edge.*end, edge);
    });
  };
  incomingEdges_ = groupEdgesBy(&ContractedEdge::to);
  outgoingEdges_ = groupEdgesBy(&ContractedEdge::from);
  inlineOperands_ = IndexedLists<EntryId, InlineOperand>(isDrawable_.size(), [&](const auto& add) {
    for (const auto& [id, inlineOperand] : inlineOperands) add(id, inlineOperand);
  });
}

EntryId ContractedGraph::getFrameEntry(EntryId id) const {
  const Side side = (*diff_)[id].getLatestSide();
  return diff_->findEntry(side, diff_->getGraph(side)[diff_->getNode(id).owner].value);
}

}  // namespace passlens
