// Builds and prints the JSON output of the commands.
#pragma once

#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/text/json_serialization.h"
#include "core/diff/patterns.h"
#include "core/rewrite/driver.h"
#include "sim/metrics/statistics.h"

namespace passlens::cli {

/// Returns `{id, op, name, line}` for `node`.
Json makeNodeJson(const Node& node);
/// Returns the fields of `makeNodeJson` plus the inputs, attributes, outputs and source location of node `id`.
Json makeDetailedNodeJson(const Graph& graph, NodeId id);
Json makeRemarksJson(const AppliedMatch& appliedMatch);

Json makeMetricsJson(const std::optional<sim::AccuracyMetrics>& metrics);

Json makePatternJson(const DiffPattern& pattern);

Json makeDiagnosticsJson(std::span<const Diagnostic> diagnostics);

/// Streams one JSON object to stdout, key by key. Lists are printed one item per line and are never stored in memory.
class JsonPrinter {
 public:
  void addField(std::string_view key, const Json& value) {
    printKey(key);
    printString(serializeJson(value));
  }

  template <class Range, class ToJson>
  void addList(std::string_view key, Range&& items, const ToJson& toJson) {
    printKey(key);
    printString("[");
    for (const char* separator = "\n  "; const auto& item : std::forward<Range>(items)) {
      printString(std::exchange(separator, ",\n  "));
      printString(serializeJson(toJson(item)));
    }
    printString("]");
  }

  void finish() const { printString(isEmpty_ ? "{}\n" : "}\n"); }

 private:
  void printKey(std::string_view key) {
    printString(std::exchange(isEmpty_, false) ? "{" : ",\n ");
    printString(serializeJson(key) + ": ");
  }

  bool isEmpty_ = true;
};

}  // namespace passlens::cli
