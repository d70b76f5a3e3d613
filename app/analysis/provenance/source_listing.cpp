#include "app/analysis/provenance/source_listing.h"

#include <set>

#include "core/io/file.h"
#include "core/io/text_scanning.h"

namespace passlens {

SourceListing loadSourceListing(const Graph& graph, const std::string& file, std::span<const PathMapping> mappings) {
  SourceListing listing{.path = findSourceFile(file, mappings)};
  for (const Node& node : graph.getNodes()) {
    if (!node.source) continue;
    std::set<int> countedLines;
    for (const CallStack& stack : *node.source) {
      for (const auto& frame : stack.frames) {
        if (frame->file == file && countedLines.insert(frame->line).second)
          ++listing.lines.try_emplace(frame->line, SourceListing::Line{frame->text}).first->second.nodeCount;
      }
    }
  }
  if (!listing.path) return listing;

  FileBuffer buffer;
  text_ir::LineReader lines(buffer.readFile(*listing.path));
  for (int lineNumber = 1; !lines.isAtEnd(); ++lineNumber) {
    const std::string_view text = lines.readLine();
    SourceListing::Line& line = listing.lines[lineNumber];
    listing.isStale |= !text.contains(text_ir::trimWhitespace(line.text));
    line.text = text;
  }
  return listing;
}

}  // namespace passlens
