#include "core/io/graph/dot/document.h"

#include <algorithm>
#include <map>
#include <memory>

#include <absl/container/flat_hash_map.h>

#include "core/io/graph/dot/edge_limit.h"
#include "core/io/text_scanning.h"
#include "core/support/diagnostic.h"
#include "core/support/graphviz.h"

namespace passlens::dot {
namespace {

using AgraphPtr = std::unique_ptr<Agraph_t, decltype(&agclose)>;

std::string& getErrorBuffer() {
  static std::string text;
  return text;
}

/// Returns the I/O discipline with which cgraph reads from a `std::string_view`.
Agdisc_t* getStringViewDiscipline() {
  static Agiodisc_t io{.afread = [](void* channel, char* buffer, int size) {
    auto& rest = *static_cast<std::string_view*>(channel);
    const size_t count = rest.copy(buffer, static_cast<size_t>(size));
    rest.remove_prefix(count);
    return static_cast<int>(count);
  }};
  static Agdisc_t discipline{AgDefaultDisc.mem, AgDefaultDisc.id, &io};
  return &discipline;
}

AgraphPtr parseAgraph(std::string_view text) {
  getErrorBuffer().clear();
  agseterrf([](char* chunk) {  // NOLINT(readability-non-const-parameter): cgraph's signature
    getErrorBuffer() += chunk;
    return 0;
  });
  agreadline(1);
  AgraphPtr graph(agread(&text, getStringViewDiscipline()), agclose);
  // Consume the remaining graphs: the lexer is global and would pass unread input to the next parse.
  while (graph && AgraphPtr(agread(&text, getStringViewDiscipline()), agclose)) {
  }
  if (graph) return graph;
  constexpr std::string_view kLinePrefix = "in line ";
  std::string_view line = getErrorBuffer();
  line.remove_prefix(std::min(line.size(), std::min(line.find(kLinePrefix), line.size()) + kLinePrefix.size()));
  throw Error(
      Diagnostic{.line = text_ir::consumeNumber<int>(line).value_or(0), .cause = makeMessage("invalid DOT syntax")});
}

std::string getAttribute(void* object, std::string key) {
  const char* value = agget(object, key.data());
  return value != nullptr ? value : "";
}

}  // namespace

Document parseDocument(std::string_view text) {
  checkEdgeCount(text);
  const auto lock = lockGraphviz();
  const AgraphPtr graph = parseAgraph(text);
  Document document{.name = agnameof(graph.get())};
  absl::flat_hash_map<const Agnode_t*, size_t> vertexIndices;
  for (Agnode_t* node = agfstnode(graph.get()); node != nullptr; node = agnxtnode(graph.get(), node)) {
    vertexIndices[node] = document.vertices.size();
    document.vertices.push_back(
        {agnameof(node), getAttribute(node, "label"), getAttribute(node, "shape"), getAttribute(node, "URL")});
  }

  std::map<unsigned, Agraph_t*> clusters;
  for (Agraph_t* cluster = agfstsubg(graph.get()); cluster != nullptr; cluster = agnxtsubg(cluster))
    clusters[AGSEQ(cluster)] = cluster;
  for (const auto& [sequence, cluster] : clusters) {
    for (Agnode_t* node = agfstnode(cluster); node != nullptr; node = agnxtnode(cluster, node))
      document.vertices[vertexIndices[node]].clusterIndex = document.clusters.size();
    document.clusters.push_back({agnameof(cluster), getAttribute(cluster, "label")});
  }

  std::map<unsigned, Document::Edge> edges;
  for (const auto& [node, index] : vertexIndices) {
    for (Agedge_t* edge = agfstout(graph.get(), const_cast<Agnode_t*>(node)); edge != nullptr;
         edge = agnxtout(graph.get(), edge))
      edges[AGSEQ(edge)] = {index, vertexIndices.at(aghead(edge)), getAttribute(edge, "headport")};
  }
  for (auto& [sequence, edge] : edges) document.edges.push_back(std::move(edge));
  return document;
}

}  // namespace passlens::dot
