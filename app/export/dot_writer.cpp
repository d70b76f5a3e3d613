// Writes a figure as DOT, for layout or editing with other tools.
//
// The text is written directly, because cgraph's `agwrite` visits every cluster for each node and edge.
#include <QIODevice>

#include "app/export/writers.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

/// Joins the non-empty `lines` into one label, and escapes backslashes and ampersands. `quoteString` escapes quotes.
std::string makeDotLabel(QStringList lines) {
  lines.removeAll(QString());
  lines.replaceInStrings("\\", "\\\\").replaceInStrings("&", "&amp;");
  return lines.join("\\n").toStdString();
}

std::string formatDotColor(QColor color) { return color.name().toStdString(); }

/// Returns `text`, in which each backslash starts a two-character escape sequence, as a DOT string.
std::string quoteString(std::string_view text) {
  // Graphviz's lexer rejects a token of more than 16 KiB, so long strings get line continuations.
  constexpr size_t kMaxLineBytes = 4096;
  std::string quoted = "\"";
  for (size_t index = 0, lineStart = 0; index < text.size(); ++index) {
    const bool isUtf8Continuation = (static_cast<unsigned char>(text[index]) & 0xC0U) == 0x80U;
    if (index - lineStart >= kMaxLineBytes && !isUtf8Continuation) {
      quoted += "\\\n";
      lineStart = index;
    }
    if (text[index] == '"') quoted += '\\';
    quoted += text[index];
    if (text[index] == '\\') quoted += text[++index];
  }
  return quoted + '"';
}

/// Appends `subject [key="value", ...];` to `dot`.
void appendStatement(std::string& dot, size_t depth, std::string_view subject,
                     std::initializer_list<std::pair<std::string_view, std::string>> attributes) {
  dot.append(depth, '\t').append(subject);
  for (std::string_view separator = " ["; const auto& [key, value] : attributes)
    dot.append(std::exchange(separator, ", ")).append(key).append("=").append(quoteString(value));
  dot += "];\n";
}

std::string formatNodeId(LayoutNodeId id) { return "n" + std::to_string(id.value); }

void appendNode(std::string& dot, size_t depth, LayoutNodeId id, const NodeItem& item) {
  const Theme& theme = Theme::getLight();
  QStringList lines{(getStatusSymbol(item.status) + " " + item.title.string).trimmed(), item.subtitle.string};
  for (const NodeItem::Row& row : item.rows)
    lines << (getStatusSymbol(row.status) + " " + row.label.string + "  " + row.detail.string).trimmed();
  const QColor color = item.status == DiffStatus::Same ? Theme::getColor(item.category) : theme.getColor(item.status);
  appendStatement(
      dot, depth, formatNodeId(id),
      {{"label", makeDotLabel(lines)},
       {"shape", "box"},
       {"fontname", "Helvetica"},
       {"fontsize", "11"},
       {"style", item.status == DiffStatus::Removed ? "rounded,filled,dashed" : "rounded,filled"},
       {"penwidth", item.status == DiffStatus::Same ? "0.5" : "2.5"},
       {"color", formatDotColor(color)},
       {"fillcolor", formatDotColor(theme.blendWithSurface(color, item.status == DiffStatus::Same ? 0.08 : 0.25))}});
}

void appendEdge(std::string& dot, const Scene& scene, const Diagram::DiagramEdge& diagramEdge) {
  QStringList lines;
  if (const auto& outputLabels = scene.nodes[diagramEdge.from].outputLabels;
      !outputLabels.empty() && !diagramEdge.isControl) {
    const Side side = diagramEdge.status == DiffStatus::Removed ? Side::Before : Side::After;
    lines << outputLabels[diagramEdge.outputIndex].type[side].string
          << outputLabels[diagramEdge.outputIndex].format[side].string;
  }
  const char* style = diagramEdge.status == DiffStatus::Removed ? "dashed" : "solid";
  appendStatement(dot, 1, formatNodeId(diagramEdge.from) + " -> " + formatNodeId(diagramEdge.to),
                  {{"label", makeDotLabel(lines)},
                   {"fontname", "Helvetica"},
                   {"fontsize", "9"},
                   {"style", diagramEdge.isControl ? "dotted" : style},
                   {"color", formatDotColor(Theme::getLight().getColor(diagramEdge.status))}});
}

struct FrameContent {
  std::vector<LayoutNodeId> nodes;
  std::vector<size_t> clusterIndices;
};

/// Appends the nodes and fusion clusters of frame `id`, inside a cluster if the frame has a title.
void appendFrame(std::string& dot, const Scene& scene, FrameId id, const FrameContent& content) {
  const QString& title = scene.frames[id].title.string;
  const size_t depth = title.isEmpty() ? 1 : 2;
  if (!title.isEmpty()) {
    dot += "\tsubgraph cluster_graph" + std::to_string(id.value) + " {\n";
    appendStatement(dot, depth, "graph",
                    {{"label", makeDotLabel({title})}, {"color", formatDotColor(Theme::getLight().outline)}});
  }
  for (const LayoutNodeId node : content.nodes) appendNode(dot, depth, node, scene.nodes[node]);
  for (const size_t index : content.clusterIndices) {
    const Scene::Cluster& fusionCluster = scene.clusters[index];
    dot.append(depth, '\t').append("subgraph cluster_fusion" + std::to_string(index) + " {\n");
    appendStatement(dot, depth + 1, "graph",
                    {{"label", makeDotLabel({fusionCluster.label.string})},
                     {"style", "rounded"},
                     {"color", formatDotColor(Theme::getLight().fusionCluster)}});
    for (const LayoutNodeId member : fusionCluster.diagramCluster.members)
      dot.append(depth + 1, '\t').append(formatNodeId(member) + ";\n");
    dot.append(depth, '\t').append("}\n");
  }
  if (!title.isEmpty()) dot += "\t}\n";
}

}  // namespace

void writeDot(const Figure& figure, QIODevice& out, const ExportOptions& /*options*/) {
  const Scene& scene = figure.getScene();
  std::string dot = "digraph passlens {\n";
  appendStatement(dot, 1, "graph",
                  {{"label", makeDotLabel(QStringList(figure.getTitle())
                                          << figure.getCaptions() << figure.getLegend().formatAsText())},
                   {"labelloc", "t"},
                   {"fontname", "Helvetica"}});
  IndexedVector<FrameId, FrameContent> frames(scene.frames.size());
  for (const LayoutNodeId id : scene.nodes.getIds()) frames[scene.nodes[id].frame].nodes.push_back(id);
  for (size_t index = 0; const Scene::Cluster& fusionCluster : scene.clusters)
    frames[scene.nodes[fusionCluster.diagramCluster.members.front()].frame].clusterIndices.push_back(index++);
  for (const FrameId id : frames.getIds()) appendFrame(dot, scene, id, frames[id]);
  for (const Scene::Edge& edge : scene.edges) appendEdge(dot, scene, edge.diagramEdge);
  dot += "}\n";
  out.write(dot.data(), std::ssize(dot));
}

}  // namespace passlens
