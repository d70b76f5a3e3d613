// Queries the host and device types of a node's inputs and outputs. `Nodes` is `Graph` or `Rewriter`.
#pragma once

#include <vector>

#include <absl/container/inlined_vector.h>

#include "core/ir/graph.h"
#include "core/ops/operators.h"

namespace passlens {

/// Both pointers refer to data owned by the graph, and are null if the type is unknown.
struct PortTypes {
  const Type* host = nullptr;
  const DeviceType* device = nullptr;

  /// Returns the device dtype if a kernel is selected and that dtype is numeric, otherwise the host dtype. Returns an
  /// empty dtype if there is neither.
  [[nodiscard]] DType getEffectiveDtype() const {
    if (device != nullptr && device->dtype.isNumeric()) return device->dtype;
    return host != nullptr ? host->dtype : DType();
  }
};

/// Returns the types of the output of `node`, or of each element if it is a tuple. Shapes that the tuple type omits are
/// taken from its TupleGetItem users.
template <class Nodes>
std::vector<PortTypes> getOutputPortTypes(const Nodes& graph, NodeId node) {
  const TypePtr& type = graph[node].type;
  std::vector<PortTypes> ports;
  if (type && type->isSequence()) {
    for (const TypePtr& element : type->elements) ports.push_back({.host = element.get()});
    for (const Use use : graph.getUsers(node)) {
      const Node& user = graph[use.user];
      const size_t index = findTupleItemIndex(graph, user).value_or(ports.size());
      if (index < ports.size() && !ports[index].host->shape && user.type && user.type->shape) {
        ports[index].host = user.type.get();
      }
    }
  } else {
    ports.push_back({.host = type.get()});
  }
  if (const auto& kernel = graph[node].kernel) {
    for (size_t i = 0; i < std::min(ports.size(), kernel->outputs.size()); ++i) ports[i].device = &kernel->outputs[i];
  }
  return ports;
}

/// Returns the types of input `operandIndex` of `call`: the operand's host type, and the device type that the kernel
/// requires.
PortTypes getInputPortTypes(const Graph& graph, const Node& call, size_t operandIndex);

/// One output of the kernel, parameter or constant that produces a value.
struct OutputRef {
  NodeId node;
  std::optional<size_t> tupleIndex;  ///< `std::nullopt` if the value is the node's entire result.

  [[nodiscard]] size_t getOutputIndex() const { return tupleIndex.value_or(0); }
};

/// Returns the producer of `value`, looking through Load, Depend and tuple operators. Calls `visitUse` with each such
/// node and the operand that is followed.
template <class Nodes, class Visitor = void (*)(Use)>
OutputRef findProducer(const Nodes& graph, NodeId value, const Visitor& visitUse = [](Use) {}) {
  absl::InlinedVector<size_t, 2> tupleIndices;
  // The bound guards against operand cycles in a corrupt file.
  for (size_t hopCount = 0; hopCount < graph.size() && graph[value].isCall(); ++hopCount) {
    const Node& node = graph[value];
    const StructuralOpKind kind = getStructuralOpKind(node);
    size_t operandIndex = 0;
    if (const auto index = findTupleItemIndex(graph, node)) {
      tupleIndices.push_back(*index);
    } else if (kind == StructuralOpKind::MakeTuple && !tupleIndices.empty()) {
      operandIndex = tupleIndices.back();
      tupleIndices.pop_back();
    } else if (kind != StructuralOpKind::Load && kind != StructuralOpKind::Depend) {
      break;
    }
    if (operandIndex >= node.operands.size() || !node.operands[operandIndex].node) break;
    visitUse(Use{value, static_cast<uint32_t>(operandIndex)});
    value = node.operands[operandIndex].node;
  }
  return {value, tupleIndices.empty() ? std::nullopt : std::optional(tupleIndices.back())};
}

/// Returns the device type of `output`, or null if none has been selected.
template <class Nodes>
const DeviceType* findDeviceType(const Nodes& graph, OutputRef output) {
  const auto& kernel = graph[output.node].kernel;
  return kernel && output.getOutputIndex() < kernel->outputs.size() ? &kernel->outputs[output.getOutputIndex()]
                                                                    : nullptr;
}

/// Returns true if operand `operandIndex` of `user` only constrains execution order: any input of an UpdateState, or
/// any input of a Depend but the first.
inline bool isControlUse(const Node& user, uint32_t operandIndex) {
  return getStructuralOpKind(user) == StructuralOpKind::UpdateState ||
         (getStructuralOpKind(user) == StructuralOpKind::Depend && operandIndex > 0);
}

}  // namespace passlens
