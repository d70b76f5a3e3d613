#include "core/diff/step_provenance.h"

#include <algorithm>

#include "core/diff/details.h"
#include "core/diff/fusion.h"
#include "core/diff/rewrites.h"
#include "core/ops/ports.h"

namespace passlens {
namespace {

constexpr size_t kMaxOriginCount = 16;

/// Returns true if the node of entry `id` itself changed. Replacing a non-constant operand does not count as a change.
bool hasChanged(const Diff& diff, EntryId id) {
  if (diff[id].status != DiffStatus::Rewired) return diff[id].status == DiffStatus::Changed;
  const Node& before = diff.getNode(id, Side::Before);
  const Node& after = diff.getNode(id, Side::After);
  const auto isEquivalent = [&](const Operand& a, const Operand& b) {
    return !a.node || !diff.getGraph(Side::Before)[a.node].isConstant() ||
           diff.getMapping().areOperandsEquivalent(a, b);
  };
  return !std::ranges::equal(before.operands, after.operands, isEquivalent) ||
         compareDetails(before, after).hasChanges();
}

/// Returns the entries of the non-monad producers of the call `id`.
std::vector<EntryId> collectProducerEntries(const Diff& diff, EntryId id) {
  const Side side = diff[id].getLatestSide();
  std::vector<EntryId> producers;
  for (const Operand& input : diff.getNode(id).getInputs()) {
    const EntryId producer =
        input.node ? diff.findEntry(side, findProducer(diff.getGraph(side), input.node).node) : EntryId();
    if (producer && !diff.getNode(producer).isMonad()) producers.push_back(producer);
  }
  return producers;
}

/// Returns the kernels in `removed` that are most similar to `added`, by shared producers and equal scope. Returns at
/// most `kMaxOriginCount` nodes.
std::vector<NodeId> findMostSimilarOrigins(const Diff& diff, EntryId added, const std::vector<EntryId>& removed) {
  const std::vector<EntryId> inputs = collectProducerEntries(diff, added);
  std::vector<NodeId> best;
  ptrdiff_t maxSimilarity = 0;
  for (const EntryId candidate : removed) {
    const std::string_view scope = diff.getNode(candidate).getScope();
    const ptrdiff_t similarity =
        std::ranges::count_if(collectProducerEntries(diff, candidate),
                              [&](EntryId producer) { return std::ranges::contains(inputs, producer); }) +
        (!scope.empty() && scope == diff.getNode(added).getScope() ? 1 : 0);
    if (similarity > std::exchange(maxSimilarity, std::max(maxSimilarity, similarity))) best.clear();
    if (similarity == maxSimilarity && best.size() < kMaxOriginCount) best.push_back(diff[candidate].node.before);
  }
  return best;
}

void traceRewrites(const Diff& diff, StepProvenance& provenance) {
  constexpr size_t kMaxRemovedKernelCount = 256;
  const std::vector<Fusion> fusions = recoverFusions(diff);
  for (const Rewrite& rewrite : findRewrites(diff, fusions)) {
    Sides<std::vector<EntryId>> kernels;
    for (const EntryId id : rewrite.entries) {
      if (diff[id].isAddedOrRemoved() && isKernel(diff.getNode(id))) kernels[diff[id].getLatestSide()].push_back(id);
    }
    if (kernels.before.empty() || kernels.before.size() > kMaxRemovedKernelCount) continue;
    for (const EntryId added : kernels.after) {
      std::vector<NodeId>& nodeOrigins = provenance.origins[diff[added].node.after];
      if (kernels.after.size() > 1) nodeOrigins = findMostSimilarOrigins(diff, added, kernels.before);
      for (const EntryId removed : kernels.after.size() > 1 ? std::vector<EntryId>() : kernels.before)
        nodeOrigins.push_back(diff[removed].node.before);
    }
  }
}

/// Records the origins of added kernels by operator and source location, which are the only link between a node and its
/// copy after inlining.
void traceCopies(const Diff& diff, StepProvenance& provenance) {
  const auto computeKey = [](const Node& node, bool includesScope) {
    const SourceLine& line = *node.source->front().frames.front();
    return combineFingerprints(computeFingerprint(node.op), computeFingerprint(line.file),
                               static_cast<Fingerprint>(line.line),
                               includesScope ? computeFingerprint(node.getScope()) : 0);
  };
  absl::flat_hash_map<Fingerprint, NodeId> originalsByKey;
  for (const DiffStatus status : {DiffStatus::Removed, DiffStatus::Added}) {
    for (const EntryId id : diff.getEntries().getIds()) {
      const Node& node = diff.getNode(id);
      if (diff[id].status != status || !isKernel(node) || !node.source || node.source->empty()) continue;
      for (const bool includesScope : {true, false}) {
        if (status == DiffStatus::Removed)
          originalsByKey.try_emplace(computeKey(node, includesScope), diff[id].node.before);
        const auto original =
            status == DiffStatus::Added ? originalsByKey.find(computeKey(node, includesScope)) : originalsByKey.end();
        if (original != originalsByKey.end())
          provenance.origins.try_emplace(diff[id].node.after, std::vector{original->second});
      }
    }
  }
}

}  // namespace

StepProvenance::StepProvenance(const Diff& diff) : isChanged(diff.getGraph(Side::After).size(), false) {
  for (const Side side : kSides) mappedNodes[side] = IndexedVector<NodeId, NodeId>(diff.getGraph(side).size());
  for (const EntryId id : diff.getEntries().getIds()) {
    const auto [before, after] = diff[id].node;
    if (!before || !after) continue;
    mappedNodes.before[before] = after;
    mappedNodes.after[after] = before;
    isChanged[after] = hasChanged(diff, id);
  }
  if (diff.getChangeCounts().replacedKernelCount > 0)
    (diff.getChangeCounts().isFullRewrite ? traceCopies : traceRewrites)(diff, *this);
}

}  // namespace passlens
