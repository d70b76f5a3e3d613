#include "core/ir/graph.h"

#include <algorithm>
#include <utility>

namespace passlens {

std::span<const Operand> Node::getInputs() const {
  size_t count = operands.size();
  while (count > 0 && operands[count - 1].kind != Operand::Kind::Data) --count;
  return {operands.data(), count};
}

NodeId Node::getCallee() const {
  return !operands.empty() && operands.back().kind == Operand::Kind::Callee ? operands.back().node : NodeId();
}

std::string_view Node::getScope() const {
  const size_t slashOffset = name.rfind('/');
  return isCall() && slashOffset != std::string::npos ? std::string_view(name).substr(0, slashOffset) : printedScope;
}

std::string_view Node::getShortName() const {
  if (name.empty()) return isCall() ? op : id;
  return isCall() ? std::string_view(name).substr(name.rfind('/') + 1) : name;
}

const Value* Node::findAttribute(std::string_view key) const {
  for (const auto& block : attributeBlocks) {
    if (const Value* found = block ? block->find(key) : nullptr) return found;
  }
  return nullptr;
}

std::vector<const Attribute*> Node::getAttributes() const {
  std::vector<const Attribute*> merged;
  for (const auto& block : attributeBlocks) {
    if (!block) continue;
    for (const Attribute& attribute : *block) merged.push_back(&attribute);
  }
  std::ranges::stable_sort(merged, {}, &Attribute::key);
  merged.erase(std::ranges::unique(merged, {}, &Attribute::key).begin(), merged.end());
  return merged;
}

void Graph::GraphData::addWarning(int line, Message cause) {
  constexpr size_t kMaxDiagnosticCount = 20;
  if (diagnostics.size() < kMaxDiagnosticCount) diagnostics.push_back({.line = line, .cause = std::move(cause)});
  if (diagnostics.size() == kMaxDiagnosticCount)
    diagnostics.push_back({.cause = makeMessage("further diagnostics are omitted")});
}

void Graph::GraphData::markTruncated(int line, Message cause) {
  if (!std::exchange(isTruncated, true))
    diagnostics.insert(diagnostics.begin(), {.line = line, .cause = std::move(cause)});
}

Graph::Graph(GraphData data) : data_(std::move(data)) {
  for (const NodeId id : getNodes().getIds()) {
    if (getNodes()[id].isCall()) calls_.push_back(id);
  }
  users_ = IndexedLists<NodeId, Use>(getNodes().size(), [this](const auto& add) {
    for (const NodeId user : calls_) {
      for (uint32_t operandIndex = 0; const Operand& operand : getNodes()[user].operands) {
        if (operand.node) add(operand.node, Use{user, operandIndex});
        ++operandIndex;
      }
    }
  });
}

size_t Graph::countSubgraphsWithBody() const {
  return static_cast<size_t>(std::ranges::count_if(getSubgraphs(), &Subgraph::hasBody));
}

std::string_view getSubgraphNameStem(std::string_view subgraphName) {
  const size_t first = subgraphName.find_first_not_of("0123456789_");
  const size_t last = subgraphName.find_last_not_of("0123456789_.");
  if (first == std::string_view::npos || last == std::string_view::npos) return {};
  return subgraphName.substr(first, last - first + 1);
}

}  // namespace passlens
