// A libFuzzer target for each parser. The environment variable `PASSLENS_FUZZ`, which `./dev fuzz` sets, selects the
// target.
#include <cstdlib>
#include <iostream>
#include <map>

#include "core/diagram/diagram.h"
#include "core/diff/comparison.h"
#include "core/io/graph/format_registry.h"
#include "core/io/graph/graph_engine/fusion_result.h"
#include "core/io/graph/text_ir/writer.h"
#include "core/io/tensor/dump_iteration.h"
#include "core/io/tensor/npy.h"
#include "core/io/tensor/tensor_files.h"
#include "core/query/query.h"
#include "core/timeline/dump_name.h"

namespace passlens {
namespace {

using FuzzTarget = std::function<void(std::string_view)>;

/// Writes, diffs and diagrams `parsedGraph`, because every graph that parses must support these operations.
void exerciseGraph(Graph parsedGraph) {
  const auto graph = std::make_shared<const Graph>(std::move(parsedGraph));
  const auto copy = std::make_shared<const Graph>(readGraph(text_ir::writeGraph(*graph).text));
  const Comparison comparison{Diff(graph, copy)};
  std::ignore = makeDiagram(comparison, {.showsEntireGraph = true,
                                         .groupTree = std::make_shared<const GroupTree>(comparison.diff),
                                         .groupExpansions = GroupExpansionMap()});
}

std::map<std::string, FuzzTarget> makeFuzzTargets() {
  std::map<std::string, FuzzTarget> targetsByName{
      {"npy",
       [](std::string_view bytes) {
         parseNpy(bytes, bytes.size() % 2 == 0 ? NpySizeSource::Header : NpySizeSource::Payload);
       }},
      {"checkpoint",
       [](std::string_view bytes) { parseCheckpoint(bytes, [](const std::string& /*name*/) { return true; }); }},
      {"CANN", [](std::string_view bytes) { device_dump::parseCannHeader(bytes, bytes.size()); }},
      {"overflow",
       [](std::string_view bytes) {
         std::ignore = device_dump::parseOverflowRecord(bytes), device_dump::parseOverflowJson(bytes);
       }},
      {"statistics", device_dump::parseStatistics},
      {"fusion_result", graph_engine::parseFusionResult},
      {"names", [](std::string_view bytes) {
         std::ignore = device_dump::parseEntryName(bytes);
         std::ignore = parseDumpName(bytes);
         std::ignore = detectGraphFormat(bytes);
         std::ignore = Query(std::string(bytes));
       }}};
  for (const GraphFormat& format : getGraphFormats())
    targetsByName[format.name] = [&format](std::string_view bytes) { exerciseGraph(format.read(bytes)); };
  return targetsByName;
}

FuzzTarget selectFuzzTarget() {
  const char* name = std::getenv("PASSLENS_FUZZ");  // NOLINT(concurrency-mt-unsafe)
  std::map<std::string, FuzzTarget> targetsByName = makeFuzzTargets();
  if (name != nullptr && targetsByName.contains(name)) return targetsByName[name];
  std::cerr << "PASSLENS_FUZZ must be one of:\n";
  for (const auto& [targetName, target] : targetsByName) std::cerr << "  " << targetName << '\n';
  std::_Exit(2);
}

}  // namespace
}  // namespace passlens

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {  // NOLINT(readability-identifier-naming)
  static const passlens::FuzzTarget kTarget = passlens::selectFuzzTarget();
  try {
    kTarget({reinterpret_cast<const char*>(data), size});
  } catch (const passlens::Error&) {  // NOLINT(bugprone-empty-catch): rejecting malformed input is correct
  }
  return 0;
}
