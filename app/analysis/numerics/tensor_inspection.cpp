#include "app/analysis/numerics/tensor_inspection.h"

#include <algorithm>

#include "core/ops/ports.h"

namespace passlens {

namespace {

TensorInspection makeTensorInspection(const Graph& graph, NodeId node, size_t outputIndex, size_t outputCount,
                                      const sim::Tensor& tensor) {
  TensorInspection inspection{.node = node,
                              .outputCount = outputCount,
                              .outputIndex = outputIndex,
                              .tensor = tensor,
                              .statistics = sim::computeStatistics(tensor)};
  const std::vector<PortTypes> ports = getOutputPortTypes(graph, node);
  const DeviceType* device = ports.size() == outputCount ? ports[outputIndex].device : nullptr;
  // The lanes of a pooling bit mask are not channels, so the mask has no host order to convert from.
  if (device == nullptr || device->format.isHostOrder() || device->dtype == DType::UInt16) return inspection;
  inspection.format = device->format;
  inspection.layout = sim::DeviceLayout::fromDeviceType(*device, tensor.getShape());
  if (inspection.layout) inspection.hostIndices = inspection.layout->computeHostIndices();
  return inspection;
}

}  // namespace

TensorInspection inspectTensor(const PreparedSimulation& preparedSimulation,
                               const sim::SimulationResult& simulationResult, NodeId node, size_t outputIndex,
                               const std::stop_token& stop) {
  const auto retained = simulationResult.retainedOutputs.find(node);
  const sim::OptionalTensors outputs = retained != simulationResult.retainedOutputs.end()
                                           ? retained->second
                                           : preparedSimulation.computeNodeOutputs(node, stop);
  if (outputs.empty()) throw Error(makeMessage("The node produces no tensor."));
  outputIndex = std::min(outputIndex, outputs.size() - 1);
  if (!outputs[outputIndex])
    throw Error(
        makeMessage("The output is unknown: the simulator does not support the node or one of its dependencies."));
  TensorInspection inspection =
      makeTensorInspection(*preparedSimulation.graph, node, outputIndex, outputs.size(), *outputs[outputIndex]);
  inspection.isGenerated = std::ranges::contains(preparedSimulation.generatedInputs, node);
  return inspection;
}

TensorInspection inspectTensor(const TensorDump& tensorDump, NodeId node, size_t outputIndex) {
  const std::optional<sim::Tensor> tensor = tensorDump.readOutputTensor(node, outputIndex);
  if (!tensor) throw Error(makeMessage("The tensor dump does not contain the elements of this output."));
  return makeTensorInspection(tensorDump.getGraph(), node, outputIndex,
                              getOutputPortTypes(tensorDump.getGraph(), node).size(), *tensor);
}

}  // namespace passlens
