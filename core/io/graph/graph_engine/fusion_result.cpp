#include "core/io/graph/graph_engine/fusion_result.h"

#include <algorithm>
#include <sstream>

#include <nlohmann/json.hpp>

#include "core/io/compression.h"
#include "core/io/text_encoding.h"
#include "core/io/text_scanning.h"
#include "core/support/diagnostic.h"

namespace passlens::graph_engine {
namespace {

using nlohmann::json;

constexpr std::string_view kIdKey = "session_and_graph_id";

/// Returns field `key` of `record` as text, because Graph Engine writes numbers as strings. Returns an empty string if
/// the field is missing or is not a scalar.
std::string getFieldText(const json& record, const std::string& key) {
  const auto field = record.find(key);
  if (field == record.end() || field->is_structured()) return {};
  return field->is_string() ? field->get<std::string>() : field->dump();
}

int64_t parseCount(const json& passRecord, const std::string& pass, const char* key) {
  const std::string text = getFieldText(passRecord, key);
  const auto count = text_ir::parseNumber<int64_t>(text_ir::trimWhitespace(text));
  if (!count) throw Error(makeMessage("invalid %1 of the pass %2: expected a number, got \"%3\"", key, pass, text));
  return *count;
}

void addRecord(const json& record, std::string graph, std::vector<FusionPassStatistics>& statistics) {
  if (record.contains(kIdKey)) graph = getFieldText(record, std::string(kIdKey));
  if (record.contains("graphId")) graph = getFieldText(record, "sessionId") + "_" + getFieldText(record, "graphId");
  for (const bool isBufferFusion : {false, true}) {
    const auto passes = record.find(isBufferFusion ? "ub_fusion" : "graph_fusion");
    if (passes == record.end() || !passes->is_object()) continue;
    for (const auto& [pass, passRecord] : passes->items())
      statistics.push_back({graph, isBufferFusion, pass, parseCount(passRecord, pass, "match_times"),
                            parseCount(passRecord, pass, "effect_times")});
  }
}

}  // namespace

bool isFusionResultFileName(std::string_view fileName) {
  return fileName.contains("fusion_result") && removeCompressionExtension(fileName).ends_with(".json");
}

std::vector<FusionPassStatistics> parseFusionResult(std::string_view text) {
  std::vector<FusionPassStatistics> statistics;
  if (text_ir::trimWhitespace(text).empty()) throw Error(makeMessage("the file is empty"));
  if (const auto encodingError = findInvalidUtf8(text)) throw Error(*encodingError);
  for (std::istringstream stream{std::string(text)}; !(stream >> std::ws).eof();) {
    const auto startOffset = static_cast<size_t>(stream.tellg());
    json value;
    try {
      stream >> value;
    } catch (const json::exception& exception) {
      const auto* parseError = dynamic_cast<const json::parse_error*>(&exception);
      const auto line =
          std::ranges::count(text.substr(0, startOffset + (parseError != nullptr ? parseError->byte - 1 : 0)), '\n');
      throw Error(Diagnostic{.line = static_cast<int>(line) + 1, .cause = makeMessage("invalid JSON syntax")});
    }
    addRecord(value, {}, statistics);
    for (const auto& [key, record] : value.items()) {
      if (value.is_structured()) addRecord(record, key.substr(std::min(key.size(), kIdKey.size() + 1)), statistics);
    }
  }
  return statistics;
}

}  // namespace passlens::graph_engine
