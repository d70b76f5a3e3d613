#include "tests/support/simulations.h"

#include <algorithm>

#include "sim/kernels/kernel_registry.h"

namespace passlens::test {

sim::Tensor makeFloatTensor(const std::vector<float>& values, Shape shape) {
  sim::Tensor tensor(DType::Float32, {std::ssize(values)});
  std::ranges::copy(values, tensor.getMutableData());
  return tensor.reshape(std::move(shape));
}

Doubles toDoubles(const sim::Tensor& tensor) {
  Doubles numbers(static_cast<size_t>(tensor.getElementCount()));
  for (int64_t i = 0; double& number : numbers) number = tensor.getElement(i++);
  return numbers;
}

std::string makeTensorLiteralText(const std::string& dtype, const std::string& shape, const std::string& elements) {
  return "Tensor(shape=[" + shape + "], dtype=" + dtype + ", value=[" + elements + "])";
}

sim::SimulationResult simulateLines(const std::vector<std::string>& lines, sim::SimulationConfig config) {
  const GraphPtr graph = makeGraphFromLines(lines);
  config.bindings = sim::bindInputs(*graph, {}, 0).bindings;
  return simulateGraph(*graph, config);
}

Doubles getOutputValues(const sim::SimulationResult& simulation, size_t index) {
  const std::optional<sim::Tensor>& output = simulation.outputs.at(index);
  if (!output) throw std::runtime_error(simulation.failures.at(0).reason.renderEnglish());
  return toDoubles(*output);
}

sim::Tensors computeKernelOutputs(const std::string& op, const sim::Tensors& operands, const std::string& attributes) {
  const GraphPtr graph = makeGraphFromLines({"%0 = " + op + "() primitive_attrs: {" + attributes + "}"});
  sim::DeviceState deviceState(sim::getDeviceSpec(sim::Device::Host), /*seed=*/0);
  std::vector<sim::RuntimeValue> operandValues;
  for (const sim::Tensor& operand : operands) operandValues.push_back(sim::RuntimeValue::fromTensor(operand));
  const sim::Kernel& kernel = *sim::findKernel(op);
  return kernel
      .compute(sim::KernelContext(deviceState, *graph, getCallByOperator(*graph, op), operandValues, DType::Float32))
      .tensors;
}

}  // namespace passlens::test
