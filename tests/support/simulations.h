// Runs small inline simulations for tests.
#pragma once

#include "sim/inputs/input_bindings.h"
#include "tests/support/graphs.h"

namespace passlens::test {

using Doubles = std::vector<double>;

sim::Tensor makeFloatTensor(const std::vector<float>& values, Shape shape = {-1});
Doubles toDoubles(const sim::Tensor& tensor);
/// Returns the text IR of a constant operand, such as `makeTensorLiteralText("Float16", "2", "1 65504")`.
std::string makeTensorLiteralText(const std::string& dtype, const std::string& shape, const std::string& elements);

/// Simulates the graph that `makeIrText` builds from `lines`, with generated inputs.
sim::SimulationResult simulateLines(const std::vector<std::string>& lines, sim::SimulationConfig config = {});
/// Returns the elements of output `index` of `simulation`. Throws if the output is unknown.
Doubles getOutputValues(const sim::SimulationResult& simulation, size_t index = 0);

/// Runs the kernel for `op` on `operands` and returns its outputs before rounding. `attributes` uses the syntax of a
/// dump.
sim::Tensors computeKernelOutputs(const std::string& op, const sim::Tensors& operands,
                                  const std::string& attributes = "");

}  // namespace passlens::test
