#include "core/ops/ports.h"

namespace passlens {

PortTypes getInputPortTypes(const Graph& graph, const Node& call, size_t operandIndex) {
  const NodeId producer = call.operands[operandIndex].node;
  return {.host = producer ? graph[producer].type.get() : nullptr,
          .device =
              call.kernel && operandIndex < call.kernel->inputs.size() ? &call.kernel->inputs[operandIndex] : nullptr};
}

}  // namespace passlens
