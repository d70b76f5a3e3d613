#include "app/analysis/passes/replay_differences.h"

#include <algorithm>
#include <cmath>

#include "core/diff/details.h"
#include "core/diff/matcher/matcher.h"
#include "core/ops/operators.h"
#include "sim/runtime/runtime_value.h"

namespace passlens {
namespace {

/// Returns true if a dump could print `exact` as `printed`. A dump rounds elements to the dtype and omits those of a
/// large tensor.
bool matchesPrintedLiteral(const TensorLiteral& exact, const TensorLiteral& printed) {
  constexpr double kRelativeTolerance = 1e-3;
  if (exact.dtype != printed.dtype || computeElementCount(exact.shape) != computeElementCount(printed.shape))
    return false;
  if (exact.isElided() || printed.isElided()) return true;
  const sim::Tensor exactElements = sim::parseLiteralElements(exact);
  const sim::Tensor printedElements = sim::parseLiteralElements(printed);
  return exactElements.getElementCount() == printedElements.getElementCount() &&
         std::ranges::all_of(std::views::iota(int64_t{0}, exactElements.getElementCount()), [&](int64_t i) {
           return std::abs(exactElements.getElement(i) - printedElements.getElement(i)) <=
                  kRelativeTolerance * std::abs(printedElements.getElement(i));
         });
}

bool haveSameOperands(const Diff& diff, EntryId id) {
  const auto findLiteral = [&](Side side, const Operand& operand) {
    const Node* node = operand.node ? &diff.getGraph(side)[operand.node] : nullptr;
    return node != nullptr && node->value ? node->value->getIf<TensorLiteral>() : nullptr;
  };
  return std::ranges::equal(diff.getNode(id, Side::Before).operands, diff.getNode(id, Side::After).operands,
                            [&](const Operand& replayed, const Operand& dumped) {
                              const TensorLiteral* a = findLiteral(Side::Before, replayed);
                              const TensorLiteral* b = findLiteral(Side::After, dumped);
                              return diff.getMapping().areOperandsEquivalent(replayed, dumped) ||
                                     (a != nullptr && b != nullptr && matchesPrintedLiteral(*a, *b));
                            });
}

/// Compares the kernel types, ignoring input shapes: the dump derives those from the producer, not from the kernel.
bool haveSameKernel(const Node& replayed, const Node& dumped) {
  if (!replayed.kernel || !dumped.kernel) return replayed.kernel == dumped.kernel;
  return replayed.kernel->outputs == dumped.kernel->outputs &&
         std::ranges::equal(replayed.kernel->inputs, dumped.kernel->inputs, [](DeviceType a, const DeviceType& b) {
           a.shape = b.shape;
           return a == b;
         });
}

MatchResult checkEntryMatchesDump(const Diff& diff, EntryId id, bool typeMayBeStale) {
  const std::string name = getDisplayName(diff.getNode(id));
  if (diff[id].status == DiffStatus::Added) return failMatch("only the dump has %1", name);
  if (diff[id].status == DiffStatus::Removed) return failMatch("only the replay has %1", name);
  if (!haveSameOperands(diff, id)) return failMatch("%1 has different operands", name);
  const Node& replayed = diff.getNode(id, Side::Before);
  const Node& dumped = diff.getNode(id, Side::After);
  const DetailChanges changes = compareDetails(replayed, dumped);
  // The compiler often leaves the structural nodes that it creates without a type.
  if (changes.isHostTypeChanged && isKernel(replayed) && !typeMayBeStale)
    return failMatch("%1 has type %2 in the dump and %3 in the replay", name, formatType(*dumped.type),
                     formatType(*replayed.type));
  if (changes.isDeviceTypeChanged && !haveSameKernel(replayed, dumped))
    return failMatch("%1 has a different kernel", name);
  const auto attribute = std::ranges::find_if_not(changes.attributes, isCompilerAnnotation, &AttributeChange::key);
  return attribute == changes.attributes.end()
             ? MatchResult()
             : failMatch("%1 has a different value of attribute %2", name, attribute->key);
}

}  // namespace

std::vector<Message> findDifferencesFromDump(const PassRun& run, const GraphPtr& dumpedGraph) {
  // A miscompile in a release can change a shape, which the compiler then propagates through the calls that the pass
  // kept.
  IndexedVector<NodeId, bool> mayBeStale(run.getOutputGraph()->size(), false);
  for (const NodeId id : run.hasMiscompile() ? run.getInputGraph()->getCalls() : std::span<const NodeId>()) {
    if (const NodeId resultNode = run.rewriteResult.result.findSnapshotId(id)) mayBeStale[resultNode] = true;
  }
  const Diff diff(run.getOutputGraph(), dumpedGraph,
                  matchNodes(*run.getOutputGraph(), *dumpedGraph, NamePolicy::Ignore));
  std::vector<Message> differences;
  for (const EntryId id : diff.getEntries().getIds()) {
    if (diff[id].status == DiffStatus::Same || !diff.getNode(id).isCall()) continue;
    if (auto result = checkEntryMatchesDump(diff, id, diff[id].node.before && mayBeStale[diff[id].node.before]);
        !result)
      differences.push_back(std::move(result).error());
  }
  return differences;
}

}  // namespace passlens
