#include "core/query/search.h"

#include <algorithm>

#include <absl/strings/str_join.h>

namespace passlens {
namespace {

/// Returns true if `name` ends in `suffix` after a separator: `Conv2D-op1` is a suffix of `Default/Conv2D-op1`, but not
/// of `Default/DepthwiseConv2D-op1`.
bool hasNameSuffix(std::string_view name, std::string_view suffix) {
  if (!name.ends_with(suffix) || name.size() == suffix.size()) return false;
  return std::string_view("/-.").contains(name[name.size() - suffix.size() - 1]);
}

}  // namespace

std::vector<EntryId> searchDiff(const Diff& diff, const Query& query) {
  std::vector<EntryId> matches;
  for (const NodeId id : query.findNodes(diff.getGraphPtr(Side::After)))
    matches.push_back(diff.findEntry(Side::After, id));
  for (const NodeId id : diff.getChangeCounts().removedCount > 0 ? query.findNodes(diff.getGraphPtr(Side::Before))
                                                                 : std::vector<NodeId>()) {
    if (const EntryId entry = diff.findEntry(Side::Before, id); diff[entry].status == DiffStatus::Removed)
      matches.push_back(entry);
  }
  std::ranges::sort(matches);
  std::ranges::stable_partition(matches, [&](EntryId id) { return query.matchesOperatorOrName(diff.getNode(id)); });
  return matches;
}

NodeId getNodeByName(const Graph& graph, std::string_view name) {
  const auto findAll = [&](const auto& predicate) {
    std::vector<NodeId> found;
    std::ranges::copy_if(graph.getNodes().getIds(), std::back_inserter(found),
                         [&](NodeId id) { return predicate(graph[id]); });
    return found;
  };
  std::vector<NodeId> found = findAll([&](const Node& node) { return node.id == name; });
  // A Load may be named after its weight.
  if (found.empty()) found = findAll([&](const Node& node) { return node.isParameter() && node.name == name; });
  if (found.empty()) found = findAll([&](const Node& node) { return node.name == name; });
  if (found.empty()) found = findAll([&](const Node& node) { return hasNameSuffix(node.name, name); });
  if (found.empty() || name.empty()) throw Error(makeMessage("no node is named %1", name));
  if (found.size() == 1) return found.front();

  constexpr size_t kMaxExampleCount = 3;
  const std::string examples =
      absl::StrJoin(std::span(found).first(std::min(kMaxExampleCount, found.size())), ", ",
                    [&](std::string* out, NodeId id) { *out += graph[id].id + " " + graph[id].name; });
  throw Error(
      makeMessage("ambiguous node name %2: expected 1 match, got %1, such as %3", found.size(), name, examples));
}

}  // namespace passlens
