#include "core/io/graph/text_ir/writer.h"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_join.h>

#include "core/io/graph/text_ir/printer.h"
#include "core/io/graph/text_ir/statement.h"

namespace passlens::text_ir {
namespace {

constexpr auto kAttributeBlockTitles = std::to_array<std::pair<AttributeBlock, std::string_view>>({
    {AttributeBlock::Primitive, "primitive_attrs"},
    {AttributeBlock::Node, "cnode_attrs"},
    {AttributeBlock::Primal, "cnode_primal_attrs"},
});

class Writer {
 public:
  explicit Writer(const Graph& graph)
      : graph_(&graph),
        references_(graph.getNodes().size()),
        labels_(graph.getNodes().size()),
        result_{.lines = IndexedVector<NodeId, LineRange>(graph.getNodes().size())} {
    assignSubgraphNames();
    assignNodeNames();
  }

  WrittenGraph writeGraph() && {
    const Subgraph& entry = (*graph_)[graph_->getEntry()];
    writeLine(std::format("# IR entry: @{}\n# Total subgraphs: {}\n\n# Total params: {}\n# Params:",
                          names_[graph_->getEntry()], graph_->countSubgraphsWithBody(), entry.parameters.size()));
    for (const NodeId id : entry.parameters) writeEntryParameter(id);
    const IndexedLists<SubgraphId, NodeId> calls(graph_->getSubgraphs().size(), [this](const auto& add) {
      for (const NodeId id : graph_->getCalls()) add((*graph_)[id].owner, id);
    });
    std::vector<SubgraphId> definedSubgraphs;
    std::ranges::copy_if(graph_->getSubgraphs().getIds(), std::back_inserter(definedSubgraphs),
                         [this](SubgraphId id) { return (*graph_)[id].hasBody; });
    // Subgraph ids are in order of first reference, so sort by the first call to restore file order.
    std::ranges::stable_sort(definedSubgraphs, {},
                             [&](SubgraphId id) { return calls[id].empty() ? NodeId() : calls[id].front(); });
    for (const SubgraphId id : definedSubgraphs) writeSubgraph(id, calls[id]);
    return std::move(result_);
  }

 private:
  void assignSubgraphNames() {
    absl::flat_hash_set<std::string> usedNames;
    for (const Subgraph& subgraph : graph_->getSubgraphs()) {
      std::string name = sanitizeName(subgraph.name);
      std::ranges::replace(name, ':', '_');
      while (!usedNames.insert(name).second) name += "_" + std::to_string(names_.size());
      references_[subgraph.value] = "@" + name;
      names_.add(std::move(name));
    }
  }

  /// Assigns each node its reference and label. A closure refers to a call by label, so captured calls get unique
  /// labels.
  void assignNodeNames() {
    IndexedVector<SubgraphId, size_t> callCounts(graph_->getSubgraphs().size());
    size_t parameterCount = 0;
    for (const NodeId id : graph_->getNodes().getIds()) {
      const Node& node = (*graph_)[id];
      if (node.isParameter()) references_[id] = std::format("%para{}_{}", ++parameterCount, sanitizeName(node.name));
      if (node.isConstant()) references_[id] = printValue(*node.value, node.type.get());
      if (!node.isCall() || id == (*graph_)[node.owner].result) continue;
      references_[id] = "%" + std::to_string(callCounts[node.owner]++);
      const bool isCaptured =
          std::ranges::any_of(graph_->getUsers(id), [&](Use use) { return (*graph_)[use.user].owner != node.owner; });
      labels_[id] = isCaptured ? std::format("captured{}_{}", id.value, sanitizeName(node.label)) : node.label;
    }
  }

  void writeLine(std::string_view text) {
    (result_.text += text) += '\n';
    lineCount_ += 1 + static_cast<int>(std::ranges::count(text, '\n'));
  }

  void writeEntryParameter(NodeId id) {
    const Node& node = (*graph_)[id];
    writeLine(references_[id] + (node.type ? ": " + printType(node.type.get()) : "") +
              (node.isWeight ? "  :  has_default" : "") +
              (node.kernel ? "  :  " + printDeviceTypes(node.kernel->outputs) : ""));
    result_.lines[id] = {lineCount_, lineCount_};
  }

  void writeSubgraph(SubgraphId id, std::span<const NodeId> calls) {
    const Subgraph& subgraph = (*graph_)[id];
    writeLine("\nsubgraph attr:");
    for (const auto& [key, value] : subgraph.attributes) writeLine(key + ": " + printValue(value));
    std::vector<std::string> parameters;
    std::vector<std::string> types;
    for (const NodeId parameter : id == graph_->getEntry() ? std::span<const NodeId>() : subgraph.parameters) {
      parameters.push_back(references_[parameter]);
      types.push_back(printType((*graph_)[parameter].type.get()));
    }
    if (!types.empty()) writeLine(std::format("# Parameters: {}, ({})", types.size(), absl::StrJoin(types, ", ")));
    writeLine(std::format("subgraph @{}({}) {{", names_[id], absl::StrJoin(parameters, ", ")));
    for (const NodeId call : calls) {
      if (std::ranges::contains(graph_->getData().inferenceStack, call)) writeLine("#------------------------> 0");
      result_.lines[call].first = lineCount_ + 1;
      writeCall(call);
      result_.lines[call].last = lineCount_;
    }
    writeLine("}");
  }

  [[nodiscard]] std::string formatReference(NodeId id, SubgraphId userSubgraph) const {
    if (!id) return std::string(kUnconnectedOperand);
    const Node& node = (*graph_)[id];
    return node.isCall() && node.owner != userSubgraph ? std::format("$(@{}:{})", names_[node.owner], labels_[id])
                                                       : references_[id];
  }

  void writeCall(NodeId id) {
    const Node& node = (*graph_)[id];
    std::vector<std::string> operands;
    std::vector<std::string> types;
    for (const Operand& operand : node.getInputs()) {
      operands.push_back(formatReference(operand.node, node.owner));
      types.push_back(printType(operand.node ? (*graph_)[operand.node].type.get() : nullptr));
    }
    std::string head = node.op;
    for (const Operand& operand : node.operands) {
      if (operand.kind == Operand::Kind::Control)
        operands.push_back(std::string(kControlEdgePrefix) + formatReference(operand.node, node.owner));
      if (operand.kind == Operand::Kind::Callee) head = formatReference(operand.node, node.owner);
    }
    if (head.starts_with('@')) head.insert(0, "call ");
    std::string text = references_[id].empty() ? "  " : std::format("  {}({}) = ", references_[id], labels_[id]);
    text += head + "(" + absl::StrJoin(operands, ", ") + ")";
    for (const auto& [block, title] : kAttributeBlockTitles) {
      if (const auto& attributes = node.attributeBlocks[std::to_underlying(block)])
        text += std::format(" {}: {{{}}}", title, printAttributes(*attributes));
    }
    writeLine(text);

    const auto writeTypeLine = [this](const std::string& inputs, const std::string& outputs) {
      writeLine("      : (" + inputs + ")" + (outputs.empty() ? "" : " -> (" + outputs + ")"));
    };
    if (node.type || references_[id].empty())
      writeTypeLine(absl::StrJoin(types, ", "), node.type ? printType(node.type.get()) : "");
    if (node.kernel) writeTypeLine(printDeviceTypes(node.kernel->inputs), printDeviceTypes(node.kernel->outputs));
    if (!node.name.empty()) writeLine("      # Fullname with scope: (" + node.name + ")");
    if (!node.printedScope.empty()) writeLine("      # Scope: (" + node.printedScope + ")");
    if (node.source) writeCallStacks(*node.source);
  }

  void writeCallStacks(const CallStacks& stacks) {
    for (const CallStack& stack : stacks) {
      if (stack.role == CallStack::Role::Forward) writeLine("      # Corresponding forward node candidate:");
      if (stack.role == CallStack::Role::Merged) writeLine("      # Corresponding code candidate:");
      for (const auto& frame : stack.frames | std::views::reverse)
        writeLine(std::format("      # In file {}:{}/{}/", frame->file, frame->line, frame->text));
    }
  }

  const Graph* graph_;
  IndexedVector<SubgraphId, std::string> names_;
  IndexedVector<NodeId, std::string> references_;  ///< As used in the node's own subgraph. Empty for a return.
  IndexedVector<NodeId, std::string> labels_;
  WrittenGraph result_;
  int lineCount_ = 0;
};

}  // namespace

std::string sanitizeName(std::string name) {
  const bool isBalanced =
      findTopLevel(name + "\n", "\n") == name.size() && std::ranges::count(name, '[') == std::ranges::count(name, ']');
  std::ranges::replace_if(
      name,
      [&](char c) { return isSpace(c) || std::string_view(isBalanced ? ",\"()" : ",\"()[]{}").find(c) != kNotFound; },
      '_');
  return name;
}

WrittenGraph writeGraph(const Graph& graph) { return Writer(graph).writeGraph(); }

}  // namespace passlens::text_ir
