#include "core/diff/matcher/by_key.h"

#include <absl/container/flat_hash_map.h>

namespace passlens {

std::vector<Sides<NodeId>> findPairsByKey(const NodeMapping& mapping, const Sides<FingerprintTable>& fingerprints,
                                          KeyFunction computeKey, TiePolicy tiePolicy) {
  struct Group {
    Sides<uint32_t> size{};
    NodeId next;  ///< The group's first unpaired node in the after graph.
  };
  const auto computeNodeKey = [&](Side side, NodeId id) {
    return mapping.getMappedNode(side, id) || mapping.getGraph(side)[id].isConstant()
               ? 0
               : computeKey(fingerprints[side][id]);
  };

  absl::flat_hash_map<Fingerprint, Group> groups;
  groups.reserve(fingerprints.after.size() - mapping.getPairs().size());
  IndexedVector<NodeId, NodeId> nextInGroup(fingerprints.after.size());
  for (const NodeId id : fingerprints.after.getIds() | std::views::reverse) {
    if (const Fingerprint digest = computeNodeKey(Side::After, id); digest != 0) {
      Group& group = groups[digest];
      nextInGroup[id] = std::exchange(group.next, id);
      ++group.size.after;
    }
  }

  std::vector<std::pair<NodeId, Group*>> members;
  for (const NodeId id : fingerprints.before.getIds()) {
    if (const auto group = groups.find(computeNodeKey(Side::Before, id)); group != groups.end()) {
      ++group->second.size.before;
      members.emplace_back(id, &group->second);
    }
  }

  std::vector<Sides<NodeId>> pairs;
  for (const auto& [id, group] : members) {
    if (group->size.before != group->size.after || (tiePolicy == TiePolicy::LeaveUnmatched && group->size.after > 1))
      continue;
    pairs.push_back({id, std::exchange(group->next, nextInGroup[group->next])});
  }
  return pairs;
}

void matchByKey(NodeMapping& mapping, const Sides<FingerprintTable>& fingerprints, KeyFunction computeKey,
                TiePolicy tiePolicy, MatcherKind matcherKind) {
  for (const auto& [before, after] : findPairsByKey(mapping, fingerprints, computeKey, tiePolicy))
    mapping.addPair(before, after, matcherKind);
}

}  // namespace passlens
