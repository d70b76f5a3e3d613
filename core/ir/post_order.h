// The topological order of MindSpore's passes and dumps: depth-first post-order, with inputs from left to right.
#pragma once

#include <vector>

#include "core/ir/graph.h"

namespace passlens {

/// `Nodes` returns a `const Node&` for each id below its `size()`. The traversal is iterative because graphs can be
/// very deep.
template <class Nodes>
class PostOrderTraversal {
 public:
  explicit PostOrderTraversal(const Nodes& nodes) : nodes_(&nodes), isVisited_(nodes.size(), false) {}

  /// Calls `visitNode` for `root` and its transitive operands, skipping nodes that an earlier call visited. For a node
  /// without operands, `getBody` may return one additional dependency.
  template <class Visitor, class BodyGetter = NodeId (*)(const Node&)>
  void traverseFrom(
      NodeId root, const Visitor& visitNode, const BodyGetter& getBody = [](const Node&) { return NodeId(); }) {
    pushNode(root);
    while (!stack_.empty()) {
      const auto [id, visitedCount] = stack_.back();
      const Node& node = (*nodes_)[id];
      if (const NodeId body = node.operands.empty() ? getBody(node) : NodeId(); body && !isVisited_[body]) {
        pushNode(body);
        continue;
      }
      if (visitedCount == node.operands.size()) {
        stack_.pop_back();
        visitNode(id);
        continue;
      }
      ++stack_.back().second;
      // The callee is visited first, because MindSpore stores it at operand index 0.
      pushNode(node.operands[(visitedCount + node.getInputs().size()) % node.operands.size()].node);
    }
  }

 private:
  void pushNode(NodeId id) {
    if (!id || isVisited_[id]) return;
    isVisited_[id] = true;
    stack_.emplace_back(id, 0);
  }

  const Nodes* nodes_;
  IndexedVector<NodeId, bool> isVisited_;
  std::vector<std::pair<NodeId, size_t>> stack_;
};

}  // namespace passlens
