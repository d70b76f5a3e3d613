#include "app/analysis/operator_counts.h"

#include <algorithm>
#include <map>

namespace passlens {

std::vector<OperatorCount> countCallsByOperator(const Graph& graph) {
  std::map<std::string_view, size_t> callCounts;
  for (const NodeId id : graph.getCalls()) ++callCounts[graph[id].op];
  std::vector<OperatorCount> operatorCounts;
  operatorCounts.reserve(callCounts.size());
  for (const auto& [op, callCount] : callCounts) operatorCounts.push_back({op, callCount});
  std::ranges::stable_sort(operatorCounts, std::greater(), &OperatorCount::callCount);
  return operatorCounts;
}

}  // namespace passlens
