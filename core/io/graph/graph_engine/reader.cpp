#include "core/io/graph/graph_engine/reader.h"

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/text_format.h>

#include "core/io/graph/graph_engine/model_conversion.h"
#include "core/io/graph/graph_engine/onnx.h"
#include "core/io/protobuf.h"
#include "core/io/text_scanning.h"

namespace passlens::graph_engine {
namespace {

using std::string_view;

constexpr int kMaxNestingDepth = 100;

class FirstErrorCollector : public google::protobuf::io::ErrorCollector {
 public:
  void AddError(int line, int /*column*/, const std::string& message) override {
    if (!diagnostic)
      diagnostic = {.line = line + 1, .cause = makeMessage("the protobuf text is truncated or malformed: %1", message)};
  }

  std::optional<Diagnostic> diagnostic;
};

/// Parses `text` into `message` up to the first error. Returns that error, or `std::nullopt` on success.
std::optional<Diagnostic> parseTextProto(string_view text, google::protobuf::Message& message) {
  google::protobuf::io::ArrayInputStream stream(text.data(),
                                                static_cast<int>(std::min<size_t>(text.size(), INT32_MAX)));
  FirstErrorCollector errorCollector;
  google::protobuf::TextFormat::Parser parser;
  parser.AllowUnknownField(true);
  parser.SetRecursionLimit(kMaxNestingDepth);
  parser.RecordErrorsTo(&errorCollector);
  parser.Parse(&stream, &message);
  return errorCollector.diagnostic;
}

/// Returns the line spans of the blocks in `text` that start with `openingLine`, at the indentation that Graph Engine
/// uses for operators.
std::vector<LineSpan> findOperatorLineSpans(string_view text, string_view openingLine) {
  std::vector<LineSpan> blocks;
  for (text_ir::LineReader lines(text); !lines.isAtEnd();) {
    const string_view line = lines.readLine();
    if (line == openingLine) blocks.push_back({lines.getLineNumber(), 0});
    if (line == "  }" && !blocks.empty() && blocks.back().last == 0) blocks.back().last = lines.getLineNumber();
  }
  return blocks;
}

}  // namespace

bool matchesModelHeader(string_view header) {
  const size_t nameEndOffset =
      header.size() > 2 && header[0] == '\x0A' ? 2U + static_cast<unsigned char>(header[1]) : 0;
  const auto isName = [](string_view name) {
    return std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; });
  };
  return header.size() > nameEndOffset && (nameEndOffset == 0 || isName(header.substr(2, nameEndOffset - 2))) &&
         (header[nameEndOffset] == '\x3A' ||
          (nameEndOffset > 0 && (header[nameEndOffset] == '\x10' || header[nameEndOffset] == '\x1A')));
}

bool matchesTextHeader(string_view header) {
  return (header.starts_with("graph {") || header.starts_with("name: \"") || header.starts_with("version: ")) &&
         header.contains(" op {");
}

bool matchesOnnxTextHeader(string_view header) {
  return header.starts_with("ir_version:") && header.contains("producer_name: \"GE\"");
}

Graph readModel(string_view bytes) { return convertModel(parseProtobuf<wire::Model>(bytes, "AIR"), {}, {}); }

Graph readText(string_view text) {
  wire::Model model;
  const auto parseError = parseTextProto(text, model);
  return convertModel(std::move(model), findOperatorLineSpans(text, "  op {"), parseError);
}

Graph readOnnxText(string_view text) {
  wire::OnnxModel model;
  const auto parseError = parseTextProto(text, model);
  return convertModel(unflattenOnnxModel(model), findOperatorLineSpans(text, "  node {"), parseError);
}

}  // namespace passlens::graph_engine
