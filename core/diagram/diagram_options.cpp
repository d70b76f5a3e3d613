#include "core/diagram/diagram_options.h"

#include <algorithm>

#include <absl/container/flat_hash_set.h>

#include "core/ops/operators.h"

namespace passlens {
namespace {

/// Appends to `revealed` the operands of `id` that are needed to show a change in structural operators: replaced
/// operands and monads.
void revealOperands(const Diff& diff, EntryId id, std::vector<EntryId>& revealed) {
  for (const Side side : kSides) {
    if (!diff[id].node[side]) continue;
    absl::flat_hash_set<EntryId> otherSideOperands;
    if (diff[id].status == DiffStatus::Rewired) {
      for (const Operand& other : diff.getNode(id, getOppositeSide(side)).operands)
        otherSideOperands.insert(diff.findEntry(getOppositeSide(side), other.node));
    }
    for (const Operand& operand : diff.getNode(id, side).operands) {
      const EntryId producer = diff.findEntry(side, operand.node);
      const bool wasReplaced = diff[id].status == DiffStatus::Rewired && !otherSideOperands.contains(producer);
      const bool isControlOperand = producer && diff.getNode(producer).isMonad() && !isKernel(diff.getNode(id));
      if (producer && (wasReplaced || isControlOperand)) revealed.push_back(producer);
    }
  }
}

void revealRewrite(const Diff& diff, const DiffPattern& pattern, const Rewrite& rewrite,
                   std::vector<EntryId>& revealed) {
  if (pattern.kind == DiffPattern::Kind::Detail) {
    revealed.push_back(rewrite.entries.front());
  } else if (pattern.hasOnlyStructuralOps || pattern.kind == DiffPattern::Kind::Rewiring) {
    for (const EntryId id : rewrite.entries) {
      revealed.push_back(id);
      revealOperands(diff, id, revealed);
    }
  }
}

DiagramOptions makeResultOptions(const Comparison& comparison) {
  return {.showsEntireGraph = true, .omitsRemoved = comparison.diff.getChangeCounts().isFullRewrite};
}

}  // namespace

DiagramOptions makeEntireGraphOptions(const Comparison& comparison) {
  const Diff& diff = comparison.diff;
  DiagramOptions options{.showsEntireGraph = true};
  for (const DiffPattern& pattern : comparison.patterns) {
    for (const Rewrite& rewrite : pattern.rewrites) {
      // An attribute or type change may affect every node or weight, so it does not reveal them.
      if (pattern.kind != DiffPattern::Kind::Detail || pattern.hasOnlyStructuralOps)
        revealRewrite(diff, pattern, rewrite, options.revealed);
    }
  }
  return options;
}

void applyGrouping(DiagramOptions& options, const Diff& diff, GroupingOptions grouping) {
  if (!grouping.groupTree && (grouping.phase || grouping.groupExpansions))
    grouping.groupTree = std::make_shared<const GroupTree>(diff);
  options.groupTree = std::move(grouping.groupTree);
  options.phase = grouping.phase;
  options.groupExpansions = std::move(grouping.groupExpansions);
  options.stubsLongEdges = grouping.stubsLongEdges;
  options.focus.append_range(grouping.focus);
}

DiagramOptions makeChangesOptions(const Comparison& comparison) {
  if (comparison.patterns.empty() || comparison.diff.getChangeCounts().isFullRewrite)
    return makeResultOptions(comparison);
  DiagramOptions options = makeEntireGraphOptions(comparison);
  options.showsEntireGraph = false;
  for (const DiffPattern& pattern : comparison.patterns) {
    for (const Rewrite& rewrite : pattern.rewrites) {
      std::ranges::copy(rewrite.entries, std::back_inserter(options.focus));
      if (!comparison.diff.getNode(rewrite.entries.front()).isCall())
        options.revealed.push_back(rewrite.entries.front());
    }
  }
  return options;
}

DiagramOptions makeRewriteOptions(const Comparison& comparison, const DiffPattern& pattern, const Rewrite& rewrite) {
  if (pattern.kind == DiffPattern::Kind::FullRewrite) return makeResultOptions(comparison);
  DiagramOptions options{.focus = rewrite.entries};
  revealRewrite(comparison.diff, pattern, rewrite, options.revealed);
  return options;
}

DiagramOptions makeFocusOptions(std::vector<EntryId> focus) { return {.focus = focus, .revealed = std::move(focus)}; }

EntryId getRepresentativeEntry(const Diff& diff, const Rewrite& rewrite) {
  return std::ranges::max(rewrite.entries, {}, [&](EntryId id) {
    const bool isEdited = diff[id].isAddedOrRemoved();
    return std::tuple(isEdited && isKernel(diff.getNode(id)), isEdited, diff[id].status == DiffStatus::Added,
                      isKernel(diff.getNode(id)));
  });
}

}  // namespace passlens
