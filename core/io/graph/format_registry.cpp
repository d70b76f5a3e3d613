#include "core/io/graph/format_registry.h"

#include "core/io/compression.h"
#include "core/io/file.h"
#include "core/io/graph/anf/reader.h"
#include "core/io/graph/dat/reader.h"
#include "core/io/graph/dot/reader.h"
#include "core/io/graph/graph_engine/reader.h"
#include "core/io/graph/lite/reader.h"
#include "core/io/graph/mindir/reader.h"
#include "core/io/graph/text_ir/reader.h"
#include "core/io/text_encoding.h"

namespace passlens {

std::span<const GraphFormat> getGraphFormats() {
  using enum GraphFormat::FormatGroup;
  static constexpr auto kFormats = std::to_array<GraphFormat>({
      {"text IR", MindSpore, "", [](std::string_view header) { return text_ir::findEntryName(header).has_value(); },
       text_ir::readGraph},
      {".dat", MindSpore, "", dat::matchesHeader, dat::readGraph},
      {"MindIR", Model, ".mindir", mindir::matchesHeader, mindir::readGraph},
      {"Lite", Model, ".ms", lite::matchesHeader, lite::readGraph},
      {"AIR", Model, ".air", graph_engine::matchesModelHeader, graph_engine::readModel},
      {"protobuf", MindSpore, ".pb .meta", anf::matchesHeader, anf::readGraph},
      {"DOT", MindSpore, "", dot::matchesHeader, dot::readGraph},
      {"ge_proto", GraphEngine, "", graph_engine::matchesTextHeader, graph_engine::readText},
      {"ge_onnx", GraphEngine, "", graph_engine::matchesOnnxTextHeader, graph_engine::readOnnxText},
  });
  return kFormats;
}

const GraphFormat* detectGraphFormat(std::string_view header) {
  header = stripByteOrderMark(header.substr(0, kFormatHeaderBytes));
  const auto found = std::ranges::find_if(getGraphFormats(),
                                          [header](const GraphFormat& format) { return format.matchesHeader(header); });
  return found == getGraphFormats().end() ? nullptr : &*found;
}

std::string_view decodeGraphBytes(std::string_view bytes, std::string& storage) {
  const GraphFormat* format = detectGraphFormat(bytes);
  return format != nullptr && format->isBinary() ? bytes : decodeText(bytes, storage);
}

Graph readGraph(std::string_view bytes) {
  const std::optional<std::string> decompressed = decompressBytes(bytes, kMaxGraphFileBytes);
  std::string storage;
  bytes = decodeGraphBytes(decompressed ? *decompressed : bytes, storage);
  const GraphFormat* detected = detectGraphFormat(bytes);
  const GraphFormat& format = detected != nullptr ? *detected : getTextIrFormat();
  std::optional<Diagnostic> encodingError = format.isBinary() ? std::nullopt : findInvalidUtf8(bytes);
  Graph graph = format.read(bytes);
  if (!encodingError) return graph;
  Graph::GraphData data = graph.getData();
  data.diagnostics.push_back(std::move(*encodingError));
  return Graph(std::move(data));
}

}  // namespace passlens
