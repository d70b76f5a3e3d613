#include "core/diff/kernel_count_summary.h"

#include <algorithm>
#include <map>

#include "core/analysis/node_scopes.h"
#include "core/ops/operators.h"

namespace passlens {
namespace {

template <class NameGetter>
std::vector<KernelCountSummary::CountRow> countKernelsBy(const Diff& diff, const NameGetter& getName) {
  std::map<std::string, Sides<size_t>> counts;
  for (const Side side : kSides) {
    for (const Node& node : diff.getGraph(side).getNodes()) {
      if (isKernel(node)) ++counts[getName(node)][side];
    }
  }
  std::vector<KernelCountSummary::CountRow> rows;
  for (const auto& [name, kernelCounts] : counts) {
    if (kernelCounts.before != kernelCounts.after) rows.push_back({name, kernelCounts});
  }
  std::ranges::stable_sort(rows, std::greater(), [](const KernelCountSummary::CountRow& row) {
    return std::max(row.kernelCounts.before, row.kernelCounts.after) -
           std::min(row.kernelCounts.before, row.kernelCounts.after);
  });
  return rows;
}

}  // namespace

KernelCountSummary summarizeKernelCounts(const Diff& diff) {
  return {countKernelsBy(diff, [](const Node& node) { return node.op; }), countKernelsBy(diff, [](const Node& node) {
            const std::string cell = getCellPath(node.getScope());
            return (node.getScope().starts_with("Gradients") ? "∇ " : "") + cell.substr(0, cell.find('.'));
          })};
}

}  // namespace passlens
