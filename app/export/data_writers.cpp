// Writes a figure as data: its layout as JSON, for scripts that measure or redraw it, or its kernels as text IR.
#include <array>
#include <charconv>
#include <utility>

#include <nlohmann/json.hpp>

#include <QIODevice>

#include "app/analysis/numerics/excerpt.h"
#include "app/export/writers.h"
#include "app/text/json_serialization.h"
#include "core/io/graph/text_ir/writer.h"

namespace passlens {
namespace {

/// Appends the shortest fixed notation that round-trips to `coordinate`. Unlike `formatFloat`, creates no string.
void appendCoordinate(std::string& text, double coordinate) {
  // Large enough for any `double`. NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init)
  std::array<char, 400> buffer;
  text.append(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), coordinate, std::chars_format::fixed).ptr);
}

}  // namespace

void writeLayoutJson(const Figure& figure, QIODevice& out, const ExportOptions& /*options*/) {
  const Scene& scene = figure.getScene();
  // Node ids are local to a file, so a removed node's id gets a prefix to keep it distinct from the ids of the after
  // graph.
  IndexedVector<LayoutNodeId, std::string> ids;
  for (const NodeItem& item : scene.nodes) {
    ids.add(serializeJson((item.status == DiffStatus::Removed ? "removed:" : "") +
                          figure.getDiff().getNode(item.entry).id));
  }

  // Formats the text directly: a layout can have millions of points, and JSON objects would need many times more
  // memory.
  std::string text;
  const auto appendNumber = [&text](std::string_view prefix, double number) {
    appendCoordinate(text.append(prefix), number);
  };
  text += R"({"nodes": [)";
  for (const LayoutNodeId id : scene.nodes.getIds()) {
    const NodeItem& item = scene.nodes[id];
    text.append(id.value == 0 ? "\n" : ",\n").append(R"({"id": )").append(ids[id]);
    text.append(R"(, "title": )").append(serializeJson(item.title.string.toStdString()));
    text.append(R"(, "state": ")").append(getJsonName(item.status));
    appendNumber(R"(", "x": )", item.bounds.center().x());
    appendNumber(R"(, "y": )", item.bounds.center().y());
    appendNumber(R"(, "width": )", item.bounds.width());
    appendNumber(R"(, "height": )", item.bounds.height());
    text += '}';
  }
  text += "],\n\"edges\": [";
  for (std::string_view separator = "\n"; const auto& [diagramEdge, route] : scene.edges) {
    text.append(std::exchange(separator, ",\n")).append(R"({"from": )").append(ids[diagramEdge.from]);
    text.append(R"(, "to": )").append(ids[diagramEdge.to]);
    text.append(R"(, "state": ")").append(getJsonName(diagramEdge.status)).append(R"(", "points": [)");
    for (std::string_view prefix = "["; const Point point : route) {
      appendNumber(std::exchange(prefix, ", ["), point.x);
      appendNumber(", ", point.y);
      text += ']';
    }
    text += "]}";
  }
  text += "]}\n";
  out.write(text.data(), static_cast<qint64>(text.size()));
}

void writeExcerpt(const Figure& figure, QIODevice& out, const ExportOptions& /*options*/) {
  std::vector<EntryId> entries;
  std::ranges::copy_if(figure.getScene().nodeByEntry.getIds(), std::back_inserter(entries),
                       [&](EntryId id) { return static_cast<bool>(figure.getScene().nodeByEntry[id]); });
  out.write(QByteArray::fromStdString(text_ir::writeGraph(extractExcerpt(figure.getStep(), entries)).text));
}

}  // namespace passlens
