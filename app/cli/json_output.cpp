#include "app/cli/json_output.h"

#include <cmath>

#include "app/text/analysis_formatting.h"
#include "core/ops/ports.h"

namespace passlens::cli {
namespace {

Json makeValueJson(const Value& value) {
  struct ValueConverter {
    Json operator()(std::monostate /*none*/) const { return nullptr; }
    Json operator()(bool boolean) const { return boolean; }
    Json operator()(int64_t number) const { return number; }
    Json operator()(double number) const {
      return std::isfinite(number) ? Json(number) : Json(formatValue(Value{number}));
    }
    Json operator()(const std::string& text) const { return text; }
    Json operator()(const Value::Sequence& items) const {
      Json list = Json::array();
      for (const Value& item : items) list.push_back(makeValueJson(item));
      return list;
    }
    Json operator()(const TensorLiteral& tensor) const {
      return {{"dtype", tensor.dtype.getName()}, {"shape", tensor.shape}, {"elements", tensor.elements}};
    }
  };
  return std::visit(ValueConverter(), value.data);
}

Json makePortJson(PortTypes port) {
  const bool hasDtype = port.host != nullptr && !port.host->dtype.empty();
  Json json{{"dtype", hasDtype ? Json(port.host->dtype.getName()) : Json()}, {"shape", nullptr}};
  if (hasDtype && (port.host->shape || port.host->kind == Type::Kind::Scalar))
    json["shape"] = port.host->shape.value_or(Shape());
  if (port.device != nullptr) {
    json["device_dtype"] = port.device->dtype.getName();
    json["format"] = port.device->format.getName();
    json["device_shape"] = port.device->shape;
  }
  return json;
}

Json makeOptionalStringJson(std::string_view text) { return text.empty() ? Json() : Json(text); }
Json makeOptionalLineJson(int line) { return line > 0 ? Json(line) : Json(); }

}  // namespace

Json makeNodeJson(const Node& node) {
  return {{"id", node.id},
          {"op", makeOptionalStringJson(node.op)},
          {"name", makeOptionalStringJson(node.name)},
          {"line", makeOptionalLineJson(node.line)}};
}

Json makeDetailedNodeJson(const Graph& graph, NodeId id) {
  const Node& node = graph[id];
  Json json = makeNodeJson(node);
  json["graph"] = node.owner ? Json(graph[node.owner].name) : Json();
  json["scope"] = makeOptionalStringJson(node.getScope());
  json["inputs"] = Json::array();
  for (size_t operandIndex = 0; const Operand& operand : node.getInputs()) {
    json["inputs"].push_back(operand.node ? Json(graph[operand.node].id) : Json());
    if (operand.node && graph[operand.node].isConstant())
      json["constants"][graph[operand.node].id] = makeValueJson(*graph[operand.node].value);
    if (operand.isAmbiguous) json["ambiguous_inputs"].push_back(operandIndex);
    ++operandIndex;
  }
  if (const NodeId callee = node.getCallee()) {
    const bool isGraph = graph[callee].kind == Node::Kind::GraphValue;
    json["callee"] = isGraph ? "@" + graph[graph[callee].owner].name : graph[callee].id;
  }
  json["attrs"] = Json::object();
  for (const Attribute* attribute : node.getAttributes())
    json["attrs"][attribute->key] = makeValueJson(attribute->value);
  json["outputs"] = Json::array();
  for (const PortTypes port : getOutputPortTypes(graph, id)) {
    if (node.type) json["outputs"].push_back(makePortJson(port));
  }
  if (const SourceLine* line = node.source ? findUserFrame(*node.source) : nullptr) {
    json["source"] = {{"file", line->file}, {"line", line->line}, {"text", line->text}};
  }
  return json;
}

Json makeRemarksJson(const AppliedMatch& appliedMatch) {
  Json remarks = Json::array();
  for (const Remark& remark : appliedMatch.remarks)
    remarks.push_back({{"kind", getJsonName(remark.kind)}, {"text", remark.text.renderEnglish()}});
  return remarks;
}

Json makeMetricsJson(const std::optional<sim::AccuracyMetrics>& metrics) {
  Json json;
  for (const auto& [name, value] : getNamedMetrics(metrics)) json[name] = value;
  return json;
}

Json makePatternJson(const DiffPattern& pattern) {
  return {{"summary", pattern.summary.renderEnglish()}, {"count", pattern.rewrites.size()}};
}

Json makeDiagnosticsJson(std::span<const Diagnostic> diagnostics) {
  Json list = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    list.push_back({{"file", diagnostic.file},
                    {"line", makeOptionalLineJson(diagnostic.line)},
                    {"cause", diagnostic.cause.renderEnglish()}});
  }
  return list;
}

}  // namespace passlens::cli
