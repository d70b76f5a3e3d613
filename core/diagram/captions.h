// Builds the text of a diagram node: its title, subtitle, rows and output captions.
#pragma once

#include <string>
#include <vector>

#include "core/diagram/contracted_graph.h"

namespace passlens {

/// A line of text inside a diagram node: a weight and its shape, a list of constants, or one side of a changed
/// attribute.
struct DiagramRow {
  std::string label;
  std::string detail;
  DiffStatus status = DiffStatus::Same;
  EntryId target;  ///< For the stub of a long edge, the entry at its other end.
};

/// The type and format of an output, such as `f16 32×64×56×56` and `NC1HWC0`.
struct OutputCaption {
  std::string type;
  std::string format;

  bool operator==(const OutputCaption&) const = default;
};

/// Returns the operator of a call, the name of a parameter or subgraph, or the value of a constant.
std::string formatNodeTitle(const Graph& graph, const Node& node);

/// Returns the location of `node` in the network as a Python path, such as `features.0.conv · op17`, prefixed with `∇`
/// for a gradient. A non-empty `cell` overrides the scope in the dump.
std::string formatNodeSubtitle(const Node& node, std::string_view cell = {});

/// Returns the rows of entry `id`. If there are too many, keeps the changed rows first and ends with the number
/// omitted.
std::vector<DiagramRow> makeNodeRows(const Diff& diff, EntryId id, std::span<const InlineOperand> inlineOperands);

/// Returns one caption for each of `outputs`, which are tuple indices or `kEntireOutput`.
std::vector<OutputCaption> makeOutputCaptions(const Graph& graph, NodeId node, std::span<const int> outputs);

}  // namespace passlens
