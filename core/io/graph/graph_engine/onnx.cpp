#include "core/io/graph/graph_engine/onnx.h"

#include "core/io/text_scanning.h"
#include "core/support/strings.h"

namespace passlens::graph_engine {
namespace {

namespace wire = schema::engine;
using std::string_view;
using text_ir::consumePrefix;

/// Operator fields that duplicate its edges or give memory addresses.
constexpr string_view kIgnoredFields =
    "id src_name src_index dst_name dst_index input_name input_i output_i workspace workspace_bytes";
constexpr int kMaxPortIndex = 1 << 12;

wire::Value convertValue(const wire::OnnxAttribute& flat) {
  wire::Value value;
  if (flat.type() == wire::OnnxAttribute::INT) {
    value.set_i(flat.i());
  } else if (flat.type() == wire::OnnxAttribute::FLOAT) {
    value.set_f(flat.f());
  } else if (flat.type() == wire::OnnxAttribute::STRING) {
    value.set_s(flat.s());
  } else {
    *value.mutable_list()->mutable_i() = flat.ints();
    *value.mutable_list()->mutable_f() = flat.floats();
    *value.mutable_list()->mutable_s() = flat.strings();
  }
  return value;
}

void setAttribute(wire::Attribute& attribute, string_view key, const wire::OnnxAttribute& flat) {
  attribute.set_key(std::string(key));
  *attribute.mutable_value() = convertValue(flat);
}

/// Sets the field of `ports` that `key`, such as `shape:0`, identifies. `ports` is ordered by port index.
void setDescriptorField(google::protobuf::RepeatedPtrField<wire::Descriptor>& ports, string_view key,
                        const wire::OnnxAttribute& flat) {
  const string_view field = key.substr(0, key.rfind(':'));
  const int index = text_ir::parseNumber<int>(key.substr(key.rfind(':') + 1)).value_or(-1);
  if (index < 0 || index > kMaxPortIndex) return;
  while (ports.size() <= index) ports.Add();
  wire::Descriptor& port = ports[index];
  if (wire::DataType dtype{}; field == "dtype" && wire::DataType_Parse(flat.s(), &dtype)) port.set_dtype(dtype);
  if (field == "layout") port.set_layout(flat.s());
  if (field == "origin_layout") setAttribute(*port.add_attr(), "origin_format", flat);
  // An unknown shape is indistinguishable from a scalar's, so an empty shape is left unset.
  if (field == "shape" && flat.ints_size() > 0) *port.mutable_shape()->mutable_dim() = flat.ints();
  if (field == "origin_shape" && flat.ints_size() > 0) setAttribute(*port.add_attr(), field, flat);
}

void addGraph(const wire::OnnxGraph& flat, wire::Model& model) {
  wire::Graph& graph = *model.add_graph();
  graph.set_name(flat.name());
  for (const wire::OnnxNode& node : flat.node()) {
    wire::Operator& op = *graph.add_op();
    string_view type = node.op_type();
    consumePrefix(type, "ge:");
    op.set_name(node.name());
    op.set_type(std::string(type));
    *op.mutable_input() = node.input();
    for (const wire::OnnxAttribute& attribute : node.attribute()) {
      string_view key = attribute.name();
      if (attribute.has_g()) {
        op.add_subgraph_name(attribute.g().name());
        addGraph(attribute.g(), model);
      } else if (consumePrefix(key, "input_desc_")) {
        setDescriptorField(*op.mutable_input_desc(), key, attribute);
      } else if (consumePrefix(key, "output_desc_")) {
        setDescriptorField(*op.mutable_output_desc(), key, attribute);
      } else if (key == "stream_id") {
        op.set_stream_id(attribute.i());
      } else if (!containsListItem(kIgnoredFields, ' ', key)) {
        setAttribute(*op.add_attr(), key, attribute);
      }
    }
  }
}

}  // namespace

wire::Model unflattenOnnxModel(const wire::OnnxModel& flat) {
  wire::Model model;
  if (flat.has_graph()) addGraph(flat.graph(), model);
  return model;
}

}  // namespace passlens::graph_engine
