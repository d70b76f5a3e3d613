#include "tests/support/graphs.h"

#include <algorithm>

#include <absl/strings/str_replace.h>

#include "core/diagram/captions.h"
#include "core/io/graph/text_ir/reader.h"

namespace passlens::test {

std::string makeIrText(const std::vector<std::string>& lines, std::string_view entryName) {
  const std::string tensorTypeText = "<Tensor[Float32], (2, 3)>";
  const std::string weightTypeText = "<Ref[Tensor[Float32]], (2, 3)>";
  std::string text = "# IR entry: @" + std::string(entryName) + "\n%para1_a: " + tensorTypeText +
                     "\n%para2_b: " + tensorTypeText + "\n%para3_c: " + tensorTypeText +
                     "\n%para4_w1: " + weightTypeText + "\n%para5_w2: " + weightTypeText + "\n\nsubgraph @" +
                     std::string(entryName) + "() {\n";
  std::string lastResult = "%a";
  for (const std::string& line : lines) {
    if (line.starts_with(':') || line.starts_with('#')) {
      text += "      " + line + "\n";
      continue;
    }
    const size_t nameOffset = line.find(" # ");
    lastResult = line.starts_with('%') ? line.substr(0, line.find(' ')) : "";
    text += "  " + (lastResult.empty() ? "" : lastResult + "(y)") +
            line.substr(lastResult.size(), nameOffset - lastResult.size()) + "\n";
    if (nameOffset != std::string::npos) text += "      # Fullname with scope: (" + line.substr(nameOffset + 3) + ")\n";
  }
  if (!lastResult.empty()) text += "  Return(" + lastResult + ")\n";
  return absl::StrReplaceAll(
      text + "}\n",
      {{"%a", "%para1_a"}, {"%b", "%para2_b"}, {"%c", "%para3_c"}, {"%w1", "%para4_w1"}, {"%w2", "%para5_w2"}});
}

GraphPtr parseGraphText(std::string_view text) { return std::make_shared<const Graph>(text_ir::readGraph(text)); }

Comparison compareGraphs(const std::vector<std::string>& before, const std::vector<std::string>& after) {
  return Comparison(Diff(makeGraphFromLines(before), makeGraphFromLines(after)));
}

NodeId getCallByOperator(const Graph& graph, std::string_view op) {
  const auto found = std::ranges::find(graph.getCalls(), op, [&](NodeId id) { return std::string_view(graph[id].op); });
  if (found == graph.getCalls().end()) throw std::out_of_range("no call of " + std::string(op));
  return *found;
}

const Node& getNodeByOperator(const Graph& graph, std::string_view op) { return graph[getCallByOperator(graph, op)]; }

std::vector<std::string> getInputTitles(const Graph& graph, const Node& call) {
  std::vector<std::string> inputs;
  for (const Operand& operand : call.getInputs())
    inputs.push_back(operand.node ? formatNodeTitle(graph, graph[operand.node]) : "?");
  return inputs;
}

std::vector<std::string> getOperatorsByStatus(DiffStatus status, const Diff& diff) {
  std::vector<std::string> operators;
  for (const EntryId id : diff.getEntries().getIds()) {
    if (diff[id].status == status && diff.getNode(id).isCall()) operators.push_back(diff.getNode(id).op);
  }
  return operators;
}

std::vector<std::string> getPatternSummaries(const Comparison& comparison) {
  std::vector<std::string> patterns;
  patterns.reserve(comparison.patterns.size());
  for (const DiffPattern& pattern : comparison.patterns)
    patterns.push_back(std::to_string(pattern.rewrites.size()) + " × " + pattern.summary.renderEnglish());
  return patterns;
}

}  // namespace passlens::test
