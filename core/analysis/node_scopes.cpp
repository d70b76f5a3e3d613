#include "core/analysis/node_scopes.h"

#include <algorithm>
#include <array>
#include <utility>

#include <absl/container/flat_hash_map.h>

#include "core/ops/attributes.h"
#include "core/ops/operators.h"
#include "core/ops/ports.h"
#include "core/support/strings.h"

namespace passlens {
namespace {

using std::string_view;

/// The maximum number of edges between a gradient and its optimizer, and between a weight and the kernel that uses it.
constexpr int kMaxHopCount = 4;

bool isNumericComponent(string_view component) {
  return !component.empty() && component.find_first_not_of("0123456789") == string_view::npos;
}

/// Returns the first `count` components of `path`.
string_view getPathPrefix(string_view path, size_t count) {
  size_t end = 0;
  for (; count > 0 && end < path.size(); --count) end = std::min(path.find('.', end + 1), path.size());
  return path.substr(0, end);
}

string_view getCommonCell(string_view a, string_view b) {
  size_t count = 0;
  while (getPathPrefix(a, count).size() < a.size() && getPathPrefix(a, count + 1) == getPathPrefix(b, count + 1))
    ++count;
  return getPathPrefix(a, count);
}

/// Returns `dumpedCell`, corrected to lie between `producerCell` and `anchorCell`, the cell of the next anchor.
std::string correctCellPath(const std::string& dumpedCell, string_view producerCell, string_view anchorCell) {
  const std::vector<string_view> components = splitString(dumpedCell, '.');
  const std::vector<string_view> producerComponents = splitString(producerCell, '.');
  std::string cell = dumpedCell;
  // A clone's path is correct except for its block indices.
  for (size_t depth = std::min(components.size(), producerComponents.size()); depth > 0; --depth) {
    if (!isNumericComponent(components[depth - 1]) || !isNumericComponent(producerComponents[depth - 1])) continue;
    const string_view block = getPathPrefix(dumpedCell, depth);
    if (block == getPathPrefix(producerCell, depth) || block == getPathPrefix(anchorCell, depth)) break;
    // The next layer of the same Sequential keeps its own index.
    const size_t sharedCount = depth == components.size() && depth == producerComponents.size() ? depth - 1 : depth;
    cell = std::string(getPathPrefix(producerCell, sharedCount)) +
           dumpedCell.substr(getPathPrefix(dumpedCell, sharedCount).size());
    break;
  }
  const string_view enclosingCell = getCommonCell(producerCell, anchorCell);
  return getCommonCell(cell, enclosingCell) == enclosingCell ? cell : std::string(enclosingCell);
}

TrainingPhase getLocalPhase(const Node& node) {
  const string_view scope = node.getScope();
  if (scope.starts_with("Gradients") || node.op.ends_with("Grad") || node.op.contains("Backprop"))
    return TrainingPhase::Backward;
  const bool updatesWeight = getOpCategory(node) == OpCategory::Optimizer && !node.op.starts_with("Assign");
  return updatesWeight || scope.contains("optimizer") ? TrainingPhase::Optimizer : TrainingPhase::Forward;
}

/// Returns the forward operator named by the attributes or scope of the gradient `node`, or an empty string.
std::string findForwardOperator(const Node& node) {
  if (const Value* name = node.findAttribute("forward_node_name"))
    return formatValue(*name).substr(0, formatValue(*name).rfind('_'));
  string_view last = node.getScope().substr(node.getScope().rfind('/') + 1);
  for (const string_view prefix : {"Grad_", "grad"}) {
    if (last.starts_with(prefix)) return std::string(last.substr(prefix.size()));
  }
  return {};
}

class ScopeInference {
 public:
  explicit ScopeInference(const Graph& graph)
      : graph_(&graph),
        scopes_(graph.size()),
        inputs_(graph.size(), [&graph](const auto& add) { listInputs(graph, add); }),
        isAnchor_(graph.size(), false) {
    std::ranges::copy_if(graph.getCalls(), std::back_inserter(kernels_),
                         [&](NodeId id) { return isKernel(graph[id]); });
  }

  NodeScopes inferScopes() && {
    for (const NodeId id : kernels_) initializeScope(id);
    for (const NodeId id : kernels_ | std::views::reverse) anchorGradients(id);
    interpolateScopes(TrainingPhase::Forward);
    linkGradients();
    interpolateScopes(TrainingPhase::Backward);
    interpolateScopes(TrainingPhase::Optimizer);
    linkGradients();
    for (const NodeId id : graph_->getNodes().getIds()) {
      const Node& node = (*graph_)[id];
      if (node.isWeight) scopes_[id].cell = getWeightCell(id);
      if (node.isCall() && !isKernel(node) && getStructuralOpKind(node) != StructuralOpKind::Return &&
          !node.operands.empty() && node.operands.back().node) {
        const NodeId scopeSource =
            node.operands[getStructuralOpKind(node) == StructuralOpKind::UpdateState ? node.operands.size() - 1 : 0]
                .node;
        if (scopeSource) scopes_[id] = {scopes_[scopeSource].phase, scopes_[scopeSource].cell};
      }
    }
    return std::move(scopes_);
  }

 private:
  /// Calls `add(kernel, producer)` for each kernel or parameter whose value a kernel uses.
  template <class Add>
  static void listInputs(const Graph& graph, const Add& add) {
    for (const NodeId id : graph.getCalls()) {
      for (const Operand& input : isKernel(graph[id]) ? graph[id].getInputs() : std::span<const Operand>()) {
        if (!input.node || graph[input.node].isMonad()) continue;
        const NodeId source = findProducer(graph, input.node).node;
        const std::array singleOperand{Operand{source}};
        for (const Operand& element : getStructuralOpKind(graph[source]) == StructuralOpKind::MakeTuple
                                          ? graph[source].getInputs()
                                          : singleOperand) {
          const NodeId producer = element.node ? findProducer(graph, element.node).node : NodeId();
          if (producer && (isKernel(graph[producer]) || graph[producer].isParameter())) add(id, producer);
        }
      }
    }
  }

  [[nodiscard]] std::string getWeightCell(NodeId weight) const {
    const std::string& name = (*graph_)[weight].name;
    return name.substr(0, name.rfind('.') == std::string::npos ? 0 : name.rfind('.'));
  }

  /// Returns the first weight with a cell that `kernel` uses, directly or through conversions, or an invalid id.
  [[nodiscard]] NodeId findWeightInput(NodeId kernel) const {
    for (NodeId input : inputs_[kernel]) {
      for (int hop = 0;
           hop < kMaxHopCount && getOpCategory((*graph_)[input]) == OpCategory::Conversion && !inputs_[input].empty();
           ++hop)
        input = inputs_[input].front();
      if ((*graph_)[input].isWeight && !getWeightCell(input).empty()) return input;
    }
    return {};
  }

  void initializeScope(NodeId id) {
    NodeScope& nodeScope = scopes_[id] = {getLocalPhase((*graph_)[id]), getCellPath((*graph_)[id].getScope())};
    for (const NodeId input : inputs_[id]) nodeScope.phase = std::max(nodeScope.phase, scopes_[input].phase);
    if (const NodeId weight = findWeightInput(id)) setAnchorCell(id, getWeightCell(weight));
  }

  /// Assigns the gradient that the optimizer kernel `update` consumes to the cell of the updated weight.
  void anchorGradients(NodeId update) {
    if (scopes_[update].phase != TrainingPhase::Optimizer || !isAnchor_[update]) return;
    NodeId id = update;
    for (int hop = 0; hop < kMaxHopCount; ++hop) {
      const auto gradient = std::ranges::find_if(inputs_[id], [&](NodeId input) {
        return scopes_[input].phase != TrainingPhase::Forward && (*graph_)[input].type &&
               (*graph_)[input].type->shape != Shape();
      });
      if (gradient == inputs_[id].end() || isAnchor_[*gradient] || graph_->getUsers(*gradient).size() > 2) return;
      setAnchorCell(id = *gradient, scopes_[update].cell);
      if (scopes_[id].phase == TrainingPhase::Backward && getOpCategory((*graph_)[id]) != OpCategory::Conversion)
        return;
    }
  }

  void setAnchorCell(NodeId id, std::string cell) {
    scopes_[id].cell = std::move(cell);
    isAnchor_[id] = true;
  }

  void interpolateScopes(TrainingPhase phase) {
    const auto isInPhase = [&](NodeId id) { return isKernel((*graph_)[id]) && scopes_[id].phase == phase; };
    IndexedVector<NodeId, NodeId> nextAnchor(graph_->size());
    for (const NodeId id : kernels_ | std::views::reverse) {
      if (isAnchor_[id]) nextAnchor[id] = id;
      for (const NodeId input : isInPhase(id) ? inputs_[id] : std::span<const NodeId>())
        nextAnchor[input] = std::min(nextAnchor[input], nextAnchor[id]);
    }
    IndexedVector<NodeId, bool> followsAnchor(graph_->size(), false);
    for (const NodeId id : kernels_) {
      if (!isInPhase(id)) continue;
      NodeId latestProducer;
      for (const NodeId input : inputs_[id]) {
        if (followsAnchor[input] && (!latestProducer || input > latestProducer)) latestProducer = input;
      }
      followsAnchor[id] = isAnchor_[id] || latestProducer;
      if (latestProducer && !isAnchor_[id])
        scopes_[id].cell = correctCellPath(scopes_[id].cell, scopes_[latestProducer].cell,
                                           nextAnchor[id] ? scopes_[nextAnchor[id]].cell : "");
    }
  }

  /// Links each gradient to a forward node with the id or operator that it names: the only such node, else the one
  /// whose values the gradient uses, else the only one in the gradient's cell.
  void linkGradients() {
    absl::flat_hash_map<std::string, std::vector<NodeId>> byKey;
    const auto getKey = [](const Node& node, const char* attribute, const std::string& op) {
      const Value* id = node.findAttribute(attribute);
      return id != nullptr ? formatValue(*id) : op;
    };
    for (const NodeId id : kernels_) {
      if (scopes_[id].phase != TrainingPhase::Forward) continue;
      const std::string key = getKey((*graph_)[id], "unique_id", (*graph_)[id].op);
      byKey[key].push_back(id);
      byKey[key + " in " + scopes_[id].cell].push_back(id);
    }
    for (const NodeId id : kernels_) {
      if (scopes_[id].phase != TrainingPhase::Backward || scopes_[id].forwardNode) continue;
      const std::string key = getKey((*graph_)[id], "forward_unique_id", findForwardOperator((*graph_)[id]));
      const auto findUnique = [&](const std::string& lookupKey) {
        const auto found = byKey.find(lookupKey);
        return found != byKey.end() && found->second.size() == 1 ? found->second.front() : NodeId();
      };
      NodeId forwardNode = findUnique(key);
      if (!forwardNode && byKey.contains(key)) forwardNode = findForwardByOperands(id, byKey[key]);
      if (!forwardNode && isAnchor_[id]) forwardNode = findUnique(key + " in " + scopes_[id].cell);
      if (forwardNode) setAnchorCell(id, scopes_[scopes_[id].forwardNode = forwardNode].cell);
    }
  }

  /// Returns the node in the sorted `candidates` whose result `gradient` uses, else the only candidate that shares an
  /// input with it, else an invalid id.
  [[nodiscard]] NodeId findForwardByOperands(NodeId gradient, const std::vector<NodeId>& candidates) const {
    for (const NodeId input : inputs_[gradient]) {
      if (std::ranges::binary_search(candidates, input)) return input;
    }
    std::vector<NodeId> sharedInputUsers;
    for (const NodeId input : inputs_[gradient]) {
      for (const Use use : graph_->getUsers(input)) {
        if (std::ranges::binary_search(candidates, use.user)) sharedInputUsers.push_back(use.user);
      }
    }
    return !sharedInputUsers.empty() &&
                   std::ranges::count(sharedInputUsers, sharedInputUsers.front()) == std::ssize(sharedInputUsers)
               ? sharedInputUsers.front()
               : NodeId();
  }

  const Graph* graph_;
  NodeScopes scopes_;
  IndexedLists<NodeId, NodeId> inputs_;
  IndexedVector<NodeId, bool> isAnchor_;
  std::vector<NodeId> kernels_;
};

}  // namespace

NodeScopes inferNodeScopes(const Graph& graph) { return ScopeInference(graph).inferScopes(); }

std::string getCellPath(string_view scope) {
  constexpr auto kWrapperCellNames = std::to_array<string_view>({"network", "_backbone", "_network", "net"});
  std::string path;
  for (const auto range : scope | std::views::split('/')) {
    const string_view component(range.begin(), range.end());
    const size_t dash = component.find('-');
    const string_view attribute = component.substr(0, dash);
    if (dash == string_view::npos || component.ends_with("-expand")) continue;
    if (path.empty() && std::ranges::find(kWrapperCellNames, attribute) != kWrapperCellNames.end()) continue;
    (path += path.empty() ? "" : ".") += attribute;
  }
  return path;
}

std::string_view getPhaseName(TrainingPhase phase) {
  switch (phase) {
    case TrainingPhase::Forward:
      return "forward";
    case TrainingPhase::Backward:
      return "backward";
    case TrainingPhase::Optimizer:
      return "optimizer";
  }
  std::unreachable();
}

std::optional<TrainingPhase> findPhaseByName(std::string_view name) {
  for (const TrainingPhase phase : {TrainingPhase::Forward, TrainingPhase::Backward, TrainingPhase::Optimizer}) {
    if (getPhaseName(phase) == name) return phase;
  }
  return {};
}

}  // namespace passlens
