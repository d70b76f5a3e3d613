// The registry of graph file formats.
#pragma once

#include <string_view>

#include "core/ir/graph.h"

namespace passlens {

struct GraphFormat {
  /// Formats of one group describe the same steps. If a directory contains several, only the first is used.
  enum class FormatGroup : uint8_t { MindSpore, GraphEngine, Model };

  const char* name;
  FormatGroup group;
  /// Space-separated. A directory scan detects a binary format only in files with these extensions.
  std::string_view extensions;
  bool (*matchesHeader)(std::string_view header);
  Graph (*read)(std::string_view bytes);

  [[nodiscard]] bool isBinary() const { return !extensions.empty(); }
};

/// Returns all formats, in order of preference within each group. Text IR is first.
std::span<const GraphFormat> getGraphFormats();
inline const GraphFormat& getTextIrFormat() { return getGraphFormats().front(); }

/// The number of leading bytes needed to detect a format.
inline constexpr size_t kFormatHeaderBytes = 2048;

/// Returns the format that matches `header`, the first bytes of a file. Returns null if none matches, which is also
/// possible for a text IR file without a header.
const GraphFormat* detectGraphFormat(std::string_view header);

/// Returns `bytes` unchanged if they start a binary format, and otherwise the result of `decodeText`.
std::string_view decodeGraphBytes(std::string_view bytes, std::string& storage);

/// Decompresses, decodes and parses `bytes`. Throws an `Error` without a file name.
Graph readGraph(std::string_view bytes);

}  // namespace passlens
