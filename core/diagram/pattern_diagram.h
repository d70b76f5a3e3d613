// Converts a rule's pattern to a diagram, which is drawn beside the graph.
#pragma once

#include "core/diagram/diagram.h"
#include "core/rewrite/node_pattern.h"

namespace passlens {

struct PatternDiagram {
  Diagram diagram;  ///< One node per subpattern. Entry ids equal node ids.
  IndexedVector<EntryId, std::string> bindingNames;
};

/// Builds the diagram of `pattern`. `getBoundName(name)` returns the text for the node bound to `name` in the current
/// match, or an empty string.
PatternDiagram makePatternDiagram(const NodePattern& pattern,
                                  const std::function<std::string(const std::string&)>& getBoundName,
                                  Message::Translator translate);

}  // namespace passlens
