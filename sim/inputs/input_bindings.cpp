#include "sim/inputs/input_bindings.h"

#include <algorithm>

#include "core/ops/ports.h"

namespace passlens::sim {
namespace {

Tensor decodeParameterValue(const Node& parameter, const NamedTensor& provided) {
  const Type& type = *parameter.type;
  const Shape& shape = provided.tensor.shape;
  const auto isDimCompatible = [](int64_t declared, int64_t size) { return declared == size || declared < 0; };
  const bool isScalar = type.shape && computeElementCount(*type.shape) == 1 && computeElementCount(shape) == 1;
  const bool isShapeCompatible =
      !type.shape || *type.shape == Shape{-2} || isScalar || std::ranges::equal(*type.shape, shape, isDimCompatible);
  // NumPy has no bfloat16, so bfloat16 values are provided as float32.
  const bool isDtypeCompatible =
      provided.tensor.dtype == type.dtype || (type.dtype == DType::BFloat16 && provided.tensor.dtype == DType::Float32);
  if (!isShapeCompatible || !isDtypeCompatible ||
      computeElementCount(shape).value_or(0) * provided.tensor.dtype.getByteSize() != provided.tensor.bytes.size()) {
    throw Error(provided.file,
                makeMessage("type mismatch for parameter %1: expected %2, got %3", parameter.name, formatType(type),
                            formatType(*makeTensorType(provided.tensor.dtype, shape))));
  }
  return isScalar ? decodeStoredTensor(provided.tensor).reshape(*type.shape) : decodeStoredTensor(provided.tensor);
}

/// Returns the dtype in which the device stores `leaf`, which may differ from its host dtype.
DType getStorageDtype(const Node& leaf) {
  const bool hasDeviceType = leaf.kernel && leaf.kernel->outputs.size() == 1;
  return PortTypes{.host = leaf.type.get(), .device = hasDeviceType ? leaf.kernel->outputs.data() : nullptr}
      .getEffectiveDtype();
}

}  // namespace

BoundInputs bindInputs(const Graph& graph, const std::map<std::string, NamedTensor>& provided, uint64_t seed) {
  BoundInputs inputs;
  for (const NodeId id : collectInputParameters(graph)) {
    const Node& parameter = graph[id];
    if (!parameter.type || !parameter.type->dtype.isNumeric()) continue;
    const auto found = provided.find(parameter.name);
    if (found == provided.end() && !parameter.data) inputs.generatedNodes.push_back(id);
    const auto makeValue = [&] {
      if (found != provided.end()) return decodeParameterValue(parameter, found->second);
      return parameter.data ? decodeStoredTensor(*parameter.data) : generateInput(graph, id, seed);
    };
    inputs.bindings[id] = roundToDtype(roundToDtype(makeValue(), parameter.type->dtype), getStorageDtype(parameter));
  }
  for (const NodeId id : graph.getNodes().getIds()) {
    const auto* literal = graph[id].value ? graph[id].value->getIf<TensorLiteral>() : nullptr;
    if (literal == nullptr || !literal->isElided()) continue;
    inputs.bindings[id] = roundToDtype(generateInput(graph, id, seed), literal->dtype);
    inputs.generatedNodes.push_back(id);
  }
  return inputs;
}

NodeId findLossScaleParameter(const Graph& graph) {
  const auto& parameters = graph[graph.getEntry()].parameters;
  const auto found = std::ranges::find_if(parameters, [&](NodeId id) {
    return graph[id].name.ends_with("scale_sense") || graph[id].name.ends_with("loss_scale");
  });
  return found == parameters.end() ? NodeId() : *found;
}

}  // namespace passlens::sim
