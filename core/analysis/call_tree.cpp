#include "core/analysis/call_tree.h"

#include <algorithm>
#include <map>
#include <set>

namespace passlens {
namespace {

/// Returns `Dense_construct` for `✓2↓mindspore_nn_layer_basic_Dense_construct_14`.
std::string normalizeGraphName(std::string_view name) {
  const auto isPrefixCharacter = [](char c) {
    return static_cast<unsigned char>(c) >= 0x80 || (c >= '0' && c <= '9') || c == '_';
  };
  // Branches and loops are prefixed with arrows and check marks. Like Chinese characters they are three bytes long in
  // UTF-8, but their lead byte is 0xE2.
  while (!name.empty() && isPrefixCharacter(name.front()) &&
         (name.front() == '\xE2' || static_cast<unsigned char>(name.front()) < 0xC0))
    name.remove_prefix(1);
  name = getSubgraphNameStem(name);
  const size_t firstUppercase = name.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  const bool hasModule = name.starts_with("mindspore_") || name.starts_with("main__");
  return std::string(hasModule && firstUppercase != std::string_view::npos ? name.substr(firstUppercase) : name);
}

}  // namespace

std::vector<CallTreeRow> computeCallTree(const Graph& graph) {
  std::vector<CallTreeRow> groups;
  std::map<std::string, size_t> byName;
  IndexedVector<SubgraphId, size_t> groupIndices(graph.getSubgraphs().size());
  for (const SubgraphId id : graph.getSubgraphs().getIds()) {
    const auto [iterator, isNew] = byName.try_emplace(normalizeGraphName(graph[id].name), groups.size());
    if (isNew) groups.push_back({.name = iterator->first.empty() ? "lambda" : iterator->first});
    groups[groupIndices[id] = iterator->second].clones.push_back(id);
  }
  std::vector<std::vector<size_t>> callees(groups.size());
  for (const NodeId id : graph.getCalls()) {
    const size_t caller = groupIndices[graph[id].owner];
    ++groups[caller].callCount;
    for (const Operand& operand : graph[id].operands) {
      if (operand.node && graph[operand.node].kind == Node::Kind::GraphValue)
        callees[caller].push_back(groupIndices[graph[operand.node].owner]);
    }
  }
  std::vector<size_t> queue{groupIndices[graph.getEntry()]};
  std::set visited(queue.begin(), queue.end());
  for (size_t next = 0; next < queue.size(); ++next) {
    const size_t caller = queue[next];
    std::erase_if(callees[caller], [&](size_t callee) { return !visited.insert(callee).second; });
    for (const size_t callee : callees[caller]) groups[queue.emplace_back(callee)].depth = groups[caller].depth + 1;
  }
  std::vector<CallTreeRow> rows;
  for (std::vector pending{queue.front()}; !pending.empty();) {
    const size_t group = pending.back();
    pending.pop_back();
    rows.push_back(groups[group]);
    pending.insert(pending.end(), callees[group].rbegin(), callees[group].rend());
  }
  for (size_t group = 0; group < groups.size(); ++group) {
    if (!visited.contains(group)) rows.push_back(groups[group]);
  }
  return rows;
}

}  // namespace passlens
