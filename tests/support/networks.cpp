#include "tests/support/networks.h"

#include <algorithm>
#include <cmath>
#include <regex>

#include <absl/strings/str_replace.h>

#include "app/analysis/numerics/prepared_simulation.h"
#include "core/ops/operators.h"
#include "core/support/strings.h"
#include "tests/support/passes.h"

namespace passlens::test {
namespace {

/// Converts `spec`, such as `f32 2,3`, to the text IR of a type and a shape.
std::pair<std::string, std::string> parseTensorSpec(std::string_view spec) {
  const size_t spaceOffset = std::min(spec.find(' '), spec.size());
  const std::string shape =
      absl::StrReplaceAll(std::string(spec.substr(std::min(spaceOffset + 1, spec.size()))), {{",", ", "}});
  const DType dtype = DType::parse(spec.substr(0, spaceOffset)).value_or(DType());
  return {"Tensor[" + std::string(dtype.getName()) + "]", "(" + shape + ")"};
}

std::string makeTypeText(std::string_view types) {
  if (types == "U") return "<UMonad, NoShape>";
  std::string names;
  std::string shapes;
  for (const std::string_view type : splitString(types, ';')) {
    const auto [name, shape] = parseTensorSpec(type);
    names += (names.empty() ? "" : ",") + name;
    shapes += (shapes.empty() ? "" : ", ") + shape;
  }
  return !types.contains(';') ? "<" + names + ", " + shapes + ">"
                              : "<Tuple[" + names + "], TupleShape(" + shapes + ")>";
}

double computeRelativeError(const std::optional<sim::Tensor>& actual, const std::optional<sim::Tensor>& reference) {
  if (!actual || !reference || actual->getShape() != reference->getShape()) return INFINITY;
  double maxAbs = 1e-30;
  double maxError = 0;
  for (int64_t i = 0; i < reference->getElementCount(); ++i) {
    const double error = std::abs(actual->getElement(i) - reference->getElement(i));
    if (!std::isfinite(error)) return INFINITY;  // `std::max` would discard a NaN.
    maxAbs = std::max(maxAbs, std::abs(reference->getElement(i)));
    maxError = std::max(maxError, error);
  }
  return maxError / maxAbs;
}

}  // namespace

std::string makeNetworkText(const std::vector<std::string>& inputs, const std::vector<std::string>& lines) {
  std::string header = "# IR entry: @net\n";
  std::string body;
  for (const std::string& line : lines) {
    const size_t type = line.rfind(" : ");
    const size_t name = line.find(" # ");
    body += "  " + line.substr(0, line.find(' ')) + "(y)" + line.substr(line.find(' '), type - line.find(' ')) + "\n";
    body += "      : (<null>) -> (" + makeTypeText(line.substr(type + 3, name - type - 3)) + ")\n";
    if (name != std::string::npos) body += "      # Fullname with scope: (" + line.substr(name + 3) + ")\n";
  }
  body += "  Return(" + lines.back().substr(0, lines.back().find(' ')) + ")\n";
  for (size_t number = 0; const std::string& input : inputs) {
    const std::string name = input.substr(0, input.find(' '));
    const bool isWeight = input.contains(" ref ");
    const auto [type, shape] = parseTensorSpec(std::string_view(input).substr(name.size() + (isWeight ? 5 : 1)));
    const std::string reference = "%para" + std::to_string(++number) + "_" + name;
    header += reference + ": <" + (isWeight ? "Ref[" + type + "]" : type) + ", " + shape + ">\n";
    body = std::regex_replace(body, std::regex("%" + name + "\\b"), reference);
  }
  return header + "\nsubgraph @net() {\n" + body + "}\n";
}

LoweredNetwork::LoweredNetwork(const std::vector<std::string>& inputs, const std::vector<std::string>& lines,
                               const PipelineOptions& options)
    : origin{Run::open({directory.writeFile("net.ir", makeNetworkText(inputs, lines))}), StepId(0)},
      branch(lowerGraph(origin, options)) {}

const PassRun& LoweredNetwork::getPassRun(std::string_view name) const {
  return **std::ranges::find(branch.runs, &getBuiltInPass(name), &PassRun::pass);
}

std::vector<std::string> LoweredNetwork::getKernelOperators() const {
  std::vector<std::string> operators;
  for (const NodeId id : getFinalGraph().getCalls()) {
    if (isKernel(getFinalGraph()[id])) operators.push_back(getFinalGraph()[id].op);
  }
  return operators;
}

double LoweredNetwork::computeMaxRelativeError() const {
  const SimulationOptions simulationOptions{.device = sim::Device::Host};
  const PreparedSimulation before(origin, simulationOptions, directory.getPath());
  const PreparedSimulation after(branch.appendToRun(origin), simulationOptions, directory.getPath());
  const sim::SimulationResult reference = before.run();
  const sim::SimulationResult actual = after.run();
  double maxError = actual.outputs.size() == reference.outputs.size() ? 0 : INFINITY;
  for (size_t i = 0; i < std::min(actual.outputs.size(), reference.outputs.size()); ++i)
    maxError = std::max(maxError, computeRelativeError(actual.outputs[i], reference.outputs[i]));
  for (auto actualWeight = actual.weights.begin(); const auto& [id, weight] : reference.weights)
    maxError = std::max(maxError, computeRelativeError((actualWeight++)->second, weight));
  return maxError;
}

}  // namespace passlens::test
