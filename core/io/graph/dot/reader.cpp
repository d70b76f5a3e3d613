#include "core/io/graph/dot/reader.h"

#include <absl/strings/str_replace.h>

#include "core/io/graph/dot/document.h"
#include "core/io/graph/model_graph_builder.h"
#include "core/io/graph/text_ir/type_parser.h"
#include "core/io/graph/text_ir/value_parser.h"
#include "core/io/literals.h"
#include "core/io/text_scanning.h"
#include "core/ops/operators.h"

namespace passlens::dot {
namespace {

using namespace text_ir;
using std::string_view;
using Vertex = Document::Vertex;

/// Returns the text of each cell of the HTML table in `label`.
std::vector<string_view> extractTableCells(string_view label) {
  std::vector<string_view> cells;
  for (size_t openOffset = 0; (openOffset = label.find('>', label.find("<td"))) != kNotFound;) {
    label.remove_prefix(openOffset + 1);
    label.remove_prefix(cells.emplace_back(label.substr(0, label.find("</td>"))).size());
  }
  return cells;
}

/// Reverses MindSpore's escaping of `cell`: commas become line breaks, and angle brackets become corner brackets.
std::string unescapeCell(string_view cell) {
  return absl::StrReplaceAll(std::string(cell),
                             {{"<br/>", ", "}, {"「", "<"}, {"」", ">"}, {"&lt;", "<"}, {"&gt;", ">"}});
}

/// Reads MindSpore's encoding: a cluster is a subgraph, a table with ports is a call, and each use of a parameter or
/// constant is a separate vertex.
class MindSporeReader {
 public:
  explicit MindSporeReader(const Document& document) : document_(&document), callsByVertex_(document.vertices.size()) {}

  Graph readGraph() && {
    for (const auto& [name, label] : document_->clusters)
      subgraphsByUrl_["#" + name] = builder_.addSubgraph(label.substr(0, label.rfind("[managed]")));
    for (const Vertex& vertex : document_->vertices) {
      if (vertex.name.starts_with("parameters_")) declareParameters(vertex);
    }
    // The uses of a parameter in its own subgraph determine its address.
    for (const Vertex& vertex : document_->vertices) {
      if (vertex.shape == "octagon") bindParameterUse(vertex, SubgraphId(vertex.clusterIndex));
    }
    for (size_t i = document_->vertices.size(); i-- > 0;) {
      const std::vector<string_view> cells = extractTableCells(document_->vertices[i].label);
      if (string_view title = cells.empty() ? "" : cells.back(); consumePrefix(title, "CNode")) {
        Node call{.op = "call", .label = std::string(consumeGroup(title).value_or(""))};
        call.operands.resize(std::max<size_t>(cells.size(), 2) - 2);
        callsByVertex_[i] = builder_.addCall(SubgraphId(document_->vertices[i].clusterIndex), std::move(call));
      }
    }
    for (const Document::Edge& edge : document_->edges) connectEdge(edge);
    return std::move(builder_).buildGraph();
  }

 private:
  /// Declares the parameters listed in `table`. A parameter that is listed with a shape is a weight.
  void declareParameters(const Vertex& table) {
    const std::vector<string_view> cells = extractTableCells(table.label);
    const SubgraphId owner(table.clusterIndex);
    for (const string_view cell : cells | std::views::drop(1)) {
      const size_t shapeOffset = cell.ends_with(']') ? cell.rfind('[') : kNotFound;
      const NodeId id = builder_.addParameter(
          owner, {.isWeight = shapeOffset != kNotFound, .name = std::string(cell.substr(0, shapeOffset))});
      for (const SubgraphId key : {owner, SubgraphId()}) unboundParameters_.try_emplace({key, builder_[id].name}, id);
    }
  }

  NodeId bindParameterUse(const Vertex& use, SubgraphId owner) {
    NodeId& parameter = parametersByAddress_[use.name.substr(0, use.name.rfind('_'))];
    if (const auto declared = unboundParameters_.find({owner, use.label});
        !parameter && declared != unboundParameters_.end()) {
      parameter = declared->second;
      if (owner) unboundParameters_.erase(declared);
    }
    return parameter;
  }

  NodeId resolveOperand(size_t index) {
    const Vertex& vertex = document_->vertices[index];
    if (callsByVertex_[index]) return callsByVertex_[index];
    if (vertex.shape == "octagon") return bindParameterUse(vertex, {});
    if (const auto callee = subgraphsByUrl_.find(vertex.url); callee != subgraphsByUrl_.end())
      return builder_[callee->second].value;
    const std::vector<string_view> cells = extractTableCells(vertex.label);
    const std::string text = cells.size() > 1 ? unescapeCell(cells[1]) : vertex.label;
    return builder_.addConstant(parseValue(text),
                                cells.size() > 1 && cells[0].ends_with("Monad") ? makeMonadType(text) : nullptr);
  }

  void connectEdge(const Document::Edge& edge) {
    const NodeId user = callsByVertex_[edge.to];
    const auto port = parseNumber<size_t>(edge.port);
    if (!user || !port || *port > builder_[user].getInputs().size()) return;
    const std::vector<string_view> cells = extractTableCells(document_->vertices[edge.from].label);
    if (*port == 0 && !callsByVertex_[edge.from] && cells.size() > 1) {
      readOperator(cells, user);
      return;
    }
    const NodeId value = resolveOperand(edge.from);
    if (*port > 0) {
      builder_[user].operands[*port - 1].node = value;
    } else if (builder_[user].getInputs().size() == builder_[user].operands.size()) {
      builder_[user].operands.push_back({.node = value, .kind = Operand::Kind::Callee});
    }
  }

  /// Sets the operator and attributes of call `id`. `cells` contains the kind, the name, the instance name and the
  /// attributes, one per line.
  void readOperator(std::span<const string_view> cells, NodeId id) {
    Node& call = builder_[id];
    call.op = getCanonicalOperator(cells[1]);
    if (call.op == "Return") builder_[call.owner].result = id;
    if (call.op == "UpdateState") call.type = makeMonadType("U");
    std::vector<Attribute> attributes;
    for (const string_view line : splitTopLevel(cells.size() > 3 ? cells[3] : "", "<br/>")) {
      if (const size_t spaceOffset = line.find(' '); spaceOffset != kNotFound && spaceOffset > 0)
        attributes.push_back(
            {std::string(line.substr(0, spaceOffset)), parseValue(unescapeCell(line.substr(spaceOffset + 1)))});
    }
    setAttributes(call, AttributeBlock::Primitive, std::move(attributes));
  }

  const Document* document_;
  ModelGraphBuilder builder_;
  std::vector<NodeId> callsByVertex_;  ///< Indexed by vertex. Valid only for calls.
  absl::flat_hash_map<std::string, SubgraphId> subgraphsByUrl_;
  absl::flat_hash_map<std::string, NodeId> parametersByAddress_;
  /// An invalid owner maps to the outermost declaration.
  absl::flat_hash_map<std::pair<SubgraphId, std::string>, NodeId> unboundParameters_;
};

/// Converts a DOT file that MindSpore did not write. The first line of a vertex's label becomes its operator.
Graph readGenericGraph(const Document& document) {
  ModelGraphBuilder builder;
  const SubgraphId top = builder.addSubgraph(document.name);
  std::vector<NodeId> calls;
  for (const Vertex& vertex : document.vertices) {
    const std::vector<string_view> cells = extractTableCells(vertex.label);
    const std::string title =
        cells.empty() ? vertex.label.substr(0, vertex.label.find_first_of("\\\n")) : unescapeCell(cells.front());
    calls.push_back(builder.addCall(top, {.op = title.empty() ? vertex.name : title, .name = vertex.name}));
  }
  std::vector<NodeId> sinks = calls;
  for (const Document::Edge& edge : document.edges) {
    builder[calls[edge.to]].operands.push_back({.node = calls[edge.from]});
    sinks[edge.from] = {};
  }
  std::erase(sinks, NodeId());
  builder.setResults(top, sinks);
  return std::move(builder).buildGraph();
}

}  // namespace

bool matchesHeader(string_view header) {
  for (LineReader lines(header); !lines.isAtEnd();) {
    const string_view line = trimWhitespace(lines.readLine());
    if (!line.empty() && !line.starts_with("//"))
      return line.starts_with("digraph") || line.starts_with("strict digraph");
  }
  return false;
}

Graph readGraph(string_view text) {
  const Document document = parseDocument(text);
  const bool isMindSpore =
      document.name == "mindspore" && !document.clusters.empty() && text.find(">CNode") != kNotFound;
  return isMindSpore ? MindSporeReader(document).readGraph() : readGenericGraph(document);
}

}  // namespace passlens::dot
