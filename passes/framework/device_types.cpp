#include "passes/framework/device_types.h"

#include "passes/framework/host_types.h"

namespace passlens {

DeviceType makeDeviceType(const Type& host, DType dtype, Format format, std::string_view reshapeType) {
  const Shape shape = host.shape.value_or(Shape());
  const FormatParameters parameters{.reshapeType = std::string(reshapeType.size() == shape.size() ? reshapeType : "")};
  Shape deviceShape = computeDeviceShape(format, shape, parameters).value_or(shape);
  return {std::move(dtype), std::move(format), std::move(deviceShape)};
}

DeviceType makeDefaultDeviceType(const Type& host) {
  if (host.dtype.isNumeric()) return makeDeviceType(host, host.dtype, Format::Default);
  static const DType kMonadDtype = DType::fromName("kObjectTypeUMonad");
  static const DType kNoneDtype = DType::fromName("kMetaTypeNone");
  return makeDeviceType(host, host.kind == Type::Kind::Monad ? kMonadDtype : kNoneDtype, Format::Default);
}

DeviceType inferStorageType(const Rewriter& graph, NodeId value) {
  const OutputRef producer = findProducer(graph, value);
  const Node& node = graph[producer.node];
  const DeviceType* deviceType = findDeviceType(graph, producer);
  if (deviceType != nullptr && !deviceType->format.empty() && (node.isCall() || deviceType->dtype.isNumeric()))
    return *deviceType;
  DeviceType storage = makeDefaultDeviceType(*inferHostType(graph, producer));
  if (node.isConstant() || node.isWeight) storage.dtype = DType();
  return storage;
}

void setKernelFormats(const Rewriter& graph, NodeId call, KernelSignature& kernel, const Format& format) {
  for (size_t operandIndex = 0; DeviceType& input : kernel.inputs)
    input = makeDeviceType(*inferHostType(graph, graph.getInput(call, operandIndex++)), input.dtype, format);
  const std::vector<TypePtr> resultTypes = inferResultTypes(graph, call);
  for (size_t index = 0; index < std::min(resultTypes.size(), kernel.outputs.size()); ++index)
    kernel.outputs[index] = makeDeviceType(*resultTypes[index], kernel.outputs[index].dtype, format);
}

}  // namespace passlens
