#include "sim/executor/recorders.h"

#include "core/ops/operators.h"

namespace passlens::sim {

void TraceRecorder::runAfterKernel(const KernelExecution& execution) {
  if (execution.flagAccess != KernelExecution::FlagAccess::None) result_->flagAccesses.push_back(result_->trace.size());
  result_->trace.push_back(execution);
}

void OutputRecorder::runAfterNode(NodeId node, const RuntimeValue& value) {
  if (retainedBytes_ >= maxRetainedBytes_ || result_->retainedOutputs.contains(node)) return;
  const OptionalTensors& outputs = result_->retainedOutputs[node] = value.collectOptionalTensors();
  // Any other node shares the storage of its operands.
  if (!isKernel((*graph_)[node])) return;
  for (const std::optional<Tensor>& output : outputs) retainedBytes_ += output ? output->getByteCount() : 0;
}

}  // namespace passlens::sim
