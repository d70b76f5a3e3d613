#include "core/diagram/pattern_diagram.h"

namespace passlens {
namespace {

std::string formatPatternTitle(const NodePattern& subpattern, Message::Translator translate) {
  if (subpattern.kind == NodePattern::Kind::Call) return subpattern.formatOperators().render(translate);
  if (subpattern.kind == NodePattern::Kind::Constant) return formatValue(subpattern.value);
  return subpattern.kind == NodePattern::Kind::Variadic ? "*, …" : "*";
}

LayoutNodeId addPatternNode(PatternDiagram& result, const NodePattern& subpattern,
                            const std::function<std::string(const std::string&)>& getBoundName,
                            Message::Translator translate) {
  std::vector<LayoutNodeId> inputs;
  for (const NodePattern& input : subpattern.inputs) {
    if (input.kind != NodePattern::Kind::Variadic || !input.name.empty())
      inputs.push_back(addPatternNode(result, input, getBoundName, translate));
  }
  const LayoutNodeId nodeId = result.diagram.nodes.add(
      {.entry = result.bindingNames.add(subpattern.name),
       .frame = FrameId(0),
       .category =
           subpattern.operators.empty() ? OpCategory::Structural : getOpCategory({.op = subpattern.operators.front()}),
       .title = formatPatternTitle(subpattern, translate),
       .subtitle = getBoundName(subpattern.name)});
  result.diagram.nodeIds.add(nodeId);
  for (const LayoutNodeId input : inputs) result.diagram.edges.push_back({.from = input, .to = nodeId});
  return nodeId;
}

}  // namespace

PatternDiagram makePatternDiagram(const NodePattern& pattern,
                                  const std::function<std::string(const std::string&)>& getBoundName,
                                  Message::Translator translate) {
  PatternDiagram result;
  result.diagram.frameTitles.add({});
  addPatternNode(result, pattern, getBoundName, translate);
  return result;
}

}  // namespace passlens
