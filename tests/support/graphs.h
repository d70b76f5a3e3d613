// Builds small inline graphs for tests.
#pragma once

#include <string>
#include <vector>

#include "core/diff/comparison.h"

namespace passlens::test {

/// Returns a complete text IR file from the `lines` of one subgraph, such as `%0 = Add(%a, %w1)`.
///
/// `%a`, `%b` and `%c` are inputs, and `%w1` and `%w2` are weights. A line may end in `# full/name`, and lines that
/// start with `:` or `#` are copied as details of the preceding node. The graph returns its last node, unless `lines`
/// ends with its own Return.
std::string makeIrText(const std::vector<std::string>& lines, std::string_view entryName = "g");

GraphPtr parseGraphText(std::string_view text);
inline GraphPtr makeGraphFromLines(const std::vector<std::string>& lines) { return parseGraphText(makeIrText(lines)); }
Comparison compareGraphs(const std::vector<std::string>& before, const std::vector<std::string>& after);

/// Returns the first call of the operator `op`. Throws `std::out_of_range` if there is none.
NodeId getCallByOperator(const Graph& graph, std::string_view op);
const Node& getNodeByOperator(const Graph& graph, std::string_view op);
/// Returns the operator, name or value of each input of `call`.
std::vector<std::string> getInputTitles(const Graph& graph, const Node& call);
std::vector<std::string> getOperatorsByStatus(DiffStatus status, const Diff& diff);
/// Returns each pattern of `comparison`, formatted as `2 × summary`.
std::vector<std::string> getPatternSummaries(const Comparison& comparison);

}  // namespace passlens::test
