// Gives a kernel access to its arguments by the names in the operator's `OpSchema`. A name hides the operand order of
// a dialect, and whether a release passes the argument as an operand or as an attribute.
#pragma once

#include "core/ops/arguments.h"
#include "sim/runtime/device_state.h"
#include "sim/runtime/runtime_value.h"
#include "sim/tensor/tensor_math.h"

namespace passlens::sim {

class KernelContext {
 public:
  /// Binds `operands`, which exclude monads, to the parameters of the operator of `node`.
  KernelContext(DeviceState& deviceState, const Graph& graph, NodeId node, std::vector<RuntimeValue> operands,
                DType outputDtype);

  [[nodiscard]] const Node& getNode() const { return (*graph_)[node_]; }
  [[nodiscard]] DeviceState& getDeviceState() const { return *deviceState_; }
  /// Returns the dtype of the first output.
  [[nodiscard]] const DType& getOutputDtype() const { return outputDtype_; }
  /// Returns the shape that the dump declares for output `outputIndex`, or `std::nullopt` if it is missing or dynamic.
  [[nodiscard]] std::optional<Shape> findDeclaredShape(size_t outputIndex) const;
  /// Returns the host dtype that the dump declares for output `outputIndex`, or an empty dtype.
  [[nodiscard]] DType getDeclaredDtype(size_t outputIndex) const;

  /// Returns true if the parameter or attribute `name` has a value other than None.
  [[nodiscard]] bool hasArgument(std::string_view name) const { return !findArgument(name).isNone(); }
  /// Returns the current value of argument `name`. Like the getters below, throws an `Error` if the argument is missing
  /// and has no default value.
  [[nodiscard]] Tensor getTensor(std::string_view name) const;
  [[nodiscard]] Integers getInts(std::string_view name) const { return getTensor(name).toIntegerVector(); }
  [[nodiscard]] int64_t getInt(std::string_view name, std::optional<int64_t> defaultValue = {}) const;
  [[nodiscard]] float getFloat(std::string_view name, std::optional<float> defaultValue = {}) const;
  [[nodiscard]] bool getBool(std::string_view name) const { return getInt(name, 0) != 0; }
  /// Returns the enumeration `name`, which is either an integer or, ignoring case, one of the space-separated
  /// `enumeratorNames`. Returns `defaultValue` if it is absent, and throws an `Error` for an unknown enumerator.
  [[nodiscard]] int64_t getEnum(std::string_view name, std::string_view enumeratorNames, int64_t defaultValue) const;
  /// Returns the tensors of the variadic parameter `name`, with tuples flattened. The list may be empty.
  [[nodiscard]] Tensors getVariadicTensors(std::string_view name) const;
  /// Returns the node that is connected to operand `name`, or null if there is none.
  [[nodiscard]] const Node* findOperandNode(std::string_view name) const;

  /// Assigns `value` to the buffer of operand `name` and returns the buffer's new tensor. Throws an `Error` if the
  /// operand is not a buffer or the schema does not list it as written.
  Tensor updateOperand(std::string_view name, const Tensor& value) const;  // NOLINT(modernize-use-nodiscard)
  /// Returns `operand` in the precision in which the device's cube unit reads it. If `allowsHf32` is set, the 910B
  /// rounds float32 to HF32.
  [[nodiscard]] Tensor toCubeOperand(const Tensor& operand, bool allowsHf32 = false) const;

 private:
  /// Returns the index of the operand that supplies parameter `name`, or `std::nullopt`.
  [[nodiscard]] std::optional<size_t> findOperandIndex(std::string_view name) const;
  /// Returns the value of the parameter or attribute `name`, or None if there is neither.
  [[nodiscard]] RuntimeValue findArgument(std::string_view name) const;

  DeviceState* deviceState_;
  const Graph* graph_;
  NodeId node_;
  std::vector<RuntimeValue> operands_;
  DType outputDtype_;
  std::vector<Argument> arguments_;
};

}  // namespace passlens::sim
