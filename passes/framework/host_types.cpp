#include "passes/framework/host_types.h"

#include <algorithm>
#include <array>

#include "core/ops/attributes.h"
#include "core/ops/op_schema.h"

namespace passlens {
namespace {

std::optional<Shape> inferShapeFromInputs(const Rewriter& graph, NodeId id, size_t index) {
  const OpSchema* schema = findOpSchema(graph[id].op);
  if (schema == nullptr) return {};
  if (index < schema->outputShapeSources.size()) {
    const auto* source =
        std::ranges::find(schema->parameters, std::span(schema->outputShapeSources)[index], &OpParameter::name);
    const auto operandIndex = static_cast<size_t>(source - schema->parameters.begin());
    if (const NodeId input = source != schema->parameters.end() ? graph.getInput(id, operandIndex) : NodeId())
      return graph[input].type ? graph[input].type->shape : std::nullopt;
  }
  if (schema->inferOutputShape == nullptr || !graph.getInput(id, 0)) return {};
  return schema->inferOutputShape(graph[id], inferHostShape(graph, graph.getInput(id, 0)), index);
}

Shape inferOutputShape(const Rewriter& graph, NodeId id, size_t index) {
  const std::vector<PortTypes> ports = getOutputPortTypes(graph, id);
  const PortTypes& port = ports[index];
  if (port.device != nullptr && port.device->format.isHostOrder()) return port.device->shape;
  // Release 1.3 types this loss as a scalar, although it has one element for each row.
  if (graph[id].op == "SoftmaxCrossEntropyWithLogits" && index == 0 && graph.getInput(id, 0)) {
    Shape lossShape = inferHostShape(graph, graph.getInput(id, 0));
    lossShape.resize(1);
    return lossShape;
  }
  if (port.host->shape) return *port.host->shape;
  if (auto shape = inferShapeFromInputs(graph, id, index)) return std::move(*shape);
  const auto sibling =
      std::ranges::find_if(ports, [](const PortTypes& other) { return other.host->shape.has_value(); });
  return sibling == ports.end() ? Shape() : *sibling->host->shape;
}

}  // namespace

TypePtr inferHostType(const Rewriter& graph, OutputRef output) {
  static const auto kNotInferred = std::make_shared<const Type>();
  TypePtr type = graph[output.node].type;
  if (type && output.tupleIndex)
    type = *output.tupleIndex < type->elements.size() ? type->elements[*output.tupleIndex] : nullptr;
  const auto& value = graph[output.node].value;
  if (const auto* literal =
          value && (!type || type->kind == Type::Kind::NotInferred) ? value->getIf<TensorLiteral>() : nullptr)
    return makeTensorType(literal->dtype, literal->shape);
  if (!type) return kNotInferred;
  if (type->kind != Type::Kind::Tensor || (type->shape && !type->isRef)) return type;
  return makeTensorType(type->dtype,
                        type->shape ? *type->shape : inferOutputShape(graph, output.node, output.getOutputIndex()));
}

std::vector<TypePtr> inferResultTypes(const Rewriter& graph, NodeId node) {
  if (!hasTupleType(graph[node])) return {inferHostType(graph, OutputRef{node})};
  std::vector<TypePtr> types(graph[node].type->elements.size());
  for (size_t index = 0; index < types.size(); ++index) types[index] = inferHostType(graph, OutputRef{node, index});
  return types;
}

std::vector<NodeId> collectDataInputs(const Rewriter& graph, NodeId call) {
  std::vector<NodeId> inputs;
  for (const Operand& input : graph[call].getInputs()) {
    if (!input.node || graph[input.node].isMonad()) break;
    inputs.push_back(input.node);
  }
  return inputs;
}

}  // namespace passlens
